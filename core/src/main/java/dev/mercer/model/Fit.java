package dev.mercer.model;

import dev.mercer.table.Table;

/**
 * A model, and the rows that certified it.
 *
 * @param heldOut with every column of the table that they came from; {@link Model#certify} on them repeats the
 *     certificate. Where rows repeat, they are those of the reading that gave the weakest bound. There are none if
 *     all rows trained.
 */
public record Fit(Model model, Table heldOut) {}

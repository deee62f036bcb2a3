package dev.mercer.internal.drift;

import dev.mercer.numeric.Points;
import dev.mercer.table.Table;

/** Rows as they were read, as they were encoded, and with one figure for each prediction. */
@SuppressWarnings("ArrayRecordComponent")
public record Sighting(Table table, Points points, double[] predictions) {}

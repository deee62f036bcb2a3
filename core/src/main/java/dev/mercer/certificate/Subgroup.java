package dev.mercer.certificate;

import java.util.OptionalDouble;

/**
 * A model's results on the rows that have one value of a column. The bounds of all the column's values hold together; they
 * are empty if the rows carry no guarantee. A figure that does not apply, or that no row defines, is NaN.
 *
 * @param value a category, or a band of numbers or dates
 * @param observed the certificate's measure on these rows
 * @param coverage the share of them whose interval, or label set, held the truth
 * @param events the share that have the class of interest
 * @param flagged the share that the model's {@link Decision} flags
 * @param recall the share of the events that it flags
 */
public record Subgroup(
        String value,
        int rows,
        double observed,
        OptionalDouble bound,
        double coverage,
        OptionalDouble coverageAtLeast,
        double events,
        double auc,
        double flagged,
        double recall) {}

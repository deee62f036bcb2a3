package dev.mercer.tuning;

import dev.mercer.numeric.Matrix;

/**
 * Outputs for some training rows from fits that left those rows, and their groups, out. They calibrate probabilities,
 * interval widths and the cap, and give estimates; tuning has seen them, so they certify nothing.
 *
 * @param rows places in the {@link TrainingSet}, one for each row of {@code outputs}
 */
@SuppressWarnings("ArrayRecordComponent")
public record OutOfSample(int[] rows, Matrix outputs) {}

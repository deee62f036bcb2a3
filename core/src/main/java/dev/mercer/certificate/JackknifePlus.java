package dev.mercer.certificate;

import dev.mercer.numeric.InputException;
import java.util.Arrays;
import java.util.OptionalInt;

/**
 * Jackknife+ intervals for kernel ridge regression (Barber, Candès, Ramdas and Tibshirani 2021). Asked for 1 − α, they
 * cover at least 1 − <b>2α</b> on average over training sets, and usually about 1 − α. They are only an estimate if the
 * ridge, the kernel, the scaling or the centring was fitted on the same rows.
 */
public final class JackknifePlus {
    private JackknifePlus() {}

    /** A closed interval, infinite when the rows are too few. */
    public record Interval(double lower, double upper) {}

    /** The interval at a point x, given k(xᵢ, x) for each training row. */
    public static Interval at(RidgeSystem fit, double[] kernelValues, Coverage coverage) {
        int rows = fit.rows();
        if (kernelValues.length != rows) {
            throw new InputException("expected " + rows + " kernel values, got " + kernelValues.length);
        }
        OptionalInt rank = Conformal.marginalRank(rows, coverage);
        if (rank.isEmpty()) {
            return new Interval(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        }
        double prediction = 0;
        for (int row = 0; row < rows; row++) {
            prediction += fit.coefficients[row] * kernelValues[row];
        }
        double[] lowers = new double[rows];
        double[] uppers = new double[rows];
        for (int row = 0; row < rows; row++) {
            double influence = 0;
            for (int other = 0; other < rows; other++) {
                influence += fit.inverse(row, other) * kernelValues[other];
            }
            double residual = fit.leftOutResidual(row);
            double withoutRow = prediction - influence * residual;
            lowers[row] = withoutRow - Math.abs(residual);
            uppers[row] = withoutRow + Math.abs(residual);
        }
        Arrays.sort(lowers);
        Arrays.sort(uppers);
        return new Interval(lowers[rows - rank.getAsInt()], uppers[rank.getAsInt() - 1]);
    }
}

package dev.mercer.kernel;

/** A product over the columns of one kernel on a circle of length 1. Its length scale is therefore its period. */
public interface Periodic extends Kernel {
    /** One column's factor, for two points that are u apart the short way round, so that 0 ≤ u ≤ ½. */
    double factor(double u);

    @Override
    default double value(double[] x, double[] y) {
        double product = 1;
        for (int j = 0; j < x.length; j++) {
            double difference = x[j] - y[j];
            product *= factor(Math.abs(difference - Math.rint(difference)));
        }
        return product;
    }
}

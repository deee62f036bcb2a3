package dev.mercer.internal.kernel;

import dev.mercer.kernel.Kernel;

/**
 * The covariance of Brownian motion, (‖x‖ + ‖y‖ − ‖x − y‖)/2. For two non-negative numbers it is min(x, y); this form,
 * Lévy's, stays a kernel for negative numbers and for any number of columns.
 */
public record Brownian() implements Kernel {
    @Override
    public double value(double[] x, double[] y) {
        double left = 0;
        double right = 0;
        double between = 0;
        for (int j = 0; j < x.length; j++) {
            left += x[j] * x[j];
            right += y[j] * y[j];
            between += (x[j] - y[j]) * (x[j] - y[j]);
        }
        return (Math.sqrt(left) + Math.sqrt(right) - Math.sqrt(between)) / 2;
    }

    @Override
    public String name() {
        return "min";
    }
}

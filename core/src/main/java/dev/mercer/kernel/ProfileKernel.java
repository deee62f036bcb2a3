package dev.mercer.kernel;

import dev.mercer.numeric.Expression;

/** A kernel that is a formula, its profile, in one distance or dot product. */
public interface ProfileKernel extends Kernel {
    Metric metric();

    Expression profile();

    @Override
    default double value(double[] x, double[] y) {
        return profile().at(metric().between(x, y));
    }
}

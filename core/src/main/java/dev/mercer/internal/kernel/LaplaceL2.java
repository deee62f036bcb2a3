package dev.mercer.internal.kernel;

import static dev.mercer.numeric.Expression.distance;

import dev.mercer.kernel.Metric;
import dev.mercer.kernel.ProfileKernel;
import dev.mercer.numeric.Expression;

/** k(x, y) = exp(−‖x − y‖). */
public record LaplaceL2() implements ProfileKernel {

    @Override
    public Metric metric() {
        return Metric.SQUARED_EUCLIDEAN;
    }

    @Override
    public Expression profile() {
        return distance().sqrt().times(-1).exp();
    }

    @Override
    public String name() {
        return "laplace-l2";
    }
}

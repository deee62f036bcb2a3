package dev.mercer.internal.kernel;

import static dev.mercer.numeric.Expression.distance;

import dev.mercer.kernel.Metric;
import dev.mercer.kernel.ProfileKernel;
import dev.mercer.numeric.Expression;

/** k(x, y) = exp(−Σ|xⱼ − yⱼ|): the chance that random cuts along the axes leave x and y together, as in a forest. */
public record LaplaceL1() implements ProfileKernel {

    @Override
    public Metric metric() {
        return Metric.MANHATTAN;
    }

    @Override
    public Expression profile() {
        return distance().times(-1).exp();
    }

    @Override
    public String name() {
        return "laplace-l1";
    }
}

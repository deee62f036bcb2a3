package dev.mercer.internal.kernel;

import static dev.mercer.numeric.Expression.distance;

import dev.mercer.kernel.Metric;
import dev.mercer.kernel.ProfileKernel;
import dev.mercer.numeric.Expression;

/** k(x, y) = ⟨x, y⟩. */
public record Linear() implements ProfileKernel {

    @Override
    public Metric metric() {
        return Metric.DOT_PRODUCT;
    }

    @Override
    public Expression profile() {
        return distance();
    }

    @Override
    public String name() {
        return "linear";
    }
}

package dev.mercer.internal.kernel;

import static dev.mercer.numeric.Expression.distance;

import dev.mercer.kernel.Metric;
import dev.mercer.kernel.ProfileKernel;
import dev.mercer.numeric.Expression;
import dev.mercer.numeric.InputException;

/** k(x, y) = (offset + ⟨x, y⟩)^degree; homogeneous at an offset of 0. */
public record Polynomial(int degree, double offset) implements ProfileKernel {
    public Polynomial {
        if (!(degree >= 1 && offset >= 0 && Double.isFinite(offset))) {
            throw new InputException("a polynomial kernel needs a degree of 1 or more and an offset of 0 or more, got "
                    + degree + " and " + offset);
        }
    }

    @Override
    public Metric metric() {
        return Metric.DOT_PRODUCT;
    }

    @Override
    public Expression profile() {
        return distance().plus(offset).power(degree);
    }

    @Override
    public String name() {
        return degree == 1 ? "linear" : "polynomial of degree " + degree;
    }
}

package dev.mercer.internal.kernel;

import dev.mercer.kernel.Composite.Periodic;
import dev.mercer.numeric.InputException;

/**
 * The kernel of the periodic functions with r square-integrable derivatives: 1 + (−1)ʳ⁻¹ B₂ᵣ(u)/(2r)!, where B is a
 * Bernoulli polynomial. Its eigenvalues are 1, and (2πj)⁻²ʳ twice each.
 *
 * @param order r, from 1 to 3
 */
public record PeriodicSobolev(int order) implements Periodic {
    public PeriodicSobolev {
        if (order < 1 || order > 3) {
            throw new InputException("the order of a periodic Sobolev kernel must be 1, 2 or 3, got " + order);
        }
    }

    @Override
    public double factor(double u) {
        // The even Bernoulli polynomials are polynomials in u(1 − u).
        double w = u * (1 - u);
        return switch (order) {
            case 1 -> 1 + (1.0 / 6 - w) / 2;
            case 2 -> 1 + (1.0 / 30 - w * w) / 24;
            default -> 1 + (1.0 / 42 - w * w * (0.5 + w)) / 720;
        };
    }

    @Override
    public String name() {
        return "periodic-sobolev:" + order;
    }
}

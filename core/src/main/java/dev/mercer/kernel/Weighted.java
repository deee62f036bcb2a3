package dev.mercer.kernel;

import dev.mercer.numeric.InputException;

/** A kernel times a positive factor. */
public record Weighted(double factor, Kernel kernel) implements Kernel {
    public Weighted {
        if (!(factor > 0 && Double.isFinite(factor))) {
            throw new InputException("a kernel's factor must be positive, got " + factor);
        }
    }

    @Override
    public double value(double[] x, double[] y) {
        return factor * kernel.value(x, y);
    }

    @Override
    public String name() {
        return kernel.name();
    }
}

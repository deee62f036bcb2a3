package dev.mercer.kernel;

import dev.mercer.kernel.Composite.Periodic;
import dev.mercer.numeric.InputException;
import java.util.Locale;

/**
 * A kernel k(x − y) summed over all shifts by a whole period: (9.50) of Williamson, Smola and Schölkopf (1999). Its
 * eigenvalues are the values of k's Fourier transform at the whole frequencies.
 *
 * @param width the length scale s of k, as a share of the period
 */
public record Periodised(Shape shape, double width) implements Periodic {
    /** Below this width a Gaussian's images converge faster than its Fourier series; both then need few terms. */
    private static final double NARROW = 0.3;

    private static final double NEGLIGIBLE_EXPONENT = 40;

    /** The kernel that is summed. */
    public enum Shape {
        /** exp(−u²/2s²). */
        GAUSSIAN,
        /** exp(−|u|/s). */
        LAPLACIAN,
        /** 1/(1 + u²/s²). */
        CAUCHY
    }

    public Periodised {
        if (!(width >= 1e-9 && width <= 10)) {
            throw new InputException(
                    "a periodic kernel's width is a share of its period, from 1e-9 to 10, got " + width);
        }
    }

    @Override
    public double factor(double u) {
        return switch (shape) {
            case GAUSSIAN -> width < NARROW ? gaussianImages(u) : gaussianSeries(u);
            case LAPLACIAN -> (Math.exp(-u / width) + Math.exp((u - 1) / width)) / -Math.expm1(-1 / width);
            case CAUCHY -> poissonKernel(u);
        };
    }

    private double gaussianImages(double u) {
        double rate = 0.5 / (width * width);
        double sum = Math.exp(-rate * u * u);
        for (int j = 1; rate * ((j - u) * (j - u) - u * u) < NEGLIGIBLE_EXPONENT; j++) {
            sum += Math.exp(-rate * (j - u) * (j - u)) + Math.exp(-rate * (j + u) * (j + u));
        }
        return sum;
    }

    private double gaussianSeries(double u) {
        double rate = 2 * Math.PI * Math.PI * width * width;
        double sum = 1;
        for (int j = 1; rate * j * j < NEGLIGIBLE_EXPONENT; j++) {
            sum += 2 * Math.exp(-rate * j * j) * Math.cos(2 * Math.PI * j * u);
        }
        return Math.sqrt(2 * Math.PI) * width * sum;
    }

    private double poissonKernel(double u) {
        double gap = -Math.expm1(-2 * Math.PI * width);
        double sine = Math.sin(Math.PI * u);
        return Math.PI * width * gap * (2 - gap) / (gap * gap + 4 * (1 - gap) * sine * sine);
    }

    @Override
    public String name() {
        return "periodic-" + shape.name().toLowerCase(Locale.ROOT) + ":" + width;
    }
}

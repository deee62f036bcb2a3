package dev.mercer.internal.bounds;

import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Losses;
import dev.mercer.certificate.MeanBounds;
import dev.mercer.numeric.InputException;

/**
 * The Rademacher bound for f + b, with f in a ball of a kernel's space (Bartlett and Mendelson 2002). The kernel, the
 * loss and all three components must be fixed before the rows are read.
 *
 * @param lipschitz C, the loss's greatest slope in the prediction: 2/c when capped at c, 1/γ for a ramp of margin γ
 * @param radius R ≥ ‖f‖
 * @param offset B ≥ |b|
 */
public record Rademacher(double lipschitz, double radius, double offset) {
    public Rademacher {
        if (!(lipschitz >= 0 && radius >= 0 && offset >= 0)) {
            throw new InputException("the slope, radius and offset cannot be negative, got " + lipschitz + ", " + radius
                    + ", " + offset);
        }
    }

    /** With probability at least 1 − δ, μ ≤ x̄ + 2C(R√(tr K) + B√m)/m + 3√(ln(2/δ)/(2m)) for m training losses. */
    public double bound(Losses training, double gramTrace, Delta delta) {
        if (!(gramTrace >= 0)) {
            throw new InputException("the trace of a Gram matrix cannot be " + gramTrace);
        }
        int m = training.count();
        double complexity = 2 * lipschitz * (radius * Math.sqrt(gramTrace) + offset * Math.sqrt(m)) / m;
        double deviation =
                3 * MeanBounds.hoeffdingDeviation(m, delta.dividedBy(2).logInverse());
        return Math.min(1, training.mean() + complexity + deviation);
    }

    /** δ/(T·i(i + 1)): the level for the i-th, from 1, of an endless list of radii, with T candidate kernels or losses. */
    public static Delta levelOfRadius(int index, int candidates, Delta delta) {
        return new Delta(delta.value() / (candidates * (index * (index + 1.0))));
    }
}

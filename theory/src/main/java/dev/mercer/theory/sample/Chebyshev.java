package dev.mercer.theory.sample;

import dev.mercer.theory.Assume;
import dev.mercer.theory.Quantity;
import dev.mercer.theory.TailBound;
import dev.mercer.theory.calculus.Logs;
import java.util.List;

/** Ch. I, Proposition 2: for a variable of variance at most σ², P(|mean − μ| ≥ ε) ≤ σ² / (mε²). */
public final class Chebyshev extends TailBound {
    private final double variance;

    public Chebyshev(double variance) {
        super(Double.POSITIVE_INFINITY);
        this.variance = Assume.nonNegative("variance", variance);
    }

    @Override
    protected double lnFailure(double m, double epsilon) {
        return Logs.ratio(variance, m) - 2 * Math.log(epsilon);
    }

    @Override
    protected double rows(double epsilon, double lnDelta) {
        return variance / epsilon / epsilon / Math.exp(lnDelta);
    }

    @Override
    protected double epsilon(double m, double lnDelta) {
        return Math.sqrt(variance) / Math.sqrt(m) * Math.exp(-lnDelta / 2);
    }

    @Override
    protected List<Quantity> steps(double m, double epsilon) {
        double error = Math.sqrt(variance) / Math.sqrt(m);
        return List.of(
                new Quantity("standard error", error, "sqrt(variance / m)"),
                new Quantity("k", epsilon / error, "epsilon in standard errors; delta is 1/k^2"));
    }
}

package dev.mercer.theory.spectrum;

import dev.mercer.theory.calculus.Logs;
import java.util.Optional;

/**
 * The kernel exp(−|x − t|/s) on an interval of length L. Under the uniform law λ_j = 2σ / (1 + σ²ω_j²), where σ = s/L
 * and ω_j solves ω + 2 arctan(σω) = jπ. The eigenfunctions give μ_j = 2λ_j / (1 + λ_j).
 */
public final class LaplacianSpectrum extends Sequence {
    private final double sigma;

    public LaplacianSpectrum(double s, double length) {
        sigma = StationaryKernel.relativeScale(s, "L", length);
    }

    @Override
    public double lnMu(long j) {
        double lnLambda = lnEigenvalue(j);
        return Logs.LN_2 + lnLambda - Logs.sum(0, lnLambda);
    }

    @Override
    protected double lnRemainder(long j) {
        return Math.log(4 / (Math.PI * Math.PI * sigma * ((double) j - 0.5)));
    }

    @Override
    public double kappa() {
        return 1;
    }

    @Override
    public Optional<Eigenvalues> eigenvalues() {
        return Optional.of(new Eigenvalues(this::lnEigenvalue, this::multiplicity, this::reaches));
    }

    /** The equation is concave in ω, so Newton's steps climb to the root from the left end of its interval. */
    private double lnEigenvalue(long j) {
        double start = (double) (j - 1) * Math.PI;
        double omega = start;
        double step;
        do {
            double slope = 1 + 2 * sigma / (1 + sigma * omega * sigma * omega);
            step = (start - omega + 2 * Math.atan2(1, sigma * omega)) / slope;
            omega += step;
        } while (step > 1e-12 * omega);
        return Math.log(2 * sigma) - Math.log1p(sigma * omega * sigma * omega);
    }
}

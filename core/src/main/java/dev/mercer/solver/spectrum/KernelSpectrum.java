package dev.mercer.solver.spectrum;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.text.Setting;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.KernelExpansion;
import java.util.Arrays;

/**
 * The largest eigenvalues λ_k of a kernel's integral operator under a discrete measure, and their eigenfunctions: K(x,
 * t) = Σ λ_k φ_k(x) φ_k(t) (Cucker and Smale 2002, Ch. III, Theorem 1). With mass 1/m on each of m rows they are the
 * eigenvalues of K/m. With a quadrature rule as the measure they approximate those of a continuous one.
 */
public final class KernelSpectrum {
    private final double[] eigenvalues;
    private final KernelExpansion featureMap;
    private final Envelope envelope;
    private final double shortfall;
    private final boolean converged;

    /** A range that holds the true value; both ends are equal where it is known exactly. */
    public record Bounds(double atLeast, double atMost) {}

    /** The whole spectrum of an approximation from below, with the trace and the greatest rank of what it leaves out. */
    @SuppressWarnings("ArrayRecordComponent")
    record Envelope(double[] eigenvalues, double missing, int rank) {}

    KernelSpectrum(
            double[] eigenvalues, KernelExpansion featureMap, Envelope envelope, double shortfall, boolean converged) {
        this.eigenvalues = eigenvalues;
        this.featureMap = featureMap;
        this.envelope = envelope;
        this.shortfall = shortfall;
        this.converged = converged;
    }

    /** The {@code components} largest eigenvalues of K/m, or all m if that is fewer. */
    public static KernelSpectrum of(Kernel kernel, Points rows, int components, Resources resources) {
        return of(kernel, rows, uniform(rows), components, resources);
    }

    /** The spectrum under the measure with the given positive mass at each node. */
    public static KernelSpectrum of(
            Kernel kernel, Points nodes, double[] weights, int components, Resources resources) {
        return new SpectrumSolver(WeightedGram.of(kernel, nodes, weights, false), components, resources).solve();
    }

    /** Classical kernel principal components: the spectrum once the rows' mean feature is taken from each feature. */
    public static KernelSpectrum centred(Kernel kernel, Points rows, int components, Resources resources) {
        return new SpectrumSolver(WeightedGram.of(kernel, rows, uniform(rows), true), components, resources).solve();
    }

    private static double[] uniform(Points rows) {
        return Matrices.filled(rows.rows(), 1.0 / rows.rows());
    }

    /** In descending order; those at the level of rounding are 0. */
    public double[] eigenvalues() {
        return eigenvalues.clone();
    }

    /** How far a true eigenvalue may lie above the one given: 0, unless the rows were too many for exact products. */
    public double shortfall() {
        return shortfall;
    }

    /** False if the iteration stopped short of its tolerance. The eigenvalues are then too small. */
    public boolean converged() {
        return converged;
    }

    /** Φ(x) = (√λ_k φ_k(x))_k (Theorem 3), at any point. Its outputs are the kernel principal components. */
    public KernelExpansion featureMap() {
        return featureMap;
    }

    /** The φ_k, orthonormal under the measure, at any point. An output whose eigenvalue is 0 is 0 everywhere. */
    public KernelExpansion eigenfunctions() {
        double[] factors = inverseRoots(eigenvalues);
        Matrix intercepts = Matrix.ofColumn(featureMap.intercepts()).scaledRows(factors);
        Matrix coefficients = Matrices.scaleColumns(featureMap.coefficients(), factors);
        return new KernelExpansion(featureMap.kernel(), featureMap.centres(), coefficients, intercepts.data());
    }

    /** 1/√λ_k, or 0 where λ_k is. */
    static double[] inverseRoots(double[] eigenvalues) {
        return Matrices.map(eigenvalues, value -> value > 0 ? 1 / Math.sqrt(value) : 0);
    }

    /** Refuses a penalty at which there is no effective dimension. */
    public static void requirePenalty(double lambda) {
        if (!(lambda > 0 && Double.isFinite(lambda))) {
            throw InputException.of("%s must be positive for the effective dimension, got %s", Setting.LAMBDA, lambda);
        }
    }

    /** Σ λ_k/(λ_k + λ) over the whole spectrum: the degrees of freedom of least squares at the penalty λ. */
    public Bounds effectiveDimension(double lambda) {
        requirePenalty(lambda);
        double known = Arrays.stream(envelope.eigenvalues)
                .map(value -> Math.max(value, 0))
                .map(value -> value / (value + lambda))
                .sum();
        // The sum is subadditive and concave, so the missing trace counts most when it is spread evenly.
        double rest = envelope.missing > 0
                ? envelope.rank * envelope.missing / (envelope.missing + envelope.rank * lambda)
                : 0;
        return new Bounds(known, Math.min(known + rest, envelope.rank));
    }
}

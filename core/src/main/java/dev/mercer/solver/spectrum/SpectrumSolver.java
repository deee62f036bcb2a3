package dev.mercer.solver.spectrum;

import dev.mercer.internal.loops.Lapack;
import dev.mercer.internal.loops.Lapack.Eigenpairs;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.spectrum.KernelSpectrum.Envelope;
import java.util.Arrays;

/**
 * Chooses how to find a spectrum. A small matrix is decomposed whole. A larger one is never formed: a {@link Sketch}
 * gives a start that {@link BlockKrylov} makes exact, or stands alone where even products with K would take minutes.
 */
final class SpectrumSolver {
    static final int MAX_DENSE = 2000;
    static final int MAX_EXACT = 50_000;
    private static final int LANDMARKS = 1000;

    /** Vectors beyond those wanted, which speed up the last of them. */
    private static final int SPARE = 4;

    private final WeightedGram gram;
    private final int components;
    private final Resources resources;

    SpectrumSolver(WeightedGram gram, int components, Resources resources) {
        if (components < 1) {
            throw InputException.of("%s must be at least 1, got %s", Setting.COMPONENTS, components);
        }
        this.gram = gram;
        this.components = Math.min(components, gram.size());
        this.resources = resources;
    }

    KernelSpectrum solve() {
        int size = gram.size();
        boolean many = (long) (BlockKrylov.DEPTH + 1) * (components + SPARE) > size;
        if ((size <= MAX_DENSE || many) && WeightedGram.fits(size, resources)) {
            return dense();
        }
        boolean exact = size <= MAX_EXACT;
        int landmarks = exact ? LANDMARKS : Math.max(2 * LANDMARKS, 4 * components);
        while (landmarks > size || (landmarks > 2 * components && !WeightedGram.fits(2L * landmarks, resources))) {
            landmarks /= 2;
        }
        long basisBytes = 5L * BlockKrylov.DEPTH * (components + SPARE) * size * Double.BYTES;
        if (many || !WeightedGram.fits(2L * landmarks, resources) || (exact && basisBytes > resources.memoryBytes())) {
            throw InputException.of(
                    "%s components of %s rows do not fit in %s MB of working memory; lower %s or raise %s",
                    components, size, resources.memoryBytes() >> 20, Setting.COMPONENTS, Setting.MEMORY);
        }
        Sketch sketch = Sketch.of(gram, landmarks, resources);
        return exact ? refined(sketch) : sketched(sketch);
    }

    private KernelSpectrum dense() {
        Eigenpairs pairs = Lapack.eigenpairs(gram.dense(resources.workers()));
        Matrix vectors = Matrices.columns(pairs.vectors(), 0, components).transposed();
        return fromVectors(
                pairs.values(), vectors, new Envelope(cleaned(pairs.values(), gram.size()), 0, gram.size()), true);
    }

    private KernelSpectrum refined(Sketch sketch) {
        int block = components + SPARE;
        int known = Math.min(block, sketch.eigenvalues().length);
        KernelExpansion directions =
                gram.expansion(sketch.landmarks(), Matrices.columns(sketch.directions(), 0, known));
        Matrix guesses = directions.predict(gram.nodes(), resources.workers()).transposed();
        double[] noise = Purpose.unseeded()
                .doubles((long) (block - known) * gram.size(), -1, 1)
                .toArray();
        Matrix start = Matrices.stack(
                Matrices.scaleColumns(guesses, gram.roots()), new Matrix(block - known, gram.size(), noise));
        BlockKrylov found = BlockKrylov.solve(gram, gram.project(start), components, resources);
        return fromVectors(found.values(), found.vectors(), envelope(sketch), found.converged());
    }

    private KernelSpectrum sketched(Sketch sketch) {
        double[] values = cleaned(sketch.eigenvalues(), components);
        Matrix directions = new Matrix(sketch.landmarks().rows(), components);
        for (int i = 0; i < directions.rows(); i++) {
            for (int k = 0; k < components && values[k] > 0; k++) {
                directions.set(i, k, sketch.directions().get(i, k));
            }
        }
        return new KernelSpectrum(
                values, featureMap(sketch.landmarks(), directions), envelope(sketch), sketch.missing(), true);
    }

    private Envelope envelope(Sketch sketch) {
        return new Envelope(sketch.eigenvalues(), sketch.missing(), gram.size());
    }

    /** Φ_k(x) = Σᵢ √wᵢ u_k,i K(x, tᵢ)/√λ_k, from the unit eigenvectors u_k. */
    private KernelSpectrum fromVectors(double[] found, Matrix vectors, Envelope envelope, boolean converged) {
        double[] values = cleaned(found, components);

        Matrix coefficients = Matrices.scaleColumns(gram.project(vectors), gram.roots())
                .scaledRows(KernelSpectrum.inverseRoots(values))
                .transposed();
        return new KernelSpectrum(values, featureMap(gram.nodes(), coefficients), envelope, 0, converged);
    }

    /** The first {@code count} values, with zeros for those that rounding alone explains. */
    private double[] cleaned(double[] values, int count) {
        double floor = Math.max(16, Math.sqrt(gram.size())) * Math.ulp(1.0) * gram.uncentredTrace();
        return Matrices.map(Arrays.copyOf(values, count), value -> value > floor ? value : 0);
    }

    private KernelExpansion featureMap(Points centres, Matrix unsigned) {
        double[] signs = new double[components];
        Arrays.setAll(signs, k -> signOfLargest(unsigned.column(k)));
        Matrix coefficients = Matrices.scaleColumns(unsigned, signs);
        KernelExpansion map = gram.expansion(centres, coefficients);
        if (!gram.centred()) {
            return map;
        }
        double[] shares = Matrices.map(gram.roots(), root -> -root * root / gram.mass());
        Matrix intercepts =
                Matrices.product(new Matrix(1, shares.length, shares), map.predict(gram.nodes(), resources.workers()));
        return new KernelExpansion(gram.kernel(), centres, coefficients, intercepts.data());
    }

    /** An eigenvector's sign is arbitrary; this fixes it, so that it does not depend on the LAPACK in use. */
    private static double signOfLargest(double[] values) {
        double largest = 0;
        for (double value : values) {
            largest = Math.abs(value) > Math.abs(largest) ? value : largest;
        }
        return largest < 0 ? -1 : 1;
    }
}

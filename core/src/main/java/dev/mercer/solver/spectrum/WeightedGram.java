package dev.mercer.solver.spectrum;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.gram.KernelOperator;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.text.Setting;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.KernelExpansion;
import java.util.Arrays;

/**
 * The matrix √(wᵢwⱼ) K(tᵢ, tⱼ), which has the eigenvalues of the kernel's integral operator under the measure with mass
 * wᵢ at node tᵢ. If centred, the nodes' mean feature is first taken from each feature. Vectors are the rows of a matrix.
 *
 * @param roots √wᵢ
 * @param uncentredTrace Σ wᵢK(tᵢ, tᵢ)
 */
@SuppressWarnings("ArrayRecordComponent")
record WeightedGram(
        Kernel kernel,
        Points nodes,
        GramTiles<double[]> tiles,
        double[] roots,
        double mass,
        boolean centred,
        double uncentredTrace) {
    /** Square matrices that a full eigendecomposition holds at once, LAPACK's workspace included. */
    private static final int SQUARES_HELD = 6;

    static WeightedGram of(Kernel kernel, Points nodes, double[] weights, boolean centred) {
        if (nodes.rows() < 1
                || weights.length != nodes.rows()
                || !Arrays.stream(weights).allMatch(w -> w > 0 && Double.isFinite(w))) {
            throw new InputException("there must be at least one row, and a positive weight for each");
        }
        GramTiles<double[]> tiles = GramTiles.of(kernel, nodes);
        double[] diagonal = tiles.diagonal();
        Arrays.setAll(diagonal, i -> diagonal[i] * weights[i]);
        double trace = Arrays.stream(diagonal).sum();
        if (!(trace < 1e150)) {
            throw InputException.of(
                    "the kernel's values are too large to square; use %s, a larger %s or a lower %s",
                    Setting.SCALE.is("standard"), Setting.LENGTH_SCALE, Setting.DEGREE);
        }
        double[] roots = Arrays.stream(weights).map(Math::sqrt).toArray();
        return new WeightedGram(
                kernel, nodes, tiles, roots, Arrays.stream(weights).sum(), centred, trace);
    }

    int size() {
        return roots.length;
    }

    double[] weights() {
        return Matrices.map(roots, root -> root * root);
    }

    /** Whether a full eigendecomposition of this many rows fits in memory. */
    static boolean fits(long size, Resources resources) {
        return SQUARES_HELD * size * size * Double.BYTES <= resources.memoryBytes();
    }

    Matrix dense(Workers workers) {
        Matrix matrix = Matrices.scaleColumns(tiles.toMatrix(workers).scaledRows(roots), roots);
        return centred ? project(project(matrix).transposed()) : matrix;
    }

    Matrix apply(Matrix vectors, Workers workers) {
        Matrix columns = Matrices.scaleColumns(project(vectors), roots).transposed();
        Matrix images = KernelOperator.symmetric(tiles).apply(columns, workers).transposed();
        return project(Matrices.scaleColumns(images, roots));
    }

    /** Centring: removes from each vector its part along √w. */
    Matrix project(Matrix vectors) {
        if (!centred) {
            return vectors;
        }
        Matrix direction = new Matrix(1, size(), roots);
        Matrix projected = vectors.copy();
        projected.add(-1 / mass, Matrices.product(Matrices.rowProducts(vectors, direction), direction));
        return projected;
    }

    /** The function with these coefficients, and no intercept. */
    KernelExpansion expansion(Points centres, Matrix coefficients) {
        return new KernelExpansion(kernel, centres, coefficients, new double[coefficients.columns()]);
    }
}

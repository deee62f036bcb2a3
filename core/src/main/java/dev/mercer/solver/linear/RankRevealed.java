package dev.mercer.solver.linear;

import dev.mercer.internal.loops.Lapack;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.numeric.Matrix;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A least squares problem split into independent columns and their dependants. The rank is judged with every column
 * at unit norm, so that it does not depend on the columns' units.
 *
 * @param solution a minimiser that uses the independent columns alone
 * @param root F, N by rank, such that AF has orthonormal columns; FFᵀ is a generalised inverse of AᵀA
 * @param nullSpace a basis of the kernel of A, one vector in each column
 * @param conditionNumber that of the scaled independent columns
 */
record RankRevealed(Matrix solution, Matrix root, Matrix nullSpace, double conditionNumber) {
    private static final double EPSILON = Math.ulp(1.0);

    /** Dependencies are cleaned of rounding noise, but never of anything larger than this. */
    private static final double MAX_NOISE = 1e-11;

    /** From the triangle of [A Y], where A has {@code rows} rows and {@code size} columns. */
    static RankRevealed of(Matrix triangle, int size, int rows) {
        int width = triangle.columns();
        Matrix scaled = Matrices.rows(triangle, 0, size);
        double[] norms = new double[size];
        for (int j = 0; j < size; j++) {
            double norm = Matrices.norm(scaled.column(j));
            norms[j] = norm > 0 ? norm : 1;
            for (int i = 0; i <= j; i++) {
                scaled.set(i, j, scaled.get(i, j) / norms[j]);
            }
        }
        Matrix square = Matrices.columns(scaled, 0, size);
        double[] singular = Lapack.singularValues(square);
        double zero = Math.max(rows, size) * EPSILON * singular[0];
        int rank = (int) Arrays.stream(singular).filter(value -> value > zero).count();
        int[] order = rank == size ? IntStream.range(0, size).toArray() : Lapack.pivots(square);
        if (rank < size) {
            int[] columns = IntStream.concat(Arrays.stream(order), IntStream.range(size, width))
                    .toArray();
            scaled = Lapack.triangle(scaled.transposed().select(columns).transposed());
        }
        Matrix top = Matrices.rows(scaled, 0, rank);
        Matrix independent = Matrices.columns(top, 0, rank);
        Matrix identity = new Matrix(rank, rank);
        for (int j = 0; j < rank; j++) {
            identity.set(j, j, 1);
        }
        double condition = rank == 0 ? 1 : singular[0] / singular[rank - 1];
        Matrix dependencies = Lapack.solveTriangle(independent, Matrices.columns(top, rank, size));
        // Noise in a dependency would be magnified when columns of very different units are compared by norm.
        double noise = Math.min(MAX_NOISE, zero * condition);
        double[] cells = dependencies.data();
        Arrays.setAll(cells, i -> Math.abs(cells[i]) > noise ? cells[i] : 0);
        Matrix nullSpace = restore(dependencies, order, norms);
        for (int j = rank; j < size; j++) {
            nullSpace.set(order[j], j - rank, -1 / norms[order[j]]);
        }
        Matrix solution = restore(Lapack.solveTriangle(independent, Matrices.columns(top, size, width)), order, norms);
        Matrix root = restore(Lapack.solveTriangle(independent, identity), order, norms);
        return new RankRevealed(solution, root, nullSpace, condition);
    }

    /** Undoes the pivoting and the scaling, with zeros for the dependent columns. */
    private static Matrix restore(Matrix pivoted, int[] order, double[] norms) {
        Matrix restored = new Matrix(order.length, pivoted.columns());
        for (int i = 0; i < pivoted.rows(); i++) {
            for (int k = 0; k < pivoted.columns(); k++) {
                restored.set(order[i], k, pivoted.get(i, k) / norms[order[i]]);
            }
        }
        return restored;
    }

    int rank() {
        return root.columns();
    }
}

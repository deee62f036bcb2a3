package dev.mercer.internal.trees;

import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.Predictor;

/** A function in the space of {@link Leaves}: the sum of one row of {@code values} from each tree. */
public record Forest(Leaves leaves, Matrix values) implements Predictor {
    private static final int ROWS_PER_TASK = 256;

    public Forest {
        if (values.rows() != (long) leaves.trees() * Leaves.PER_TREE) {
            throw new InputException(leaves.trees() + " trees do not have " + values.rows() + " leaves");
        }
    }

    @Override
    public int outputs() {
        return values.columns();
    }

    @Override
    public Matrix predict(Points points, Workers workers) {
        Matrix sums = new Matrix(points.rows(), outputs());
        workers.forEach((points.rows() + ROWS_PER_TASK - 1) / ROWS_PER_TASK, task -> {
            for (int row = task * ROWS_PER_TASK; row < Math.min((task + 1) * ROWS_PER_TASK, points.rows()); row++) {
                add(leaves.widened(points.row(row)), sums.data(), row * outputs());
            }
        });
        return sums;
    }

    private void add(double[] widened, double[] sums, int first) {
        for (int tree = 0; tree < leaves.trees(); tree++) {
            int leaf = tree * Leaves.PER_TREE + leaves.leaf(tree, widened);
            for (int o = 0; o < outputs(); o++) {
                sums[first + o] += values.get(leaf, o);
            }
        }
    }
}

package dev.mercer.internal.explain;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import java.util.Arrays;

/** Chooses the few rows that stand for all, against which a prediction is explained. */
public final class Background {
    /** The rows to choose from. */
    public static final int SAMPLE_ROWS = 1024;

    /** Each costs a prediction for every input of every row that is explained. */
    private static final int ROWS = 32;

    private Background() {}

    /**
     * One row from each stretch of the sample, in the order of its predictions: the one that best brings the chosen rows'
     * mean, in the prediction and in each numeric column, back to the sample's. Free text is left behind.
     *
     * @param predicted one figure for each row of the sample
     */
    public static Points of(Points sample, double[] predicted) {
        int count = Math.min(ROWS, sample.rows());
        Matrix traits = traits(sample, predicted);
        int[] order = Indices.sortedBy(sample.rows(), row -> predicted[row]);
        int[] chosen = new int[count];
        double[] excess = new double[traits.columns()];
        // The outer stretches vary most, so the inner ones come later and make up for them.
        for (int turn = 0; turn < count; turn++) {
            int stretch = turn % 2 == 0 ? count - 1 - turn / 2 : turn / 2;
            int[] rows =
                    Arrays.copyOfRange(order, stretch * order.length / count, (stretch + 1) * order.length / count);
            Matrix own = traits.select(rows);
            Matrix after = own.shifted(-1, own.columnMeans(Matrices.filled(rows.length, 1)))
                    .shifted(1, excess);
            double[] misses = new double[rows.length];
            Arrays.setAll(misses, i -> Matrices.norm(after.row(i)));
            int best = Indices.sortedBy(rows.length, i -> misses[i])[0];
            chosen[stretch] = rows[best];
            excess = after.row(best);
        }
        Points points = sample.select(chosen);
        return points instanceof DensePoints dense ? dense.withValues(dense.values()) : points;
    }

    /** The prediction and the numeric columns, scaled so that the former counts as much as all the latter. */
    private static Matrix traits(Points sample, double[] predicted) {
        int[] numeric = sample instanceof DensePoints
                ? Indices.where(sample.columns(), column -> sample.categories(column) == 0)
                : new int[0];
        Matrix traits = new Matrix(sample.rows(), numeric.length + 1);
        for (int row = 0; row < sample.rows(); row++) {
            for (int j = 0; j < numeric.length; j++) {
                traits.set(row, j, sample.get(row, numeric[j]));
            }
            traits.set(row, numeric.length, predicted[row]);
        }
        Matrix centred = traits.shifted(-1, traits.columnMeans(Matrices.filled(sample.rows(), 1)));
        double[] factors =
                Matrices.map(centred.columnDots(centred), squares -> squares > 0 ? 1 / Math.sqrt(squares) : 0);
        factors[numeric.length] *= Math.sqrt(Math.max(numeric.length, 1));
        return Matrices.scaleColumns(centred, factors);
    }
}

package dev.mercer.internal.search;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.search.descent.ColumnScale;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Points;
import java.util.Optional;

/**
 * The columns of some points that were standardised on those very rows. An extreme row has then shrunk its own column,
 * and looks more ordinary than a new row like it would. A fit that leaves rows out must standardise without them.
 */
public final class Standardised {
    /** Moments this close to 0 and 1 are no accident. */
    private static final double TOLERANCE = 1e-9;

    /** A row whose squared length grows by this factor when it is left out has had a say in its own scale. */
    private static final double LEAKING_GROWTH = 1.25;

    /** Fewer such rows than this share can move a coverage by no more than that. */
    private static final double FEW_ROWS = 0.05;

    /** Among more rows than this, no more than a few can each dominate a column. */
    private static final int MOST_ROWS = 2000;

    private final DensePoints points;
    private final int[] columns;

    private record Moments(double mean, double variance) {}

    /** Present if many rows would be scaled much otherwise were each left out. Ranks take no notice of a scale. */
    public static Optional<Standardised> leaking(Points points, ColumnScale scale) {
        return points instanceof DensePoints dense && points.rows() <= MOST_ROWS && scale != ColumnScale.RANK
                ? Optional.of(new Standardised(dense)).filter(Standardised::leaks)
                : Optional.empty();
    }

    private Standardised(DensePoints points) {
        this.points = points;
        int[] all = Indices.range(0, points.rows());
        columns = Indices.where(points.columns(), column -> {
            Moments moments = moments(all, column);
            return Math.abs(moments.mean) < TOLERANCE && Math.abs(moments.variance - 1) < TOLERANCE;
        });
    }

    private boolean leaks() {
        int count = points.rows();
        int leaked = 0;
        for (int row = 0; row < count; row++) {
            double within = 0;
            double without = 0;
            for (int column : columns) {
                double square = points.get(row, column) * points.get(row, column);
                double rest = count - 1 - square;
                within += square;
                without += rest > TOLERANCE * count ? square * count / rest : 0;
            }
            leaked += without > LEAKING_GROWTH * within ? 1 : 0;
        }
        return leaked > FEW_ROWS * count;
    }

    /** The points of {@code rows}, standardised on {@code basis}. A column that is constant there is left out, as 0. */
    Points select(int[] rows, int[] basis) {
        DensePoints chosen = points.select(rows);
        for (int column : columns) {
            Moments moments = moments(basis, column);
            double factor = moments.variance > TOLERANCE * TOLERANCE ? 1 / Math.sqrt(moments.variance) : 0;
            for (int row = 0; row < rows.length; row++) {
                chosen.values().set(row, column, (chosen.get(row, column) - moments.mean) * factor);
            }
        }
        return chosen;
    }

    private Moments moments(int[] rows, int column) {
        double mean = 0;
        for (int row : rows) {
            mean += points.get(row, column) / rows.length;
        }
        double variance = 0;
        for (int row : rows) {
            double gap = points.get(row, column) - mean;
            variance += gap * gap / rows.length;
        }
        return new Moments(mean, variance);
    }
}

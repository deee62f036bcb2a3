package dev.mercer.internal.encoding;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.table.Column;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Finds columns that give the target away: copies of it in other units, other words or another order. */
public final class TargetLeakage {
    /** With fewer rows, a column can follow the target by chance. */
    private static final int FEWEST_ROWS = 20;

    private static final int MOST_ROWS = 500;
    private static final double RANK_CORRELATION = 0.9995;

    /** A pattern is no accident once this many rows bear it out. */
    private static final int LEAST_REPEATS = 5;

    private TargetLeakage() {}

    /** A sentence on the columns of {@code features} that alone settle {@code target}, if there are any. */
    public static List<Note> notes(Table features, Column target) {
        int[] rows = new int[Math.min(target.rows(), MOST_ROWS)];
        Arrays.setAll(rows, i -> (int) ((long) i * target.rows() / rows.length));
        Column sample = target.select(rows);
        double[] targets = values(sample);
        List<String> names = new ArrayList<>();
        for (Column column : features.columns()) {
            // With one column, a close fit is the whole point and not a leak.
            if (features.columns().size() > 1 && settles(column.select(rows), targets, sample instanceof TextColumn)) {
                names.add(column.name());
            }
        }
        return names.isEmpty()
                ? List.of()
                : List.of(Note.of(
                        "%s %s gives the target away by itself. If it is not known before the target is, leave it out with %s.",
                        names.size() == 1 ? "Column" : "Each of the columns", Names.listed(names), Setting.DROP));
    }

    private static double[] values(Column column) {
        double[] values = new double[column.rows()];
        for (int row = 0; row < values.length; row++) {
            if (column instanceof TextColumn text) {
                values[row] = text.missing(row) ? Double.NaN : text.code(row);
            } else {
                values[row] = column instanceof Column.Continuous numbers ? numbers.get(row) + 0.0 : Double.NaN;
            }
        }
        return values;
    }

    private static boolean settles(Column column, double[] targets, boolean classes) {
        double[] cells = values(column);
        int[] complete = Indices.where(cells.length, row -> !Double.isNaN(cells[row]) && !Double.isNaN(targets[row]));
        if (complete.length < Math.max(FEWEST_ROWS, cells.length / 2)) {
            return false;
        }
        int[] x = Indices.ranks(Indices.select(cells, complete));
        int[] y = Indices.ranks(Indices.select(targets, complete));
        boolean ordered = !(column instanceof TextColumn);
        return determines(x, y, ordered) || (ordered && !classes && Math.abs(correlation(x, y)) >= RANK_CORRELATION);
    }

    /** Whether y is a function of x that chance would not give: of few values, or with one stretch of x for each y. */
    private static boolean determines(int[] x, int[] y, boolean ordered) {
        int[] image = new int[x.length];
        int[] rowsOfTarget = new int[x.length];
        Arrays.fill(image, -1);
        int targets = 0;
        int commonest = 0;
        for (int i = 0; i < x.length; i++) {
            if (image[x[i]] >= 0 && image[x[i]] != y[i]) {
                return false;
            }
            image[x[i]] = y[i];
            targets += rowsOfTarget[y[i]]++ == 0 ? 1 : 0;
            commonest = Math.max(commonest, rowsOfTarget[y[i]]);
        }
        int values = 0;
        int stretches = 0;
        int previous = -1;
        for (int target : image) {
            if (target >= 0) {
                values++;
                stretches += target == previous ? 0 : 1;
                previous = target;
            }
        }
        int few = x.length / LEAST_REPEATS;
        boolean varied = x.length - commonest >= LEAST_REPEATS;
        return varied && (values <= few || (ordered && stretches == targets && targets <= few));
    }

    private static double correlation(int[] x, int[] y) {
        return covariance(x, y) / Math.sqrt(covariance(x, x) * covariance(y, y));
    }

    /** Times the square of the count, which keeps it a whole number. */
    private static double covariance(int[] x, int[] y) {
        double products = IntStream.range(0, x.length).map(i -> x[i] * y[i]).sum();
        return x.length * products
                - (double) IntStream.of(x).sum() * IntStream.of(y).sum();
    }
}

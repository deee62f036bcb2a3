package dev.mercer.internal.drift;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Field;
import dev.mercer.table.NumberColumn;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A few questions about one input, or about the prediction, that each row answers with yes or no. Question 0 is whether
 * the cell is missing, and each other whether it is at most one of the {@code cuts}.
 *
 * @param column the input's first encoded column, or {@link #PREDICTION}
 * @param equal whether the questions ask instead if it is that value
 * @param cuts numbers in the user's units, or the codes of categories or classes
 */
@SuppressWarnings("ArrayRecordComponent")
public record Gauge(int column, boolean equal, double[] cuts) {
    static final int PREDICTION = -1;

    /** With no more categories than this, each is asked after. */
    private static final int FEW_CATEGORIES = 10;

    private static final double[] QUANTILES = {0.02, 0.2, 0.5, 0.8, 0.98};

    /** Where most cells hold one value, such as 0, these quantiles of the others are added. */
    private static final double[] QUANTILES_OF_THE_REST = {0.1, 0.5, 0.9};

    /** One cut lies this many times as far from the median as the last quantile, to catch a larger unit. */
    private static final double FAR = 3;

    /** Asks only whether the cell is missing: of a date, a name or a text, new values are no news. */
    static Gauge ofPresence(int column) {
        return new Gauge(column, false, new double[0]);
    }

    /** {@code categories} is 0 for numbers. */
    static Gauge of(int column, int categories, Sighting sample, TableEncoder encoder) {
        if (categories > 0 && categories <= FEW_CATEGORIES) {
            return new Gauge(
                    column,
                    true,
                    IntStream.range(0, categories).asDoubleStream().toArray());
        }
        double[] sorted = Arrays.stream(ofPresence(column).cells(sample, encoder))
                .filter(Double::isFinite)
                .toArray();
        Arrays.sort(sorted);
        double median = sorted.length == 0 ? 0 : sorted[sorted.length / 2];
        double[] rest = Arrays.stream(sorted).filter(cell -> cell != median).toArray();
        DoubleStream ofRest =
                2 * rest.length < sorted.length ? quantiles(rest, QUANTILES_OF_THE_REST) : DoubleStream.empty();
        double[] cuts =
                DoubleStream.concat(quantiles(sorted, QUANTILES), ofRest).toArray();
        DoubleStream far = Arrays.stream(cuts).max().stream().map(top -> median + FAR * (top - median));
        return new Gauge(
                column,
                false,
                DoubleStream.concat(Arrays.stream(cuts), far).distinct().toArray());
    }

    private static DoubleStream quantiles(double[] sorted, double[] shares) {
        return Arrays.stream(shares)
                .limit(sorted.length == 0 ? 0 : shares.length)
                .map(share -> sorted[(int) (share * sorted.length)]);
    }

    int questions() {
        return cuts.length + 1;
    }

    /** Each row's number or code, and NaN where it is missing. */
    double[] cells(Sighting rows, TableEncoder encoder) {
        if (column == PREDICTION) {
            return rows.predictions();
        }
        Field field = encoder.inputs().get(encoder.inputOf(column));
        if (field.type() == ColumnType.NUMBER) {
            return rows.table().numbers(field.name()).values();
        }
        Column given = rows.table().column(field.name());
        double[] cells = new double[given.rows()];
        Arrays.setAll(
                cells, row -> given.missing(row) ? Double.NaN : rows.points().get(row, column));
        return cells;
    }

    boolean answer(int question, double cell) {
        return question == 0 ? Double.isNaN(cell) : equal ? cell == cuts[question - 1] : cell <= cuts[question - 1];
    }

    /** How many of some rows say yes to each question. */
    int[] count(double[] cells, int[] rows) {
        int[] counts = new int[questions()];
        for (int row : rows) {
            for (int question = 0; question < counts.length; question++) {
                counts[question] += answer(question, cells[row]) ? 1 : 0;
            }
        }
        return counts;
    }

    /** A yes in words, such as "at most 40". {@code labels} are those of the codes, if the cells are codes. */
    String describe(int question, List<String> labels) {
        if (question == 0) {
            return "missing";
        }
        double cut = cuts[question - 1];
        if (labels.isEmpty()) {
            return "at most "
                    + NumberColumn.format(
                            column == PREDICTION
                                    ? BigDecimal.valueOf(cut)
                                            .round(new MathContext(3))
                                            .doubleValue()
                                    : cut);
        }
        return cut < 0 ? "new" : (equal ? "" : "new, or sorted no later than ") + Names.quoted(labels.get((int) cut));
    }
}

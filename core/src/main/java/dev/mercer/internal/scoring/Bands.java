package dev.mercer.internal.scoring;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.sampling.Units;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Column;
import dev.mercer.table.DateColumn;
import dev.mercer.table.NumberColumn;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/**
 * A column's rows, by their value or their band.
 *
 * @param codes each row's place in {@code names}
 * @param pilot the rows that placed the bands' edges, and so are no fair sample of the bands
 */
@SuppressWarnings("ArrayRecordComponent")
record Bands(List<String> names, int[] codes, boolean[] pilot) {
    private static final int MOST_VALUES = 200;

    /** Numbers with no more values than this are not cut into bands. */
    private static final int FEW_NUMBERS = 12;

    private static final int BANDS = 5;
    private static final int MOST_PILOT_UNITS = 100;
    private static final int UNITS_FOR_EACH_PILOT = 10;

    /** Edges are rounded to this many digits of the distance between the outer ones. */
    private static final int DIGITS = 2;

    static Bands of(Column column, Units units, String source) {
        if (column instanceof Column.Continuous values
                && Arrays.stream(values.values())
                                .filter(Double::isFinite)
                                .distinct()
                                .limit(FEW_NUMBERS + 1)
                                .count()
                        > FEW_NUMBERS) {
            return ofNumbers(values, units.parts());
        }
        Labels labels = Labels.of(column);
        if (labels.size() > MOST_VALUES) {
            throw InputException.of(
                    "column %s of %s has %s different values, and %s takes at most %s; name a coarser one",
                    Names.quoted(column.name()), source, labels.size(), Setting.BY, MOST_VALUES);
        }
        return withMissing(labels.list(), labels.codes(column), new boolean[column.rows()]);
    }

    private static Bands ofNumbers(Column.Continuous values, Partition units) {
        int[] places = Splitter.shuffle(units.count(), Purpose.unseeded());
        int wanted = Math.min(MOST_PILOT_UNITS, Math.max(BANDS, units.count() / UNITS_FOR_EACH_PILOT));
        int[] chosen = Indices.where(values.rows(), row -> places[units.part(row)] < wanted);
        boolean[] pilot = new boolean[values.rows()];
        Arrays.stream(chosen).forEach(row -> pilot[row] = true);
        boolean dates = values instanceof DateColumn;
        double[] edges = edges(
                Arrays.stream(chosen)
                        .mapToDouble(values::get)
                        .filter(Double::isFinite)
                        .sorted()
                        .toArray(),
                dates);
        DoubleFunction<String> written = dates ? DateColumn::format : NumberColumn::format;
        List<String> names = new ArrayList<>();
        for (int band = 0; band <= edges.length; band++) {
            String from = band == 0 ? "" : "over " + written.apply(edges[band - 1]);
            String to = band == edges.length ? "" : "up to " + written.apply(edges[band]);
            names.add(edges.length == 0 ? "any" : from + (from.isEmpty() || to.isEmpty() ? "" : ", ") + to);
        }
        int[] codes = new int[values.rows()];
        Arrays.setAll(
                codes,
                row -> values.missing(row)
                        ? Labels.MISSING
                        : Indices.count(edges.length, edge -> edges[edge] < values.get(row)));
        return withMissing(names, codes, pilot);
    }

    private static double[] edges(double[] sorted, boolean dates) {
        double[] edges = new double[sorted.length == 0 ? 0 : BANDS - 1];
        Arrays.setAll(edges, edge -> sorted[(edge + 1) * sorted.length / BANDS]);
        double span = edges.length == 0 ? 0 : edges[edges.length - 1] - edges[0];
        DoubleUnaryOperator round = edge -> {
            if (dates) {
                return span > BANDS * DateColumn.SECONDS_PER_DAY
                        ? Math.floor(edge / DateColumn.SECONDS_PER_DAY) * DateColumn.SECONDS_PER_DAY
                        : edge;
            }
            int decimals = DIGITS - 1 - (int) Math.floor(Math.log10(Math.min(span, Math.abs(edge))));
            return span == 0 || edge == 0
                    ? edge
                    : BigDecimal.valueOf(edge)
                            .setScale(decimals, RoundingMode.HALF_EVEN)
                            .doubleValue();
        };
        return Arrays.stream(edges).map(round).sorted().distinct().toArray();
    }

    private static Bands withMissing(List<String> names, int[] codes, boolean[] pilot) {
        List<String> all = Stream.concat(names.stream(), Stream.of("(missing)")).toList();
        return new Bands(
                all,
                Arrays.stream(codes).map(code -> code < 0 ? names.size() : code).toArray(),
                pilot);
    }
}

package dev.mercer.internal.io.headers;

import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.io.source.Row;
import dev.mercer.internal.io.types.Cells;
import dev.mercer.internal.io.types.ColumnReader;
import dev.mercer.table.ColumnType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the rows of totals that a report has among its data. Rows are suspected by a label, such as {@code North Total},
 * or by the lack of one, as SQL's ROLLUP leaves them. Those of one label are totals if, in some column, most of them hold
 * the sum of the rows between them: a word alone is no proof, since a company may be named Total.
 */
final class Subtotals {
    /** With no label, fewer sums than this may be chance. */
    private static final int FEWEST_BLANK = 3;

    /** Groups come first in a report, and may be numbers such as years. */
    private static final int LEADING = 3;

    private record Label(int column, String word) {}

    /** A label's rows in this batch, and the first of them as a note names it. */
    private record Suspects(BitSet rows, int number, String sample) {}

    private final Map<Label, Suspects> suspects = new LinkedHashMap<>();
    private final Set<Label> proven = new HashSet<>();

    /** The columns that may hold labels. */
    private final boolean[] labelled;

    Subtotals(Collection<Row> first, int width) {
        labelled = new boolean[width];
        Arrays.fill(labelled, 0, Math.min(LEADING, width), true);
        for (Row row : first) {
            for (int j = 0; j < Math.min(row.extent(), width); j++) {
                labelled[j] |= row.from(j) < row.to(j) && Character.isLetter(row.chars()[row.from(j)]);
            }
        }
    }

    /** Looks at the row that is to be this batch's {@code index}th. */
    void watch(Row row, int index) {
        for (int j = 0, end = row.extent(), from = 0, to; j < end; j++, from = to) {
            to = row.to(j);
            if (from == to ? labelled[j] : TotalWords.mayBeIn(row.chars(), from, to)) {
                inspect(row, j, index);
                return;
            }
        }
    }

    private void inspect(Row row, int first, int index) {
        int blank = -1;
        for (int j = first; j < row.extent(); j++) {
            String word = row.isEmpty(j) ? TotalWords.NULL : TotalWords.in(row.chars(), row.from(j), row.to(j));
            if (word != null && !word.equals(TotalWords.NULL)) {
                suspect(new Label(j, word), row, index);
                return;
            }
            // The last of a run, so that the totals of all levels have one label.
            blank = (blank < 0 || blank == j - 1) && word != null && labelled[j] ? j : blank;
        }
        if (blank >= 0) {
            suspect(new Label(blank, TotalWords.NULL), row, index);
        }
    }

    private void suspect(Label label, Row row, int index) {
        suspects.computeIfAbsent(label, first -> new Suspects(new BitSet(), row.number(), row.sample()))
                .rows()
                .set(index);
    }

    /** The totals among this batch's rows, whose columns have been examined. There is a note for each label. */
    BitSet find(List<ColumnReader> columns, Request request) {
        if (suspects.isEmpty()) {
            return new BitSet();
        }
        Map<Label, int[]> doubted = new HashMap<>();
        BitSet all = new BitSet();
        suspects.forEach((label, found) -> {
            all.or(found.rows());
            if (!proven.contains(label) && found.rows().cardinality() >= fewest(label)) {
                doubted.put(
                        label,
                        found.rows().stream().limit(RunningSums.TESTED + 1).toArray());
            }
        });
        Set<Label> totals = doubted.isEmpty() ? Set.of() : test(doubted, all, columns);
        BitSet rows = new BitSet();
        suspects.forEach((label, found) -> {
            if (totals.contains(label) && proven.add(label)) {
                request.note(
                        "Left out row %s (%s) and any like it: totals of other rows.", found.number(), found.sample());
            }
            if (proven.contains(label)) {
                rows.or(found.rows());
            }
        });
        suspects.clear();
        return rows;
    }

    private static int fewest(Label label) {
        return label.word().equals(TotalWords.NULL) ? FEWEST_BLANK : 1;
    }

    /** The labels whose rows hold sums, or else recur with no number at all, as they do once the sums are cut away. */
    private static Set<Label> test(Map<Label, int[]> doubted, BitSet all, List<ColumnReader> columns) {
        Set<Label> summed = new HashSet<>();
        Set<Label> hollow = new HashSet<>();
        doubted.forEach((label, rows) -> {
            if (Cells.TOTALS.contains(label.word()) && rows.length > 1) {
                hollow.add(label);
            }
        });
        boolean numbers = false;
        for (ColumnReader column : columns) {
            if (column.found() == ColumnType.NUMBER) {
                numbers = true;
                RunningSums sums = new RunningSums(column.likelyValues(), column.sumOfEarlierBatches(), all);
                doubted.forEach((label, rows) -> {
                    if (sums.areMostlyIn(rows, fewest(label))) {
                        summed.add(label);
                    } else if (sums.hasValueIn(rows)) {
                        hollow.remove(label);
                    }
                });
            }
        }
        summed.addAll(numbers ? hollow : Set.of());
        return summed;
    }
}

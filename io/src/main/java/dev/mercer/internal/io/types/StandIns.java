package dev.mercer.internal.io.types;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.io.source.Request;
import dev.mercer.table.NumberColumn;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Cells that stand in for numbers: an open end such as {@code 3+} or {@code <1}, and true or false for 1 or 0. */
final class StandIns {
    /** From this many rows on, cells that are no numbers are how the column is written, and no slip. */
    static final int HABIT = 5;

    private static final int LONGEST = 40;

    private StandIns() {}

    /** A cell's value, or NaN. */
    static double read(String cell, NumberSpelling numbers, Notation notation) {
        // Most cells that come here are plain numbers with the other decimal mark.
        if (cell.charAt(0) <= '9' && NumberSpelling.isDigit(cell.charAt(cell.length() - 1))) {
            return Double.NaN;
        }
        return isTruth(cell) ? Labels.truth(cell) : openEnd(cell, number -> numbers.read(number, notation));
    }

    /** A single letter may be any code. */
    private static boolean isTruth(String cell) {
        return cell.length() > 1 && cell.length() < LONGEST && Labels.truth(cell) != Labels.UNSEEN;
    }

    /** The nearest value that an open end allows, to its last decimal: 3 for 3+, 21 for &gt;20. NaN for other cells. */
    static double openEnd(String cell, ToDoubleFunction<String> numbers) {
        if (cell.length() > LONGEST || !hasDigit(cell)) {
            return Double.NaN;
        }
        Matcher end = Patterns.BEFORE.matcher(cell);
        if (!end.matches()) {
            end = Patterns.AFTER.matcher(cell);
            return end.matches() ? numbers.applyAsDouble(end.group(1) + end.group(2)) : Double.NaN;
        }
        double bound = numbers.applyAsDouble(end.group("number"));
        if (Double.isNaN(bound)) {
            return bound;
        }
        BigDecimal exact = BigDecimal.valueOf(bound).stripTrailingZeros();
        int step = end.group("below") != null ? -1 : end.group("above") != null ? 1 : 0;
        return exact.add(BigDecimal.valueOf(step, Math.max(exact.scale(), 0))).doubleValue();
    }

    private static boolean hasDigit(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if (NumberSpelling.isDigit(cell.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    /**
     * The first stand-in that the column should not have, or {@link Survey#NONE} and a note. A model takes any open end,
     * since its file may be one row long.
     */
    static int stray(Survey survey, Notation notation, double[] column, ColumnPlan plan, Request request) {
        Set<Integer> codes = survey.standIns();
        if (codes.isEmpty()) {
            return Survey.NONE;
        }
        boolean expected = plan.type() != null;
        boolean bits =
                expected && Arrays.stream(column).allMatch(value -> value == 0 || value == 1 || Double.isNaN(value));
        boolean habit = expected || codes.stream().mapToInt(survey::rows).sum() >= HABIT;
        for (int code : codes) {
            if (!(isTruth(survey.cell(code)) ? bits : habit)) {
                return code;
            }
        }
        String readings = codes.stream()
                .limit(2)
                .map(code -> Names.quoted(survey.cell(code)) + " is read as "
                        + NumberColumn.format(survey.values(notation)[code]))
                .collect(Collectors.joining(", and "));
        request.note("In column %s, %s.", Names.quoted(plan.name()), readings);
        return Survey.NONE;
    }

    /** Held apart, so that a file with no such cell never compiles them. */
    private static final class Patterns {
        static final Pattern BEFORE = Pattern.compile(
                "(?:[<>]=|[≤≥]|at least|at most|up to|(?<below><|under|below|less than)|(?<above>>|over|above|more than)) *(?<number>.+)",
                Pattern.CASE_INSENSITIVE);
        static final Pattern AFTER = Pattern.compile(
                "(.*\\d[kmb%]?)(?: ?\\+| (?:or|and) (?:more|less|over|under|above|below|older))((?: \\D.*)?)",
                Pattern.CASE_INSENSITIVE);
    }
}

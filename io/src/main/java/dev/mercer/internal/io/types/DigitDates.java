package dev.mercer.internal.io.types;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates with no separators, such as {@code 20201231}, {@code 31122020} and {@code 20201231T235959Z}. */
final class DigitDates {
    private static final int SHORTEST = "202012".length();

    private DigitDates() {}

    /** Whether a number that a file stores as such has as many digits as one of these. */
    static boolean mayBe(double value) {
        return value >= 1e5 && value < 1e14 && value == Math.rint(value);
    }

    /** Whether a date's digits, or a number's, give a whole day from its year down, as no other number is likely to. */
    static boolean isFull(String cell) {
        Matcher date = Patterns.YEAR_FIRST.matcher(whole(cell));
        return date.matches() && date.group(3) != null && (date.group(4) == null || date.group(5) != null);
    }

    /** The cell with separators put in; the cell itself if it is not such a date. */
    static String separated(String cell) {
        for (int i = 0; i < SHORTEST; i++) {
            if (i == cell.length() || !NumberSpelling.isDigit(cell.charAt(i))) {
                return cell;
            }
        }
        Matcher date = Patterns.YEAR_FIRST.matcher(whole(cell));
        if (date.matches() && (date.group(7) == null || date.group(5) != null)) {
            String day = date.group(1) + "-" + date.group(2) + "-" + or(date.group(3), "01");
            return date.group(4) == null
                    ? day
                    : day + " " + date.group(4) + ":" + or(date.group(5), "00") + ":" + or(date.group(6), "00")
                            + or(date.group(7), "");
        }
        date = Patterns.YEAR_LAST.matcher(whole(cell));
        return date.matches() ? date.group(1) + "/" + date.group(2) + "/" + date.group(3) : cell;
    }

    /** Where a column of whole numbers has gaps, pandas writes them as reals. */
    private static String whole(String cell) {
        return cell.endsWith(".0") ? cell.substring(0, cell.length() - 2) : cell;
    }

    private static String or(@Nullable String part, String absent) {
        return part == null ? absent : part;
    }

    /** Held apart, so that a file with no such cell never compiles them. */
    private static final class Patterns {
        static final Pattern YEAR_FIRST = Pattern.compile(
                "((?:19|20)\\d\\d)(0[1-9]|1[0-2])(?:(\\d\\d)(?:[T _]?(\\d\\d):?(\\d\\d)?:?(\\d\\d)?)?)?([-+Z.].*)?");
        /** A program that takes these for numbers drops the first zero. */
        static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)(\\d\\d)((?:19|20)\\d\\d)");
    }
}

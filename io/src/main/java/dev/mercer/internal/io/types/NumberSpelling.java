package dev.mercer.internal.io.types;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.columns.Unit;
import java.text.Normalizer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers as people write them: either decimal mark, grouped thousands, accountants' brackets, a magnitude, and one unit. */
public final class NumberSpelling implements Spelling {
    private static final List<Notation> NOTATIONS = List.of(Notation.DECIMAL_POINT, Notation.DECIMAL_COMMA);
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };
    private static final List<String> CURRENCY_WORDS = List.of("USD", "EUR", "GBP", "CHF", "US$", "R$", "A$", "C$");
    private static final int LONGEST = 400;
    private static final int LONGEST_UNIT = 12;

    private final String unit;
    private final Magnitudes magnitudes;
    private String lastUnit = "";
    private String lastMagnitude = "";
    private @Nullable String abbreviated;
    private boolean mattered;
    private boolean grouped;

    public NumberSpelling() {
        this("", Magnitudes.USUAL);
    }

    /** For a column whose cells carry this unit, or none if it is empty. */
    NumberSpelling(String unit, Magnitudes magnitudes) {
        this.unit = unit;
        this.magnitudes = magnitudes;
    }

    /** Digits with a sign, {@code mark} and an exponent, correctly rounded; NaN for anything else, or too large. */
    public static double plain(char[] chars, int from, int to, char mark) {
        int at = from < to && (chars[from] == '-' || chars[from] == '+') ? from + 1 : from;
        long mantissa = 0;
        int digits = 0;
        int markAt = -1;
        for (; at < to; at++) {
            char c = chars[at];
            if (c >= '0' && c <= '9') {
                mantissa = 10 * mantissa + (c - '0');
                digits++;
            } else if (c == mark && markAt < 0) {
                markAt = at;
            } else {
                break;
            }
        }
        if (digits == 0 || to - from > LONGEST || (at < to && !isExponent(chars, at, to))) {
            return Double.NaN;
        } else if (at == to && digits < POWERS_OF_TEN.length) {
            // Both are exact doubles, so their quotient is rounded once.
            double value = markAt < 0 ? (double) mantissa : (double) mantissa / POWERS_OF_TEN[to - markAt - 1];
            return chars[from] == '-' ? -value : value;
        }
        double value = mark == '.' || markAt < 0
                ? JavaDoubleParser.parseDouble(chars, from, to - from)
                : JavaDoubleParser.parseDouble(new String(chars, from, to - from).replace(mark, '.'));
        return Double.isFinite(value) ? value : Double.NaN;
    }

    public static double plain(String text) {
        return plain(text.toCharArray(), 0, text.length(), '.');
    }

    private static boolean isExponent(char[] chars, int from, int to) {
        int at = from + 1 < to && (chars[from + 1] == '-' || chars[from + 1] == '+') ? from + 2 : from + 1;
        boolean valid = (chars[from] == 'e' || chars[from] == 'E') && at < to;
        for (; valid && at < to; at++) {
            valid = isDigit(chars[at]);
        }
        return valid;
    }

    public static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    static boolean isCurrency(String unit) {
        return unit.length() == 1
                ? Character.getType(unit.charAt(0)) == Character.CURRENCY_SYMBOL
                : CURRENCY_WORDS.contains(unit);
    }

    /** Whether a unit is one such as kg, and not a sign of currency or percent. */
    static boolean isWord(String unit) {
        return !unit.isEmpty() && !unit.equals("%") && !isCurrency(unit);
    }

    static char mark(Notation notation) {
        return notation == Notation.DECIMAL_COMMA ? ',' : '.';
    }

    @Override
    public List<Notation> notations() {
        return NOTATIONS;
    }

    /** The unit that the column's cells carry, or the empty string. */
    String unit() {
        return unit;
    }

    @Override
    public Unit written() {
        return new Unit(unit, !acceptsBare());
    }

    /** Whether the column's cells may be bare numbers. Beside 12% or 12 kg, a bare 12 could mean something else. */
    boolean acceptsBare() {
        return unit.isEmpty() || isCurrency(unit);
    }

    String lastUnit() {
        return lastUnit;
    }

    /** The letters that multiplied the last cell, or the empty string. */
    String lastMagnitude() {
        return lastMagnitude;
    }

    /** Whether the last number ended in a word that could as well make it a code, as in 12 kg or 34B. */
    boolean wasWorded() {
        return isWord(lastUnit) || (lastUnit.isEmpty() && lastMagnitude.length() == 1);
    }

    /** The first cell that had a magnitude. */
    @Nullable
    String abbreviated() {
        return abbreviated;
    }

    /** Whether any cell so far had its thousands grouped. */
    boolean sawGroups() {
        return grouped;
    }

    @Override
    public boolean notationMattered() {
        return mattered;
    }

    @Override
    public double read(String cell, Notation notation) {
        double value = readAnyUnit(cell, notation);
        return lastUnit.equals(unit) || (lastUnit.isEmpty() && (value == 0 || acceptsBare())) ? value : Double.NaN;
    }

    /** As {@link #read}, whatever the cell's unit, which {@link #lastUnit} then gives. A percentage is divided by 100. */
    double readAnyUnit(String cell, Notation notation) {
        lastUnit = "";
        lastMagnitude = "";
        mattered = cell.indexOf('.') >= 0 || cell.indexOf(',') >= 0;
        double value = plain(cell.toCharArray(), 0, cell.length(), mark(notation));
        return Double.isNaN(value) && cell.length() <= LONGEST ? dressed(undecorated(cell), mark(notation)) : value;
    }

    /** The cell with plain digits, signs and spaces. */
    private static String undecorated(String cell) {
        char[] chars = cell.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            char c = chars[i];
            if (c >= '！' && c <= '～') {
                chars[i] = Normalizer.normalize(String.valueOf(c), Normalizer.Form.NFKC)
                        .charAt(0);
            } else if (c >= 0x80) {
                chars[i] = c == '−' || c == '–' ? '-' : c == '’' ? '\'' : Names.blank(c) ? ' ' : c;
            }
        }
        return new String(chars);
    }

    private double dressed(String cell, char mark) {
        int first = 0;
        while (first < cell.length() && !isDigit(cell.charAt(first)) && cell.charAt(first) != mark) {
            first++;
        }
        if (first == cell.length() && first < 24) {
            return accountingZero(cell.replace(" ", ""));
        } else if (first > 24) {
            return Double.NaN;
        }
        StringBuilder digits = new StringBuilder();
        int end = body(cell, first, mark, digits);
        // An apostrophe is how a spreadsheet is told to keep a number as it was typed.
        String before = cell.substring(cell.charAt(0) == '\'' ? 1 : 0, first).replace(" ", "");
        String after = end < 0 ? "" : cell.substring(end).strip();
        if (end < 0 || digits.isEmpty()) {
            return Double.NaN;
        }
        boolean negative = true;
        if (before.contains("(") && after.contains(")")) {
            before = without(before, '(');
            after = without(after, ')').strip();
        } else if (before.contains("-")) {
            before = without(before, '-');
        } else if (after.equals("-") && digits.indexOf(".") >= 0) {
            after = "";
        } else {
            negative = false;
            before = without(before, '+');
        }
        boolean hasExponent = digits.indexOf("e") >= 0;
        String rest = afterMagnitude(after);
        if (!hasExponent && rest.length() < after.length() && (rest.isEmpty() || isCurrency(rest))) {
            String suffix = after.substring(0, letters(after));
            int power = magnitudes.power(suffix, cell.startsWith(suffix, end), isCurrency(before + rest));
            if (power > 0) {
                digits.append('e').append(power);
                after = rest;
                lastMagnitude = suffix;
                abbreviated = abbreviated == null ? cell : abbreviated;
            }
        }
        if (!before.isEmpty() && !(isCurrency(before) && after.isEmpty())) {
            return Double.NaN;
        }
        lastUnit = before.isEmpty() ? after : before;
        if (!isUnit(lastUnit)) {
            return Double.NaN;
        }
        boolean percent = lastUnit.equals("%");
        digits.append(percent && !hasExponent ? "e-2" : "");
        double value = plain(digits.toString()) / (percent && hasExponent ? 100 : 1);
        return negative ? -value : value;
    }

    private static int letters(String text) {
        int end = 0;
        while (end < text.length() && Character.isLetter(text.charAt(end))) {
            end++;
        }
        return end;
    }

    /** What follows the first word, as the currency does in {@code Mio. €}. */
    private static String afterMagnitude(String suffix) {
        return without(suffix.substring(letters(suffix)), '.').strip();
    }

    /** The accounting format shows zero as a dash beside the currency. */
    private double accountingZero(String cell) {
        lastUnit = without(cell, '-');
        return lastUnit.length() < cell.length() && isCurrency(lastUnit) ? 0 : Double.NaN;
    }

    private static String without(String text, char c) {
        int at = text.indexOf(c);
        return at < 0 ? text : text.substring(0, at) + text.substring(at + 1);
    }

    private static boolean isUnit(String unit) {
        if (!isWord(unit)) {
            return true;
        }
        boolean valid = unit.length() <= LONGEST_UNIT && (Character.isLetter(unit.charAt(0)) || unit.charAt(0) >= 0x80);
        valid &= !unit.startsWith("or ") && !unit.startsWith("and "); // 5 or more is an open end.
        for (int i = 1; valid && i < unit.length(); i++) {
            char c = unit.charAt(i);
            valid = Character.isLetter(c) || c >= 0x80 || "/^. ".indexOf(c) >= 0;
            valid |= (c == '2' || c == '3') && i == unit.length() - 1 && "m^".indexOf(unit.charAt(i - 1)) >= 0;
        }
        return valid;
    }

    /** Copies the number at {@code from} in plain form, and returns its end, or -1 if its groups are not thousands. */
    private int body(String cell, int from, char mark, StringBuilder digits) {
        int at = run(cell, from, digits);
        int leading = at - from;
        char separator = at + 1 < cell.length() && isDigit(cell.charAt(at + 1)) ? cell.charAt(at) : mark;
        if (separator != mark && ".,' ".indexOf(separator) >= 0) {
            int group = 0;
            while (at + 1 < cell.length() && cell.charAt(at) == separator && isDigit(cell.charAt(at + 1))) {
                // Indian groups of two, as in 12,34,567, come only before the last.
                if (group != 0 && group != 3 && !(group == 2 && separator == ',' && leading < 3)) {
                    return -1;
                }
                int next = run(cell, at + 1, digits);
                group = next - at - 1;
                at = next;
            }
            if (group != 3 || leading > 3 || cell.charAt(from) == '0') {
                return -1;
            }
            grouped |= separator == ',';
        }
        if (at < cell.length() && cell.charAt(at) == mark) {
            at = run(cell, at + 1, digits.append('.'));
        }
        if (at + 1 < cell.length() && "eED".indexOf(cell.charAt(at)) >= 0) {
            int sign = "+-".indexOf(cell.charAt(at + 1)) >= 0 ? 1 : 0;
            int power = at + 1 + sign;
            // Fortran writes D, always with a sign.
            if (power < cell.length() && isDigit(cell.charAt(power)) && (sign > 0 || cell.charAt(at) != 'D')) {
                at = run(cell, power, digits.append('e').append(cell, at + 1, power));
            }
        }
        return at;
    }

    private static int run(String cell, int from, StringBuilder digits) {
        int at = from;
        while (at < cell.length() && isDigit(cell.charAt(at))) {
            digits.append(cell.charAt(at++));
        }
        return at;
    }
}

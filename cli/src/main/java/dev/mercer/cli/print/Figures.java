package dev.mercer.cli.print;

import dev.mercer.internal.columns.Names;
import dev.mercer.numeric.InputException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers as a person reads them, the same in every locale. A bound is rounded away from the claim that it makes. */
public final class Figures {
    private static final int DIGITS = 3;
    private static final int PRECISE_DIGITS = 5;

    private Figures() {}

    /** Three significant digits: 4.12, 12,300, 1.5e-7. */
    public static String of(double value) {
        return of(value, DIGITS);
    }

    public static String of(double value, int digits) {
        return rounded(value, 0, digits, RoundingMode.HALF_UP);
    }

    /** For "at most": never below {@code value}. */
    public static String atMost(double value) {
        return rounded(value, 0, DIGITS, RoundingMode.CEILING);
    }

    /** For "at least": never above {@code value}. */
    public static String atLeast(double value) {
        return rounded(value, 0, DIGITS, RoundingMode.FLOOR);
    }

    /** For the quantities of a theorem: five significant digits, or a whole number in full. */
    public static String precise(double value) {
        return precise(value, RoundingMode.HALF_UP);
    }

    public static String precise(double value, RoundingMode mode) {
        if (!Double.isFinite(value)) {
            return of(value);
        }
        if (value == Math.rint(value) && Math.abs(value) < 1e12) {
            return count((long) value);
        }
        // The first rounding drops the noise of arithmetic, so that 0.1 does not print as 0.10001.
        return rounded(BigDecimal.valueOf(value).round(new MathContext(13)).doubleValue(), 0, PRECISE_DIGITS, mode);
    }

    /** A share as a percentage: 0.0231 is 2.31%. */
    public static String percent(double share) {
        return rounded(share, 2, DIGITS, RoundingMode.HALF_UP) + "%";
    }

    public static String percentAtMost(double share) {
        return rounded(share, 2, DIGITS, RoundingMode.CEILING) + "%";
    }

    public static String percentAtLeast(double share) {
        return rounded(share, 2, DIGITS, RoundingMode.FLOOR) + "%";
    }

    /** A level that the user chose, such as a confidence, in full: 0.9999 is 99.99%, not 100%. */
    public static String level(double share) {
        return rounded(share, 2, 12, RoundingMode.HALF_UP) + "%";
    }

    /** A whole number with its thousands marked: 12,345. */
    public static String count(long count) {
        return grouped(Long.toString(count));
    }

    /** "1 row", "2,000 rows". */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public static String duration(double seconds) {
        if (seconds < 100) {
            return of(seconds, 2) + " s";
        }
        return seconds < 6000 ? of(seconds / 60, 2) + " min" : of(seconds / 3600, 2) + " h";
    }

    private static String rounded(double value, int powerOfTen, int digits, RoundingMode mode) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "unknown" : value > 0 ? "infinity" : "-infinity";
        }
        BigDecimal number = BigDecimal.valueOf(value)
                .scaleByPowerOfTen(powerOfTen)
                .round(new MathContext(digits, mode))
                .stripTrailingZeros();
        int exponent = number.precision() - number.scale() - 1;
        if (exponent < -4 || exponent >= 12) {
            return number.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
        }
        return grouped(number.toPlainString());
    }

    private static String grouped(String plain) {
        StringBuilder text = new StringBuilder(plain);
        int point = plain.indexOf('.');
        int firstDigit = plain.startsWith("-") ? 1 : 0;
        for (int at = (point < 0 ? plain.length() : point) - 3; at > firstDigit; at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }

    /** Reads a number in an option that picocli cannot convert, such as the end of a range. */
    public static double parse(String option, String text) {
        try {
            return new BigDecimal(text.strip()).doubleValue();
        } catch (NumberFormatException e) {
            throw new InputException(
                    option + " takes a finite number, such as 0.05 or 1e6, got " + Names.quoted(text), e);
        }
    }
}

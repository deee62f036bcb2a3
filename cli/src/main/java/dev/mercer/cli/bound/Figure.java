package dev.mercer.cli.bound;

import dev.mercer.cli.Figures;
import dev.mercer.cli.Json;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** One number of an answer, under its JSON key, and the way that it may safely be rounded. */
record Figure(String key, double value, String meaning, RoundingMode rounding) {
    private static final int DIGITS = 5;

    static Figure atMost(String key, double value, String meaning) {
        return new Figure(key, value, meaning, RoundingMode.CEILING);
    }

    static Figure atLeast(String key, double value, String meaning) {
        return new Figure(key, value, meaning, RoundingMode.FLOOR);
    }

    static Figure of(String key, double value, String meaning) {
        return new Figure(key, value, meaning, RoundingMode.HALF_UP);
    }

    static String atMost(double value) {
        return atMost("", value, "").text();
    }

    static String plain(double value) {
        return of("", value, "").text();
    }

    String text() {
        if (!Double.isFinite(value)) {
            return Figures.of(value);
        }
        if (value == Math.rint(value) && Math.abs(value) < 1e12) {
            return Figures.count((long) value);
        }
        // The first rounding drops the noise of arithmetic, so that 0.1 does not print as 0.10001.
        BigDecimal rounded =
                BigDecimal.valueOf(value).round(new MathContext(13)).round(new MathContext(DIGITS, rounding));
        return Figures.of(rounded.doubleValue(), DIGITS);
    }

    /** Whole numbers are written without a fraction, as far as a {@code long} holds them. */
    static Json put(Json json, String key, double value) {
        return value == Math.rint(value) && Math.abs(value) < 0x1p63
                ? json.put(key, (long) value)
                : json.put(key, value);
    }
}

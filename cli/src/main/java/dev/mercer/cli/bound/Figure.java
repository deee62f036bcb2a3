package dev.mercer.cli.bound;

import dev.mercer.cli.print.Figures;
import java.math.RoundingMode;

/** One number of an answer, under its JSON key, and the way that it may safely be rounded. */
record Figure(String key, double value, String meaning, RoundingMode rounding) {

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
        return Figures.precise(value, RoundingMode.CEILING);
    }

    static String plain(double value) {
        return Figures.precise(value);
    }

    String text() {
        return Figures.precise(value, rounding);
    }
}

package dev.mercer.internal.io.csv;

import dev.mercer.table.NumberColumn;

/** Numbers as decimals of at most 15 digits, which doubles hold exactly, so that plain arithmetic finds them. */
final class Decimals {
    /** A double holds whole numbers up to here with a digit to spare. */
    static final double MOST_STEPS = 1e15;

    /** The powers of ten that a double holds exactly. */
    private static final double[] POWERS = new double[23];

    static {
        for (int i = 0; i < POWERS.length; i++) {
            POWERS[i] = Math.pow(10, i);
        }
    }

    private Decimals() {}

    /** The nearest whole number of steps of 10^−decimals. */
    static double steps(double value, int decimals) {
        return Math.rint(value * (isExact(decimals) ? POWERS[decimals] : Math.pow(10, decimals)));
    }

    /** The double nearest to steps · 10^−decimals, which is the one that prints as it. */
    static double of(double steps, int decimals) {
        return isExact(decimals) ? steps / POWERS[decimals] : Double.parseDouble((long) steps + "E" + -decimals);
    }

    private static boolean isExact(int decimals) {
        return decimals >= 0 && decimals < POWERS.length;
    }

    /** As {@link NumberColumn#format}, and several times as fast for a number that has been rounded. */
    static String text(double value) {
        double size = Math.abs(value);
        if (!(size < 1e7) || size == Math.rint(size)) {
            return NumberColumn.format(value);
        }
        int decimals = Math.min(14 - (int) Math.floor(Math.log10(size)), POWERS.length - 1);
        double steps = steps(size, decimals);
        if (steps >= MOST_STEPS || of(steps, decimals) != size) {
            return NumberColumn.format(value);
        }
        long digits = (long) steps;
        for (; digits % 10 == 0; decimals--) {
            digits /= 10;
        }
        return spelled(value < 0, digits, decimals, size < 1e-3);
    }

    /** Written from the right. A StringBuilder would take the JIT longer than a table takes to write. */
    private static String spelled(boolean negative, long digits, int decimals, boolean scientific) {
        char[] text = new char[24];
        int at = text.length;
        int afterPoint = decimals;
        long left = digits;
        if (scientific) {
            afterPoint = 0;
            for (long rest = digits; rest >= 10; rest /= 10) {
                afterPoint++;
            }
            for (int exponent = decimals - afterPoint; exponent > 0; exponent /= 10) {
                text[--at] = (char) ('0' + exponent % 10);
            }
            text[--at] = '-';
            text[--at] = 'E';
            left *= afterPoint == 0 ? 10 : 1;
            afterPoint = Math.max(afterPoint, 1);
        }
        for (int place = 0; place <= afterPoint || left > 0; place++, left /= 10) {
            if (place == afterPoint) {
                text[--at] = '.';
            }
            text[--at] = (char) ('0' + left % 10);
        }
        if (negative) {
            text[--at] = '-';
        }
        return new String(text, at, text.length - at);
    }
}

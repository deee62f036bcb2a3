package dev.mercer.theory;

/** Checks of a theorem's assumptions. NaN and the infinities fail all of them. */
public final class Assume {
    private Assume() {}

    public static void that(boolean holds, String assumption, String finding) {
        if (!holds) {
            throw new AssumptionException(assumption, finding);
        }
    }

    public static double positive(String symbol, double value) {
        return check(value > 0, symbol, " > 0", value);
    }

    public static double nonNegative(String symbol, double value) {
        return check(value >= 0, symbol, " >= 0", value);
    }

    public static double finite(String symbol, double value) {
        return check(true, symbol, " is finite", value);
    }

    /** A count of one or more, which may be too large for a {@code long}. */
    public static double count(String symbol, double value) {
        return check(value >= 1 && value == Math.rint(value), symbol, " is a whole number >= 1", value);
    }

    /** A number strictly between 0 and 1. */
    public static double fraction(String symbol, double value) {
        return check(value > 0 && value < 1, symbol, " lies strictly between 0 and 1", value);
    }

    /** A copy of {@code values}, which must be non-negative and in descending order. */
    public static double[] descending(String symbol, double[] values) {
        that(values.length > 0, symbol + " has at least one entry", "the list is empty");
        for (int i = 0; i < values.length; i++) {
            nonNegative(symbol, values[i]);
            if (i > 0 && values[i] > values[i - 1]) {
                throw new AssumptionException(
                        symbol + " is in descending order", show(values[i]) + " follows " + show(values[i - 1]));
            }
        }
        return values.clone();
    }

    public static void sameLength(String first, double[] a, String second, double[] b) {
        String finding = "they have " + a.length + " and " + b.length + " entries";
        that(a.length == b.length, first + " and " + second + " are equally long", finding);
    }

    /** A number as a finding shows it. */
    public static String show(double value) {
        return value == (int) value ? Integer.toString((int) value) : Double.toString(value);
    }

    private static double check(boolean holds, String symbol, String rule, double value) {
        if (!holds || !Double.isFinite(value)) {
            throw new AssumptionException(symbol + (holds ? " is finite" : rule), "got " + show(value));
        }
        return value;
    }
}

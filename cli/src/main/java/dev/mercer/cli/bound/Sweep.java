package dev.mercer.cli.bound;

import dev.mercer.cli.print.Figures;
import dev.mercer.internal.columns.Names;
import dev.mercer.numeric.InputException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The values of an option given as {@code FIRST..LAST} or {@code FIRST..LAST:COUNT}. */
record Sweep(String name, List<Double> values) {
    private static final int MOST_VALUES = 200;
    private static final int USUAL_STEPS = 10;

    static Sweep parse(String name, String text) {
        String option = "--" + name;
        String[] counted = text.split(":", 2);
        String[] ends = counted[0].split("\\.\\.", 2);
        double first = Figures.parse(option, ends[0]);
        double last = Figures.parse(option, ends[ends.length - 1]);
        if (first == last || !Double.isFinite(last - first)) {
            throw new InputException(option + " needs a range with two different finite ends, such as 1e2..1e8");
        }
        double decades = first > 0 && last > 0 ? Math.abs(Math.log10(last) - Math.log10(first)) : 0;
        boolean geometric = decades > 1.5;
        boolean whole = first == Math.rint(first) && last == Math.rint(last);
        double steps = geometric ? Math.min(30, Math.rint(decades)) : USUAL_STEPS;
        if (counted.length == 2) {
            steps = Figures.parse(option, counted[1]) - 1;
            if (!(steps >= 1 && steps < MOST_VALUES && steps == Math.rint(steps))) {
                throw new InputException(
                        option + " can take 2 to " + MOST_VALUES + " values, got " + Names.quoted(counted[1]));
            }
        } else if (!geometric && whole && Math.abs(last - first) <= 2 * USUAL_STEPS) {
            steps = Math.abs(last - first);
        } else if (!geometric && decades == 1) {
            steps = 9;
        }
        Set<Double> values = new LinkedHashSet<>(List.of(first));
        for (int i = 1; i < steps; i++) {
            double share = i / steps;
            double value =
                    geometric ? Math.pow(first, 1 - share) * Math.pow(last, share) : first + share * (last - first);
            double tidy = BigDecimal.valueOf(value).round(new MathContext(6)).doubleValue();
            // Whole ends mean whole values, since the option may be a count, unless too few of them lie between.
            values.add(whole && steps <= Math.abs(last - first) ? Math.rint(tidy) : tidy);
        }
        values.add(last);
        return new Sweep(name, List.copyOf(values));
    }

    /** A value, and those from a sixteenth of it to 16 times it. A count stays whole, and at least 1. */
    static Sweep around(String name, double middle, boolean count) {
        return new Sweep(
                name,
                IntStream.rangeClosed(-8, 8)
                        .mapToDouble(step -> middle * Math.pow(2, step / 2.0))
                        .map(value -> count ? Math.max(1, Math.rint(value)) : value)
                        .filter(value -> value > 0 && Double.isFinite(value))
                        .distinct()
                        .boxed()
                        .toList());
    }
}

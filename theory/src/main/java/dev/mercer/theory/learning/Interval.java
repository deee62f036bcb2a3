package dev.mercer.theory.learning;

import dev.mercer.theory.Assume;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The numbers from {@code low} to {@code high}. */
public record Interval(double low, double high) {
    public Interval {
        String finding = "got " + Assume.show(low) + " to " + Assume.show(high);
        Assume.that(low < high && Double.isFinite(high - low), "a range has finite ends, the lower first", finding);
    }

    /** Reads ranges such as {@code 0..1,-5..5}; empty if the text is anything else. */
    public static Optional<List<Interval>> parse(String text) {
        List<Interval> ranges = new ArrayList<>();
        for (String range : text.split(",", -1)) {
            String[] ends = range.split("\\.\\.", -1);
            if (ends.length != 2) {
                return Optional.empty();
            }
            try {
                ranges.add(new Interval(
                        new BigDecimal(ends[0].strip()).doubleValue(), new BigDecimal(ends[1].strip()).doubleValue()));
            } catch (NumberFormatException noNumber) {
                return Optional.empty();
            }
        }
        return Optional.of(ranges);
    }

    public double width() {
        return high - low;
    }

    public double middle() {
        return low + width() / 2;
    }

    public boolean contains(double value) {
        return value >= low && value <= high;
    }

    public double clip(double value) {
        return Math.max(low, Math.min(high, value));
    }

    @Override
    public String toString() {
        return Assume.show(low) + ".." + Assume.show(high);
    }
}

package dev.mercer.theory.learning;

import dev.mercer.theory.Assume;

/** The numbers from {@code low} to {@code high}. */
public record Interval(double low, double high) {
    public Interval {
        String finding = "got " + Assume.show(low) + " to " + Assume.show(high);
        Assume.that(low < high && Double.isFinite(high - low), "a range has finite ends, the lower first", finding);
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

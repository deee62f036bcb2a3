package dev.mercer.theory.calculus;

import dev.mercer.internal.statistics.Minimum;
import java.util.function.DoublePredicate;
import java.util.function.LongPredicate;
import java.util.function.LongToDoubleFunction;

/**
 * Searches that keep the safe end of their bracket. They accept jumps and infinite values, which covering numbers have
 * and general root finders do not allow.
 */
public final class Search {
    /** The last whole number that a double tells from the next. */
    public static final long LARGEST_WHOLE = 1L << 53;

    private Search() {}

    /** The least positive x, to rounding, from which on {@code holds} is true, or infinity if there is none. */
    public static double least(DoublePredicate holds) {
        return least(holds, 0);
    }

    /** As {@link #least(DoublePredicate)}, but too large by up to a relative {@code tolerance}. */
    public static double least(DoublePredicate holds, double tolerance) {
        double low = 1;
        double high = 1;
        double step = 2;
        if (holds.test(1)) {
            do {
                if (low == Double.MIN_NORMAL) {
                    return low;
                }
                high = low;
                low = Math.max(Double.MIN_NORMAL, low / step);
                step *= 2;
            } while (holds.test(low));
        } else {
            do {
                if (high == Double.MAX_VALUE) {
                    return Double.POSITIVE_INFINITY;
                }
                low = high;
                high = Math.min(Double.MAX_VALUE, high * step);
                step *= 2;
            } while (!holds.test(high));
        }
        while (high - low > tolerance * high) {
            double middle = Math.sqrt(low) * Math.sqrt(high);
            if (middle <= low || middle >= high) {
                break;
            }
            if (holds.test(middle)) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return high;
    }

    /** The first whole number from {@code from} on at which {@code holds} turns true, or {@link #LARGEST_WHOLE}. */
    public static long first(long from, LongPredicate holds) {
        long failing = from - 1;
        long holding = from;
        while (holding < LARGEST_WHOLE && !holds.test(holding)) {
            failing = holding;
            holding = Math.min(LARGEST_WHOLE, 2 * holding + 1);
        }
        while (holding - failing > 1) {
            long middle = failing + (holding - failing) / 2;
            if (holds.test(middle)) {
                holding = middle;
            } else {
                failing = middle;
            }
        }
        return holding;
    }

    /** As {@link Minimum#of}, over the whole numbers from {@code low} to {@code high}. */
    public static Minimum minimumOfWhole(LongToDoubleFunction f, long low, long high) {
        Minimum best = new Minimum((double) high, f.applyAsDouble(high));
        while (low < high) {
            long middle = low + (high - low) / 2;
            Minimum here = new Minimum((double) middle, f.applyAsDouble(middle));
            Minimum next = new Minimum(middle + 1.0, f.applyAsDouble(middle + 1));
            best = best.orLower(here).orLower(next);
            if (here.value() < next.value()) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return best;
    }
}

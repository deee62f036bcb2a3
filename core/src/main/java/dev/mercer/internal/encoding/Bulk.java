package dev.mercer.internal.encoding;

import dev.mercer.internal.columns.Fence;
import dev.mercer.table.NumberColumn;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The values of a column that belong together. The others are wild: a few values, or one repeated, that lie many times
 * as far from the median as any of the rest; or a code for no data, such as −9999, that stands apart. The heavier the
 * tail of the rest, the farther a value must lie, so that skewed columns keep their largest.
 *
 * @param middle the median
 * @param jump a value is wild from this many times the {@link #reach}
 * @param below the greatest wild value under the bulk, or −∞
 * @param above the least wild value over it, or ∞
 */
public record Bulk(double middle, double least, double greatest, double jump, double below, double above) {
    /** In a Pareto tail of index 1/ξ, the largest value is exp(6ξ) times the next once in e⁶, or 400, samples. */
    private static final double SURPRISE = 6;

    /** With fewer different values, a column says little of what else it could hold, and a jump must be longer. */
    private static final int VARIED = 10;

    private static final double LONGER = 10;

    /** A code is plainly one at this many times the reach, whatever the tail. */
    private static final double CODE_JUMP = 5;

    /** Programs write the largest float, or 10³⁰ and more, for no data, and people write nines. */
    private static final double HUGE = 1e30;

    private static final Pattern NINES = Pattern.compile("-?99+(\\.9+)?");

    /** Fewer values than this cannot say which of them is the odd one. */
    private static final int LEAST_VALUES = 10;

    /** A longer column is sorted only if this many of its values leave a doubt. */
    private static final int SAMPLE = 4096;

    /** Empty if the values are too few, or do not vary but for codes. No jump is shorter than {@code leastJump}. */
    public static Optional<Bulk> of(double[] values, double leastJump) {
        return values.length > 4 * SAMPLE
                ? ofLightTails(values, leastJump).or(() -> ofSorted(sorted(values, 1), leastJump))
                : ofSorted(sorted(values, 1), leastJump);
    }

    /** The most rows, of so many, that can be taken for slips. More than that are part of the population. */
    public static int few(int rows) {
        return (int) Math.ceil(Math.sqrt(rows) / 2);
    }

    public static boolean isCode(double value) {
        return Math.abs(value) >= HUGE
                || NINES.matcher(NumberColumn.format(value)).matches();
    }

    /** How far the bulk's farthest value lies from its middle. */
    public double reach() {
        return Math.max(greatest - middle, middle - least);
    }

    boolean hasWild() {
        return Double.isFinite(below) || Double.isFinite(above);
    }

    public boolean excludes(double value) {
        return value < least || value > greatest;
    }

    /** Whether a value is a code that cannot be meant: far from the bulk, or its only negative one. */
    public boolean isPlainCode(double value) {
        return isCode(value) && (Math.abs(value - middle) > CODE_JUMP * reach() || (value < 0 && least >= 0));
    }

    /** Admits a {@link #jump}, or {@code leastReach} from the middle if that is more, but stops short of the wild. */
    public Fence fence(double leastReach) {
        double reach = Math.max(jump * reach(), leastReach);
        return new Fence(
                Math.max(Math.max(middle - reach, below / 2 + least / 2), -Double.MAX_VALUE),
                Math.min(Math.min(middle + reach, above / 2 + greatest / 2), Double.MAX_VALUE));
    }

    private static double[] sorted(double[] values, int step) {
        double[] present = new double[values.length / step + 1];
        int count = 0;
        for (int i = 0; i < values.length; i += step) {
            present[count] = values[i];
            count += Double.isNaN(values[i]) ? 0 : 1;
        }
        Arrays.sort(present, 0, count);
        return Arrays.copyOf(present, count);
    }

    /** All the values, if even a sample's inner ones leave no room for a jump or a code. */
    private static Optional<Bulk> ofLightTails(double[] values, double leastJump) {
        double[] sample = sorted(values, values.length / SAMPLE);
        if (sample.length < SAMPLE / 2) {
            return Optional.empty();
        }
        double least = sample[0];
        double greatest = least;
        for (double value : values) {
            least = value < least ? value : least;
            greatest = value > greatest ? value : greatest;
        }
        double middle = sample[sample.length / 2];
        double low = sample[sample.length / VARIED];
        double high = sample[sample.length - sample.length / VARIED];
        Bulk all = new Bulk(middle, least, greatest, leastJump, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        boolean light =
                least < low && high < greatest && all.reach() < leastJump * Math.min(high - middle, middle - low);
        return light && !isCode(least) && !isCode(greatest) ? Optional.of(all) : Optional.empty();
    }

    /** Codes may be most of a column, so the bulk is found without them, and then takes back those that fit. */
    private static Optional<Bulk> ofSorted(double[] sorted, double leastJump) {
        int from = 0;
        int to = sorted.length;
        while (from < to && isCode(sorted[from])) {
            from += run(sorted, from, 1);
        }
        while (from < to && isCode(sorted[to - 1])) {
            to -= run(sorted, to - 1, -1);
        }
        if (sorted.length < LEAST_VALUES || from == to || sorted[from] == sorted[to - 1]) {
            return Optional.empty();
        }
        Bulk bulk = withoutJumps(Arrays.copyOfRange(sorted, from, to), leastJump);
        for (int at = from - 1; at >= 0 && Double.isInfinite(bulk.below); at -= run(sorted, at, -1)) {
            bulk = bulk.meeting(sorted[at], run(sorted, at, -1));
        }
        for (int at = to; at < sorted.length && Double.isInfinite(bulk.above); at += run(sorted, at, 1)) {
            bulk = bulk.meeting(sorted[at], run(sorted, at, 1));
        }
        return Optional.of(bulk);
    }

    /** How many values, from {@code at} on in one direction, equal that one. */
    private static int run(double[] sorted, int at, int step) {
        int end = at;
        while (end >= 0 && end < sorted.length && sorted[end] == sorted[at]) {
            end += step;
        }
        return Math.abs(end - at);
    }

    /** A code that is not plainly one is still wild if it repeats, half the bulk's range away. */
    private Bulk meeting(double code, int rows) {
        double gap = Math.max(least - code, code - greatest);
        if (!isPlainCode(code) && !(rows > 2 && gap > (greatest - least) / 2)) {
            return new Bulk(middle, Math.min(least, code), Math.max(greatest, code), jump, below, above);
        }
        return new Bulk(middle, least, greatest, jump, code < least ? code : below, code > greatest ? code : above);
    }

    /** Takes values off the ends, farthest first, and keeps the last place at which the rest lay a jump nearer. */
    private static Bulk withoutJumps(double[] sorted, double leastJump) {
        double middle = sorted[sorted.length / 2];
        Bulk bulk = within(sorted, 0, sorted.length - 1, leastJump);
        int low = 0;
        int high = sorted.length - 1;
        for (int taken = 0, commonest = 0; ; ) {
            boolean upper = sorted[high] - middle > middle - sorted[low];
            double distance = upper ? sorted[high] - middle : middle - sorted[low];
            int rows = upper ? run(sorted, high, -1) : run(sorted, low, 1);
            high -= upper ? rows : 0;
            low += upper ? 0 : rows;
            taken += rows;
            commonest = Math.max(commonest, rows);
            if (taken - commonest > few(sorted.length) || sorted[low] == sorted[high]) {
                return bulk;
            }
            if (distance > leastJump * Math.max(sorted[high] - middle, middle - sorted[low])) {
                Bulk rest = within(sorted, low, high, leastJump);
                boolean slips = taken <= few(sorted.length) || isVaried(sorted, low, high);
                bulk = slips && distance > rest.jump * rest.reach() ? rest : bulk;
            }
        }
    }

    /** The values from {@code low} to {@code high}, with the jump that their tail calls for. */
    private static Bulk within(double[] sorted, int low, int high, double leastJump) {
        double middle = sorted[sorted.length / 2];
        double[] farthest = new double[2 * (int) Math.max(VARIED, Math.sqrt(sorted.length))];
        int count = 0;
        for (int l = low, h = high; count < farthest.length && l <= h && (sorted[l] < middle || sorted[h] > middle); ) {
            farthest[count++] = Math.min(
                    sorted[h] - middle > middle - sorted[l] ? sorted[h--] - middle : middle - sorted[l++],
                    Double.MAX_VALUE);
        }
        // Hill's (1975) estimate of ξ, from the farther half of these.
        double heaviness = 0;
        for (int i = 0, tail = count / 2; i < tail; i++) {
            heaviness += (Math.log(farthest[i]) - Math.log(farthest[tail])) / tail;
        }
        return new Bulk(
                middle,
                sorted[low],
                sorted[high],
                Math.max(Math.exp(SURPRISE * heaviness), leastJump * (isVaried(sorted, low, high) ? 1 : LONGER)),
                low > 0 ? sorted[low - 1] : Double.NEGATIVE_INFINITY,
                high < sorted.length - 1 ? sorted[high + 1] : Double.POSITIVE_INFINITY);
    }

    private static boolean isVaried(double[] sorted, int low, int high) {
        int different = 0;
        for (int at = low; at <= high && different < VARIED; at += run(sorted, at, 1)) {
            different++;
        }
        return different == VARIED;
    }
}

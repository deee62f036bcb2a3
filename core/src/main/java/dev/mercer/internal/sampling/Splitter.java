package dev.mercer.internal.sampling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import org.apache.commons.rng.sampling.ArraySampler;

/**
 * Every division of rows goes through here. It sees a {@link Sampling} and random numbers, never a row's values, and
 * keeps each group on one side. Timed rows are held out latest first; timed groups, by the time of their first row.
 */
public final class Splitter {

    private Splitter() {}

    /** Two sets of rows that share none, each ascending. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Split(int[] kept, int[] heldOut) {}

    /**
     * Holds out {@code heldOutRows} rows, or with groups the same share of the groups: stopping at a count of rows would
     * favour large groups. Rows of equal time stay together where that leaves both sides some. Unless there is only one
     * group, a positive count holds out at least one and keeps at least one.
     */
    public static Split split(Sampling sampling, int heldOutRows, SplittableRandom random) {
        int groups = sampling.groups();
        long share = Math.round((double) heldOutRows * groups / sampling.rows());
        int held = heldOutRows <= 0 || groups < 2 ? 0 : (int) Math.min(Math.max(share, 1), groups - 1);
        int[] place = places(sampling, random);
        int first = boundary(sampling, place, groups - held);
        return new Split(rows(sampling, place, p -> p < first), rows(sampling, place, p -> p >= first));
    }

    /**
     * Cross-validation: {@code count} splits, or fewer if groups are few, whose held-out rows are disjoint. Timed rows
     * are cut into {@code count + 1} periods, and each but the first is held out from the periods before it.
     */
    public static List<Split> folds(Sampling sampling, int count, SplittableRandom random) {
        int parts = Math.min(sampling.timed() ? count + 1 : count, sampling.groups());
        int[] place = places(sampling, random);
        List<Split> folds = new ArrayList<>();
        for (int part = 0; part < parts; part++) {
            int from = boundary(sampling, place, (int) ((long) part * sampling.groups() / parts));
            int to = boundary(sampling, place, (int) ((part + 1L) * sampling.groups() / parts));
            int[] kept = rows(sampling, place, p -> p < from || (p >= to && !sampling.timed()));
            if (kept.length > 0 && from < to) {
                folds.add(new Split(kept, rows(sampling, place, p -> p >= from && p < to)));
            }
        }
        return folds;
    }

    /** A uniform choice of {@code count} of the rows 0 to {@code rows - 1}, ascending, or all if there are no more. */
    public static int[] sample(int rows, int count, SplittableRandom random) {
        int[] chosen = draw(rows, count, random);
        Arrays.sort(chosen);
        return chosen;
    }

    /** The same, among the listed rows. */
    public static int[] sample(int[] rows, int count, SplittableRandom random) {
        return Indices.select(rows, sample(rows.length, count, random));
    }

    /** As {@link #sample(int, int, SplittableRandom)}, in a random order. */
    public static int[] draw(int rows, int count, SplittableRandom random) {
        return Arrays.copyOf(shuffle(rows, random), Math.min(count, rows));
    }

    /** The numbers 0 to {@code count - 1} in a random order. */
    public static int[] shuffle(int count, SplittableRandom random) {
        return ArraySampler.shuffle(random::nextLong, Indices.range(0, count));
    }

    /** Each value's place in ascending order, with ties broken by chance. */
    public static int[] places(double[] values, SplittableRandom random) {
        int[] places = Indices.ranks(values);
        int[] taken = new int[values.length];
        for (int i : shuffle(values.length, random)) {
            places[i] += taken[places[i]]++;
        }
        return places;
    }

    /** Each group's place in line: by time, and among equal times by chance. */
    private static int[] places(Sampling sampling, SplittableRandom random) {
        return sampling.timed() ? places(starts(sampling), random) : shuffle(sampling.groups(), random);
    }

    /** Moves a cut in the line to the nearer end of the run of equal times that it falls in. */
    private static int boundary(Sampling sampling, int[] place, int cut) {
        if (!sampling.timed() || cut == 0 || cut == place.length) {
            return cut;
        }
        double[] starts = starts(sampling);
        double time = starts[Indices.where(place.length, group -> place[group] == cut)[0]];
        int before = Indices.count(place.length, group -> starts[group] < time);
        int after = Indices.count(place.length, group -> starts[group] <= time);
        if (before == 0) {
            return after == place.length ? cut : after;
        }
        return after < place.length && after - cut < cut - before ? after : before;
    }

    private static double[] starts(Sampling sampling) {
        double[] starts = new double[sampling.groups()];
        Arrays.fill(starts, Double.POSITIVE_INFINITY);
        for (int row = 0; row < sampling.rows(); row++) {
            starts[sampling.group(row)] = Math.min(starts[sampling.group(row)], sampling.time(row));
        }
        return starts;
    }

    private static int[] rows(Sampling sampling, int[] place, IntPredicate wanted) {
        return Indices.where(sampling.rows(), row -> wanted.test(place[sampling.group(row)]));
    }
}

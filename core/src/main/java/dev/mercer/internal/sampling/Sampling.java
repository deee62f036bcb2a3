package dev.mercer.internal.sampling;

import dev.mercer.numeric.InputException;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** How rows were drawn: one by one, in groups whose rows resemble each other, or in the course of time. */
public final class Sampling {
    private final int rows;
    private final @Nullable Partition groups;
    private final double @Nullable [] times;

    private Sampling(int rows, @Nullable Partition groups, double @Nullable [] times) {
        this.rows = rows;
        this.groups = groups;
        this.times = times;
    }

    /** Rows drawn independently of each other. */
    public static Sampling independent(int rows) {
        return new Sampling(rows, null, null);
    }

    /** These rows in groups: those with equal {@code codes} belong together. */
    public Sampling withGroups(int[] codes) {
        requireEach(codes.length, "group", row -> codes[row] >= 0);
        return new Sampling(rows, Partition.of(codes), times);
    }

    /** These rows at the given times, in any unit and any order. */
    public Sampling withTimes(double[] times) {
        requireEach(times.length, "time", row -> Double.isFinite(times[row]));
        return new Sampling(rows, groups, times.clone());
    }

    private void requireEach(int length, String what, IntPredicate present) {
        if (length != rows) {
            throw new InputException(length + " " + what + "s were given for " + rows + " rows");
        }
        for (int row = 0; row < length; row++) {
            if (!present.test(row)) {
                throw new InputException("row " + (row + 1) + " has no " + what);
            }
        }
    }

    public Units units() {
        return groups == null ? Units.ofRows(rows) : Units.ofGroups(groups);
    }

    public int rows() {
        return rows;
    }

    public boolean grouped() {
        return groups != null;
    }

    /** The number of groups. Where there are none, each row is its own. */
    public int groups() {
        return groups == null ? rows : groups.count();
    }

    /** A row's group, from 0 to {@code groups() - 1}, numbered in order of first appearance. */
    public int group(int row) {
        return groups == null ? row : groups.part(row);
    }

    /** The rows of each group, ascending. */
    public int[][] members() {
        return units().parts().members(Indices.range(0, rows));
    }

    public boolean timed() {
        return times != null;
    }

    /** A row's time, or 0 where there are none. */
    public double time(int row) {
        return times == null ? 0 : times[row];
    }

    /** The listed rows, in the listed order, with their groups numbered afresh. */
    public Sampling select(int[] chosen) {
        Partition own = groups == null ? null : groups.select(chosen);
        return new Sampling(chosen.length, own, times == null ? null : Indices.select(times, chosen));
    }
}

package dev.mercer.internal.sampling;

import dev.mercer.numeric.InputException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How rows were drawn: one by one, in groups whose rows resemble each other, or in the course of time. */
public final class Sampling {
    private final int rows;
    private final int groups;
    private final int @Nullable [] groupOfRow;
    private final double @Nullable [] times;

    private Sampling(int rows, int groups, int @Nullable [] groupOfRow, double @Nullable [] times) {
        this.rows = rows;
        this.groups = groups;
        this.groupOfRow = groupOfRow;
        this.times = times;
    }

    /** Rows drawn independently of each other. */
    public static Sampling independent(int rows) {
        return new Sampling(rows, rows, null, null);
    }

    /** These rows in groups: those with equal {@code codes}, which count from 0 and may have gaps, belong together. */
    public Sampling withGroups(int[] codes) {
        requireLength(codes.length, "groups");
        int[] renumbered = new int[Arrays.stream(codes).max().orElse(-1) + 1];
        int[] dense = new int[rows];
        int count = 0;
        for (int row = 0; row < rows; row++) {
            if (codes[row] < 0) {
                throw new InputException("row " + (row + 1) + " has no group");
            }
            if (renumbered[codes[row]] == 0) {
                renumbered[codes[row]] = ++count;
            }
            dense[row] = renumbered[codes[row]] - 1;
        }
        return new Sampling(rows, count, dense, times);
    }

    /** These rows at the given times, in any unit and any order. */
    public Sampling withTimes(double[] times) {
        requireLength(times.length, "times");
        for (int row = 0; row < rows; row++) {
            if (!Double.isFinite(times[row])) {
                throw new InputException("row " + (row + 1) + " has no time");
            }
        }
        return new Sampling(rows, groups, groupOfRow, times.clone());
    }

    private void requireLength(int length, String what) {
        if (length != rows) {
            throw new InputException(length + " " + what + " were given for " + rows + " rows");
        }
    }

    public int rows() {
        return rows;
    }

    public boolean grouped() {
        return groupOfRow != null;
    }

    /** The number of groups. Where there are none, each row is its own. */
    public int groups() {
        return groups;
    }

    /** A row's group, from 0 to {@code groups() - 1}, numbered in order of first appearance. */
    public int group(int row) {
        return groupOfRow == null ? row : groupOfRow[row];
    }

    /** The rows of each group, ascending. */
    public int[][] members() {
        int[] sizes = new int[groups];
        for (int row = 0; row < rows; row++) {
            sizes[group(row)]++;
        }
        int[][] members = new int[groups][];
        Arrays.setAll(members, group -> new int[sizes[group]]);
        for (int row = rows - 1; row >= 0; row--) {
            members[group(row)][--sizes[group(row)]] = row;
        }
        return members;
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
        Sampling selected = independent(chosen.length);
        if (grouped()) {
            selected =
                    selected.withGroups(Arrays.stream(chosen).map(this::group).toArray());
        }
        return timed()
                ? selected.withTimes(
                        Arrays.stream(chosen).mapToDouble(this::time).toArray())
                : selected;
    }
}

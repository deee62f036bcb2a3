package dev.mercer.internal.trees;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import java.util.Arrays;
import java.util.List;

/**
 * The share of some trees in which two rows fall in the same leaf. Its feature map is finite: one indicator for each leaf.
 * A tree is oblivious (Kohavi 1994): it asks {@link #DEPTH} questions of every row, and the answers are the bits of the
 * leaf's number. Each asks whether an input is above a threshold. The inputs are the encoded columns, and then each tally's
 * values.
 *
 * @param inputs for each tree in turn, the input of each question
 */
@SuppressWarnings("ArrayRecordComponent")
public record Leaves(int columns, List<Tally> tallies, int[] inputs, double[] thresholds) implements Kernel {
    public static final int DEPTH = 6;
    public static final int PER_TREE = 1 << DEPTH;

    public Leaves {
        tallies = List.copyOf(tallies);
        long width = columns;
        boolean valid = inputs.length > 0 && inputs.length % DEPTH == 0 && inputs.length == thresholds.length;
        for (Tally tally : tallies) {
            valid &= tally.first() < columns && tally.second() < columns;
            width += tally.values().columns();
        }
        for (int input : inputs) {
            valid &= input >= 0 && input < width;
        }
        if (!valid) {
            throw new InputException("each tree needs " + DEPTH + " thresholds, on inputs that the rows have");
        }
    }

    public int trees() {
        return inputs.length / DEPTH;
    }

    /** An encoded row, followed by what the tallies say of it. */
    double[] widened(double[] row) {
        GramTiles.requireColumns(row.length, columns);
        int width = columns;
        for (Tally tally : tallies) {
            width += tally.values().columns();
        }
        double[] cells = Arrays.copyOf(row, width);
        int next = columns;
        for (Tally tally : tallies) {
            int count = tally.values().columns();
            System.arraycopy(tally.values().data(), tally.place(row) * count, cells, next, count);
            next += count;
        }
        return cells;
    }

    int leaf(int tree, double[] widened) {
        int leaf = 0;
        for (int level = 0; level < DEPTH; level++) {
            int question = tree * DEPTH + level;
            // The sign bit, since a branch would be guessed wrongly half of the time.
            leaf |= (int) (Double.doubleToRawLongBits(thresholds[question] - widened[inputs[question]] + 0.0) >>> 63)
                    << level;
        }
        return leaf;
    }

    /** A categorical column is here one code, and not its one-hot columns. */
    @Override
    public double value(double[] x, double[] y) {
        double[] left = widened(x);
        double[] right = widened(y);
        return (double) Indices.count(trees(), tree -> leaf(tree, left) == leaf(tree, right)) / trees();
    }

    @Override
    public String name() {
        return "shared leaves of " + trees() + " trees";
    }
}

package dev.mercer.internal.search.words;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.sampling.Splitter.Split;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The folds by which each training row's words are scored without its own target, its group's or any later row's.
 *
 * @param byText whether rows of equal text are in one fold too. They then have one score, whose differences cannot
 *     give their targets away
 */
record TextFolds(List<Split> folds, boolean byText) {
    private static final int FOLDS = 5;

    static TextFolds of(Sampling sampling, Partition texts, long seed) {
        Partition linked = linked(sampling, texts);
        int largest = IntStream.range(0, linked.count()).map(linked::size).max().orElse(0);
        // Common texts can chain nearly all the groups together, and leave nothing to learn from.
        boolean byText = !sampling.timed() && (!sampling.grouped() || 2 * largest <= sampling.rows());
        Sampling units = byText ? sampling.withGroups(linked.codes()) : sampling;
        return new TextFolds(Splitter.folds(units, FOLDS, Purpose.WORDS.random(seed, 0)), byText);
    }

    /** The groups, with those that share a text joined. */
    private static Partition linked(Sampling sampling, Partition texts) {
        int[] parents = Indices.range(0, sampling.groups());
        for (int row = 0; row < sampling.rows(); row++) {
            int own = root(parents, sampling.group(row));
            parents[own] = root(parents, sampling.group(texts.leader(row)));
        }
        int[] roots = new int[sampling.rows()];
        Arrays.setAll(roots, row -> root(parents, sampling.group(row)));
        return Partition.of(roots);
    }

    private static int root(int[] parents, int group) {
        int at = group;
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }

    /** The same folds as places in an ascending {@code sample} of the rows. */
    List<Split> within(int[] sample) {
        return folds.stream()
                .map(fold -> new Split(places(fold.kept(), sample), places(fold.heldOut(), sample)))
                .toList();
    }

    private static int[] places(int[] rows, int[] sample) {
        return Indices.where(sample.length, i -> Arrays.binarySearch(rows, sample[i]) >= 0);
    }
}

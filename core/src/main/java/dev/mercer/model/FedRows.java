package dev.mercer.model;

import dev.mercer.numeric.InputException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What a {@link Watch} has been fed, so that no evidence counts twice.
 *
 * @param recent the hashes of the latest rows, or groups, oldest first
 */
@SuppressWarnings("ArrayRecordComponent")
record FedRows(List<Batch> batches, long[] recent) {
    static final FedRows NONE = new FedRows(List.of(), new long[0]);

    /** Keeps the state file near 8 MB at most. Whole batches are remembered for ever. */
    private static final int MOST_RECENT = 1_000_000;

    /** A shorter batch may match the start of a later one by chance. */
    private static final int LEAST_PREFIX = 20;

    /** A batch, known by its size and its {@link RowHashes#fingerprint}. */
    record Batch(int rows, long fingerprint) {}

    /** The rows of a batch that count, and the record with that batch added. */
    @SuppressWarnings("ArrayRecordComponent")
    record Intake(int[] rows, FedRows fed) {}

    FedRows {
        batches = List.copyOf(batches);
    }

    /** Refuses a batch that brings nothing new. Sentences on rows left out are added to {@code notes}. */
    Intake admit(Evaluation batch, boolean grouped, boolean vouched, List<String> notes) {
        int rows = batch.table().rows();
        String source = batch.table().source();
        String overrule = " they are new and equal old ones only by chance, give --independent";
        int repeated = vouched ? 0 : repeatedPrefix(batch);
        if (repeated == rows) {
            throw new InputException("the rows of " + source
                    + " were already fed to this monitor, and would count twice; if" + overrule);
        }
        // Where rows can coincide by chance, leaving out the familiar ones would leave only the rare and hard ones.
        boolean telling = grouped || (!vouched && batch.twinsAreTelling());
        long[] known = telling ? LongStream.of(recent).sorted().toArray() : new long[0];
        int[] fresh =
                Scored.where(rows, row -> row >= repeated && Arrays.binarySearch(known, batch.groupHash(row)) < 0);
        int[] counted =
                IntStream.of(fresh).filter(row -> !telling || !batch.seen(row)).toArray();
        String whose = grouped ? "belong to groups that were" : "were";
        if (counted.length == 0) {
            throw new InputException("all the rows of " + source + " " + whose
                    + " already fed to this monitor or used to train the model; give new "
                    + (grouped ? "groups" : "rows, or if" + overrule));
        }
        if (counted.length < rows) {
            notes.add("Left out " + (rows - counted.length) + " of the " + Words.rows(rows) + " of " + source + ": "
                    + (rows - fresh.length) + " " + whose + " fed before, and " + (fresh.length - counted.length) + " "
                    + whose + " used to train the model.");
        }
        LongStream added = IntStream.of(counted).mapToLong(batch::groupHash);
        long[] all = LongStream.concat(LongStream.of(recent), grouped ? added.distinct() : added)
                .toArray();
        return new Intake(
                counted,
                new FedRows(
                        Stream.concat(batches.stream(), Stream.of(new Batch(rows, batch.fingerprint())))
                                .toList(),
                        Arrays.copyOfRange(all, Math.max(0, all.length - MOST_RECENT), all.length)));
    }

    /** How many rows at the start were an earlier batch: all of a repeat, or the old part of a log that has grown. */
    private int repeatedPrefix(Evaluation batch) {
        Set<Batch> earlier = new HashSet<>(batches);
        int rows = batch.table().rows();
        int longest = 0;
        long fingerprint = 0;
        for (int length = 1; length <= rows; length++) {
            fingerprint += batch.rowHash(length - 1);
            if ((length >= LEAST_PREFIX || length == rows) && earlier.contains(new Batch(length, fingerprint))) {
                longest = length;
            }
        }
        return longest;
    }
}

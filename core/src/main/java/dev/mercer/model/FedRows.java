package dev.mercer.model;

import dev.mercer.internal.dependence.Scenario;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Column;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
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

    /**
     * What counts of a batch, and the record with that batch added.
     *
     * @param plain if rows that repeat are independent
     * @param wary if they are copies
     */
    record Intake(Scenario plain, Scenario wary, FedRows fed) {}

    FedRows {
        batches = List.copyOf(batches);
    }

    /** Refuses a batch that brings nothing new. */
    Intake admit(Answered batch, FreshRows fresh, boolean vouched) {
        String source = batch.table().source();
        String overrule = " they are new and equal old ones only by chance, give --independent";
        int repeated = vouched ? 0 : repeatedPrefix(batch.rowHashes());
        if (repeated == batch.table().rows()) {
            throw new InputException("the rows of " + source
                    + " were already fed to this monitor, and would count twice; if" + overrule);
        }
        Optional<Column> groups = batch.design().groups(batch.table());
        List<long[]> names = groups.map(RowHashes::ofSpellings).orElse(List.of(batch.rowHashes()));
        // Where training rows repeat each other, leaving out the familiar ones would leave nothing to watch.
        boolean telling = groups.isPresent() || (!vouched && batch.known().telling());
        long[] known = telling ? LongStream.of(recent).sorted().toArray() : new long[0];
        IntPredicate unknown = row -> names.stream().allMatch(name -> Arrays.binarySearch(known, name[row]) < 0);
        Scenario wary = fresh.account()
                .wariest()
                .keeping(row -> row >= repeated && unknown.test(row) && !(telling && fresh.seen()[row]));
        Scenario plain = fresh.account()
                .scenarios()
                .get(0)
                .keeping(row -> row >= repeated && (groups.isEmpty() || unknown.test(row)));
        if (wary.rows().length == 0 && (telling || plain.rows().length == 0)) {
            throw new InputException("all the rows of " + source
                    + (groups.isPresent() ? " belong to groups that were" : " were")
                    + " already fed to this monitor or used to train the model; give new "
                    + (groups.isPresent() ? "groups" : "rows, or if" + overrule));
        }
        LongStream added = IntStream.of(plain.rows()).filter(unknown).mapToLong(row -> names.get(0)[row]);
        long[] all = LongStream.concat(LongStream.of(recent), added.distinct()).toArray();
        Batch whole = new Batch(batch.table().rows(), RowHashes.fingerprint(batch.rowHashes()));
        return new Intake(
                plain,
                wary,
                new FedRows(
                        Stream.concat(batches.stream(), Stream.of(whole)).toList(),
                        Arrays.copyOfRange(all, Math.max(0, all.length - MOST_RECENT), all.length)));
    }

    /** How many rows at the start were an earlier batch: all of a repeat, or the old part of a log that has grown. */
    private int repeatedPrefix(long[] hashes) {
        Set<Batch> earlier = new HashSet<>(batches);
        int longest = 0;
        long fingerprint = 0;
        for (int length = 1; length <= hashes.length; length++) {
            fingerprint += hashes[length - 1];
            if ((length >= LEAST_PREFIX || length == hashes.length)
                    && earlier.contains(new Batch(length, fingerprint))) {
                longest = length;
            }
        }
        return longest;
    }
}

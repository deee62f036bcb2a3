package dev.mercer.internal.store;

import dev.mercer.internal.dependence.RowHashes;
import dev.mercer.internal.dependence.Scenario;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.scoring.Answered;
import dev.mercer.internal.scoring.FreshRows;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Column;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What a monitor has been fed, so that no evidence counts twice.
 *
 * @param recent the hashes of the latest rows, or groups, oldest first
 */
@SuppressWarnings("ArrayRecordComponent")
public record FedRows(List<Batch> batches, long[] recent) {
    public static final FedRows NONE = new FedRows(List.of(), new long[0]);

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
    public record Intake(Scenario plain, Scenario wary, FedRows fed) {}

    public FedRows {
        batches = List.copyOf(batches);
    }

    /** Refuses a batch that brings nothing new. Rows that are not {@code labelled} may all be familiar by chance. */
    public Intake admit(Answered batch, FreshRows fresh, boolean labelled, boolean vouched) {
        String source = batch.table().source();
        Note overrule = Note.of("if they are new and equal old ones only by chance, give %s", Setting.INDEPENDENT);
        int repeated = vouched ? 0 : repeatedPrefix(batch.rowHashes());
        if (repeated == batch.table().rows()) {
            throw InputException.of(
                    "the rows of %s were already fed to this monitor, and would count twice; %s", source, overrule);
        }
        Optional<Column> groups = batch.design().groups(batch.table());
        List<long[]> names = groups.map(RowHashes::ofSpellings).orElse(List.of(batch.rowHashes()));
        // Where training rows repeat each other, leaving out the familiar ones would leave nothing to watch.
        boolean identifying = groups.isPresent() || (!vouched && batch.known().identifying());
        long[] known = identifying ? LongStream.of(recent).sorted().toArray() : new long[0];
        boolean[] met = new boolean[batch.table().rows()];
        for (long[] name : names) {
            for (int row = 0; row < met.length; row++) {
                met[row] |= Arrays.binarySearch(known, name[row]) >= 0;
            }
        }
        IntPredicate unknown = row -> !met[row];
        IntPredicate unfamiliar = row -> unknown.test(row) && !(identifying && fresh.seen()[row]);
        Scenario wary = fresh.account().mostDependent().keeping(row -> row >= repeated && unfamiliar.test(row));
        Scenario every = fresh.account().scenarios().get(0);
        Scenario plain = every.keeping(row -> row >= repeated && (groups.isEmpty() || unknown.test(row)));
        if (wary.rows().length == 0 && ((identifying && labelled) || plain.rows().length == 0)) {
            throw InputException.of(
                    "all the rows of %s %s already fed to this monitor or used to train the model; give new %s",
                    source,
                    groups.isPresent() ? "belong to groups that were" : "were",
                    groups.isPresent() ? "groups" : Note.of("rows, or %s", overrule));
        }
        long[] added = IntStream.of(plain.rows())
                .filter(unknown)
                .mapToLong(row -> names.get(0)[row])
                .toArray();
        Partition equal = Partition.of(added);
        LongStream distinct = IntStream.range(0, equal.count()).mapToLong(part -> added[equal.first(part)]);
        long[] all = LongStream.concat(LongStream.of(recent), distinct).toArray();
        Batch whole = new Batch(batch.table().rows(), RowHashes.fingerprint(batch.rowHashes()));
        List<Batch> more = Stream.concat(batches.stream(), Stream.of(whole)).toList();
        long[] latest = Arrays.copyOfRange(all, Math.max(0, all.length - MOST_RECENT), all.length);
        return new Intake(plain, wary, new FedRows(more, latest));
    }

    /** How many rows at the start were an earlier batch: all of a repeat, or the old part of a log that has grown. */
    private int repeatedPrefix(long[] hashes) {
        long[] fingerprints = new long[hashes.length + 1];
        for (int row = 0; row < hashes.length; row++) {
            fingerprints[row + 1] = fingerprints[row] + hashes[row];
        }
        int longest = 0;
        for (Batch earlier : batches) {
            int length = earlier.rows();
            boolean counts = length == hashes.length || (length >= LEAST_PREFIX && length < hashes.length);
            if (counts && fingerprints[length] == earlier.fingerprint()) {
                longest = Math.max(longest, length);
            }
        }
        return longest;
    }
}

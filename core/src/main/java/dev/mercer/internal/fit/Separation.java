package dev.mercer.internal.fit;

import dev.mercer.internal.dependence.Account;
import dev.mercer.internal.dependence.Beyond;
import dev.mercer.internal.dependence.Design;
import dev.mercer.internal.dependence.RecordSplit;
import dev.mercer.internal.dependence.Records;
import dev.mercer.internal.dependence.Series;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Splitter.Split;
import dev.mercer.internal.sampling.Units;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A table's rows, parted into those that train and those that judge, with what was found of their dependence.
 *
 * @param account how the held-out rows may certify, by their places among those; empty if there are none
 * @param whole the held-out rows that stand for their records, and not just for themselves
 * @param copies for each row of the table, whether it may be a copy of a training row
 */
@SuppressWarnings("ArrayRecordComponent")
public record Separation(
        UsableRows rows,
        Split split,
        Optional<Account> account,
        int[] whole,
        boolean[] copies,
        Optional<Series> series) {

    /** Sentences on what was found are added to {@code notes}. */
    public static Separation of(FitSettings settings, UsableRows given, Beyond beyond, List<Note> notes) {
        Optional<Series> series = given.design().settled() || given.design().timed()
                ? Optional.empty()
                : Series.find(given.observations());
        UsableRows rows =
                series.map(found -> asSeries(settings, given, found, notes)).orElse(given);
        Inheritance inheritance = Inheritance.of(settings, rows, notes);
        Split blind = Division.split(settings, rows.sampling(), inheritance.barred());
        rows = rows.withoutCounters(settings, blind.kept(), notes);

        int count = rows.table().rows();
        Workers workers = settings.workers();
        Records records =
                rows.design().settled() ? Records.apart(count) : Records.of(rows.observations(), beyond, workers);
        rows = rows.withUnitColumn(records, workers);
        Units units = rows.sampling().units();
        double share = (double) blind.heldOut().length / inheritance.free();
        RecordSplit drawn = rows.design().timed() || units.grouped() || blind.heldOut().length == 0
                ? RecordSplit.blind(rows.observations(), records, beyond, blind, units, workers)
                : RecordSplit.of(
                        rows.observations(),
                        records,
                        beyond,
                        blind,
                        share,
                        inheritance.seen(),
                        settings.seed(),
                        workers);
        if (settings.guarantee().holdout().isEmpty()
                && Account.of(drawn.scenarios()).onlyInDoubt()) {
            // So few records can certify nothing, and their copies would make the blind rows look easy.
            blind = new Split(Indices.range(0, count), new int[0]);
            drawn = RecordSplit.blind(rows.observations(), records, beyond, blind, units, workers);
        }

        int[] originals = Indices.range(0, count);
        boolean[] copies = new boolean[count];
        int[] rest = blind.kept();
        int[] amongRest = drawn.training().originals();
        for (int i = 0; i < rest.length; i++) {
            originals[rest[i]] = rest[amongRest[i]];
            copies[rest[i]] = drawn.training().mayBeCopy(i);
        }
        if (drawn.training().copyShare() > Design.MOSTLY_COPIES) {
            rows = rows.with(rows.design().asCopies(), rows.sampling().withGroups(originals));
        }
        int[] heldOut = drawn.split().heldOut();
        int[] whole = Indices.filter(heldOut, row -> Arrays.binarySearch(rest, row) >= 0);
        return new Separation(rows, drawn.split(), account(rows, drawn), whole, copies, series);
    }

    /** The rows that will certify the model. Nothing that shapes the model may read them. */
    public Table heldOut(FitSettings settings) {
        return settings.guarantee().test().orElseGet(() -> rows.table().select(split.heldOut()));
    }

    private static Optional<Account> account(UsableRows rows, RecordSplit drawn) {
        int[] heldOut = drawn.split().heldOut();
        if (heldOut.length == 0) {
            return Optional.empty();
        }
        Account account = Account.of(drawn.scenarios().stream()
                        .map(each -> each.among(heldOut))
                        .toList())
                .about(rows.design().unit());
        return Optional.of(rows.design().timed() ? account.obstructed(Account.IN_TIME_ORDER) : account);
    }

    private static UsableRows asSeries(FitSettings settings, UsableRows rows, Series series, List<Note> notes) {
        boolean holdsOut =
                Division.heldOutGroups(settings, rows.sampling(), rows.table().rows()) > 0;
        Note consequence = holdsOut
                ? Note.of(
                        "So the latest rows measure the model, and every figure is an estimate; %s may forecast better.",
                        Setting.TIME)
                : settings.guarantee().test().isPresent()
                        ? Note.of("So every figure is an estimate.")
                        : Note.of(
                                "The estimates are for filling gaps: forecasts will be worse, and %s measures those.",
                                Setting.TIME);
        notes.add(Note.of(
                "%s %s If the rows are independent, give %s.", series.sentence(), consequence, Setting.INDEPENDENT));
        return rows.asSeries(series, holdsOut);
    }
}

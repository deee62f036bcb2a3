package dev.mercer.model;

import dev.mercer.internal.dependence.Account;
import dev.mercer.internal.dependence.Beyond;
import dev.mercer.internal.dependence.Parting;
import dev.mercer.internal.dependence.Records;
import dev.mercer.internal.dependence.Series;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Splitter.Split;
import dev.mercer.internal.sampling.Units;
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
record Separation(
        Rows rows, Split split, Optional<Account> account, int[] whole, boolean[] copies, Optional<Series> series) {

    /** Where more rows than this may be copies, their twins would fool the search: half, less those that are held out. */
    static final double MOST_ROWS = 0.45;

    /** Sentences on what was found are added to {@code notes}. */
    static Separation of(Settings settings, Rows given, Beyond beyond, List<String> notes) {
        Optional<Series> series = given.design().settled() || given.design().timed()
                ? Optional.empty()
                : Series.find(given.observations());
        Rows rows = series.map(found -> asSeries(settings, given, found, notes)).orElse(given);
        Inheritance inheritance = Inheritance.of(settings, rows, notes);
        Split blind = Division.split(settings, rows.sampling(), inheritance.barred());
        rows = rows.withoutCounters(settings, blind.kept(), notes);

        int count = rows.table().rows();
        Records records = rows.design().settled() ? Records.apart(count) : Records.of(rows.observations(), beyond);
        rows = rows.withUnitColumn(records);
        Units units = Scored.unitsOf(rows.sampling());
        Parting parting = rows.design().timed() || units.grouped() || blind.heldOut().length == 0
                ? Parting.blind(rows.observations(), records, beyond, blind, units)
                : Parting.of(
                        rows.observations(),
                        records,
                        beyond,
                        blind,
                        (double) blind.heldOut().length / inheritance.free(),
                        inheritance.seen(),
                        settings.seed);
        if (settings.holdout.isEmpty() && Account.of(parting.scenarios()).onlyInDoubt()) {
            // So few records can certify nothing, and their copies would make the blind rows look easy.
            blind = new Split(Indices.range(0, count), new int[0]);
            parting = Parting.blind(rows.observations(), records, beyond, blind, units);
        }

        int[] originals = Indices.range(0, count);
        boolean[] copies = new boolean[count];
        int[] rest = blind.kept();
        int[] amongRest = parting.training().originals();
        for (int i = 0; i < rest.length; i++) {
            originals[rest[i]] = rest[amongRest[i]];
            copies[rest[i]] = parting.training().mayBeCopy(i);
        }
        if (parting.training().copyShare() > MOST_ROWS) {
            rows = rows.with(rows.design().asCopies()).inGroups(originals);
        }
        int[] heldOut = parting.split().heldOut();
        int[] whole = Indices.filter(heldOut, row -> Arrays.binarySearch(rest, row) >= 0);
        return new Separation(rows, parting.split(), account(rows, parting), whole, copies, series);
    }

    private static Optional<Account> account(Rows rows, Parting parting) {
        int[] heldOut = parting.split().heldOut();
        if (heldOut.length == 0) {
            return Optional.empty();
        }
        Account account = Account.of(parting.scenarios().stream()
                        .map(each -> each.among(heldOut))
                        .toList())
                .about(rows.design().unit());
        return Optional.of(rows.design().timed() ? account.obstructed(Account.IN_TIME_ORDER) : account);
    }

    private static Rows asSeries(Settings settings, Rows rows, Series series, List<String> notes) {
        boolean holdsOut =
                Division.heldOutGroups(settings, rows.sampling(), rows.table().rows()) > 0;
        String consequence = holdsOut
                ? " So the latest rows are held out, and every figure is an estimate; --holdout 0 trains on them too."
                : settings.test.isPresent()
                        ? " So every figure is an estimate."
                        : " The estimates are for filling gaps: forecasts will be worse, and --time measures those.";
        notes.add(series.sentence() + consequence + " If the rows are independent, give --independent.");
        return rows.asSeries(series, holdsOut);
    }
}

package dev.mercer.internal.scoring;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.dependence.Account;
import dev.mercer.internal.dependence.Beyond;
import dev.mercer.internal.dependence.Observations;
import dev.mercer.internal.dependence.Overlap;
import dev.mercer.internal.dependence.Records;
import dev.mercer.internal.dependence.RowHashes;
import dev.mercer.internal.dependence.Series;
import dev.mercer.internal.dependence.UnitColumn;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Units;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Labelled rows that came after the fit, as evidence on one model or on two.
 *
 * @param seen the rows that equal a training row, or whose group trained
 * @param notes what was guessed about the rows, and how to overrule it
 */
@SuppressWarnings("ArrayRecordComponent")
public record FreshRows(Account account, boolean[] seen, List<Note> notes) {
    /**
     * Gives the account of the rows that these models answered.
     *
     * @param features the columns in which copies are looked for
     * @param vouched whether the user says that the rows are new and independent
     */
    public static FreshRows of(List<Answered> sides, List<String> features, boolean vouched, Workers workers) {
        Answered first = sides.get(0);
        Observations rows = first.observations(features);
        Optional<Column> group = first.design().groups(rows.table());
        Overlap overlap = Overlap.none(rows.rows());
        boolean trusted = true;
        boolean timed = false;
        for (Answered side : sides) {
            // Where rows are coarse, nearly every new group has one that matches.
            boolean excused = vouched || (group.isPresent() && !side.known().identifying());
            overlap = overlap.or(excused ? side.overlap().vouchedFor() : side.overlap());
            trusted &= vouched || side.design().independent();
            timed |= side.design().time().isPresent() || (side.design().series() && !vouched);
        }
        List<Note> notes = new ArrayList<>();
        Account account;
        boolean[] seen = overlap.seen();
        if (group.isPresent()) {
            Partition groups = RowHashes.groups(group.get());
            boolean[] named = named(sides, group.get());
            account = Account.ofGroups(Units.ofGroups(groups), named, overlap);
            seen = groups.spread(overlap.or(new Overlap(named, false)).seen());
        } else {
            boolean apart = trusted
                    || (sides.size() == 1 && first.reused() && !first.design().copies());
            boolean fine = sides.stream().anyMatch(side -> side.known().hardlyRepeat());
            Records records = apart
                    ? Records.apart(rows.rows())
                    : fine ? Records.ofFine(rows, workers) : Records.of(rows, Beyond.NOTHING, workers);
            account = Account.ofRows(records, overlap);
            if (!trusted && sides.stream().anyMatch(Answered::mayBeNearCopies)) {
                account = account.besideNearCopies();
            }
            Optional<Series> series = trusted || timed ? Optional.empty() : Series.find(rows);
            series.ifPresent(found ->
                    notes.add(Note.of("%s If they are independent, give %s.", found.sentence(), Setting.INDEPENDENT)));
            timed |= series.isPresent();
            account = trusted || timed ? account : withUnits(account, sides, rows, records, workers);
            if (account.otherUnits()) {
                notes.add(Note.of(
                        "Most rows have a new " + Names.quoted(account.unit().orElseThrow()) + ", and the fit's own"
                                + " figures were about known ones."));
            }
        }
        return new FreshRows(timed ? account.obstructed(Account.IN_TIME_ORDER) : account, seen, notes);
    }

    private static Account withUnits(
            Account account, List<Answered> sides, Observations rows, Records records, Workers workers) {
        Optional<String> trained =
                sides.stream().flatMap(side -> side.design().unit().stream()).findFirst();
        Optional<Column> column =
                trained.flatMap(rows.table()::findOrSpare).or(() -> UnitColumn.find(rows, records, workers));
        if (column.isEmpty() || (sides.size() == 1 && sides.get(0).reused())) {
            return account.about(trained);
        }
        String name = column.get().name();
        boolean allKnowTheirs = sides.stream().allMatch(side -> side.knowsUnits(name));
        Units units = Units.ofGroups(RowHashes.groups(column.get()));
        return account.withUnits(name, units, named(sides, column.get()), allKnowTheirs);
    }

    /** The rows whose group any of the models trained on. */
    private static boolean[] named(List<Answered> sides, Column groups) {
        Overlap named = Overlap.none(groups.rows());
        for (Answered side : sides) {
            named = side.reused() ? named : named.or(new Overlap(side.known().named(groups), false));
        }
        return named.seen();
    }

    public int rowsSeen() {
        return Indices.count(seen.length, row -> seen[row]);
    }

    /** A sentence on the rows that are {@link #seen}, if there are any. */
    public List<Note> onSeenRows(String source) {
        int left = seen.length - account.scenarios().get(0).rows().length;
        String known = account.scenarios().get(0).units().grouped() ? "rows, or groups," : "rows";
        String rows = " of the " + Words.rows(seen.length) + " of " + source;
        if (left > 0) {
            return List.of(Note.of(
                    "Left out %s%s: they match %s that shaped the model, such as its training rows. So the figures are only"
                            + " about rows that differ from all of those.",
                    left, rows, known));
        }
        String holds = account.obstacle().isEmpty() ? " The bound holds whether or not they are those rows." : "";
        Note note = Note.of(
                "%s%s match %s that shaped the model, such as its training rows.%s If they are new and equal old"
                        + " ones only by chance, give %s.",
                rowsSeen(), rows, known, holds, Setting.INDEPENDENT);
        return rowsSeen() == 0 ? List.of() : List.of(note);
    }
}

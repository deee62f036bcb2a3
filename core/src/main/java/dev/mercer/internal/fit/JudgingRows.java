package dev.mercer.internal.fit;

import dev.mercer.internal.dependence.Account;
import dev.mercer.internal.dependence.Design;
import dev.mercer.internal.dependence.KnownRows;
import dev.mercer.internal.dependence.RowHashes;
import dev.mercer.internal.dependence.Scenario;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Units;
import dev.mercer.internal.scoring.Answered;
import dev.mercer.internal.scoring.FreshRows;
import dev.mercer.internal.scoring.Readings;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.uncertainty.Thresholds;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A draft's answers on the best rows that there are to judge it by: the user's test rows, the held-out rows, or else
 * training rows that were each predicted without their own help.
 *
 * @param hashes those of the table's rows, if they were held out
 * @param seen how many of the rows match those that shaped the model
 */
@SuppressWarnings("ArrayRecordComponent")
public record JudgingRows(Table table, Readings readings, long[] hashes, int heldOutRows, int seen) {
    /** It adds to {@code notes}. */
    public static JudgingRows gather(
            FitSettings settings, Separation separation, Draft draft, KnownRows known, List<Note> notes) {
        boolean own = settings.guarantee().test().isPresent();
        if (!own && separation.account().isEmpty()) {
            return ofTrainingRows(settings, separation, draft, notes);
        }
        Table heldOut = separation.heldOut(settings);
        Design design = separation.rows().design();
        Answered answered =
                Answered.of(heldOut, draft.pipeline(), design, own ? known : KnownRows.NONE, settings.workers());
        JudgingRows judging = own
                ? ofTestRows(answered, draft, settings, notes)
                : ofHeldOutRows(answered, separation.account().get(), notes);
        if (settings.like().filter(old -> judging.certified(old.known())).isPresent()) {
            notes.add(Note.of(
                    "The same rows certified the old model. If its result led to this fit, certify on fresh rows."));
        }
        return judging;
    }

    private static JudgingRows ofHeldOutRows(Answered answered, Account account, List<Note> notes) {
        int blind = account.scenarios().get(0).rows().length;
        int all = answered.table().rows();
        if (blind < all) {
            notes.add(Note.of(
                    "Some rows repeat, so besides %s rows at random, %s were held out as whole records. The figures are"
                            + " from the sample that gives the larger bound.",
                    blind, all - blind));
        }
        return new JudgingRows(
                answered.table(), new Readings(answered.scored(), account), answered.rowHashes(), all, 0);
    }

    private static JudgingRows ofTestRows(Answered answered, Draft draft, FitSettings settings, List<Note> notes) {
        FreshRows fresh = FreshRows.of(
                List.of(answered),
                draft.pipeline().inputNames(),
                settings.data().independent(),
                settings.workers());
        notes.addAll(answered.notes());
        notes.addAll(fresh.notes());
        notes.addAll(fresh.onSeenRows(answered.table().source()));
        int counted = fresh.account().scenarios().get(0).rows().length;
        Readings readings = new Readings(answered.scored(), fresh.account());
        return new JudgingRows(answered.table(), readings, answered.rowHashes(), counted, fresh.rowsSeen());
    }

    private static JudgingRows ofTrainingRows(
            FitSettings settings, Separation separation, Draft draft, List<Note> notes) {
        UsableRows rows = separation.rows();
        String reason = "no rows were held out";
        if (settings.guarantee().holdout().isEmpty() && !rows.sampling().timed()) {
            reason = "too few rows could be held out";
            String units =
                    rows.design().copies() ? "different rows" : rows.sampling().grouped() ? "groups" : "rows";
            notes.add(Note.of(
                    "All rows train, since too few could be held out to certify anything. A guarantee with intervals"
                            + " takes %s held-out %s, so about %s %s in all.",
                    Thresholds.guaranteeNeeds(draft.yardstick()), units, Division.rowsToCertify(settings), units));
        }
        int[] places = draft.outOfSampleRows();
        Units units = draft.outOfSample().units();
        List<Scenario> scenarios = new ArrayList<>(Account.plain(units).scenarios());
        if (rows.design().copies()) {
            notes.add(Note.of(
                    "Most rows repeat another, so the figures are about rows unlike any in training; if the repeats"
                            + " are separate observations, give %s.",
                    Setting.INDEPENDENT));
        } else {
            // A row's twins may have helped to predict it.
            int[] alone = Indices.where(places.length, i -> !separation.copies()[places[i]]);
            scenarios.add(Scenario.of(Scenario.Kind.RECORDS, alone, units));
        }
        Account account = Account.of(scenarios).about(rows.design().unit()).obstructed(reason);
        return new JudgingRows(
                rows.table().select(places), new Readings(draft.outOfSample(), account), new long[0], 0, 0);
    }

    /** A model remembers only the sample that gave its bound, which may be any of these. */
    private boolean certified(KnownRows old) {
        return readings.scenarios().stream().anyMatch(scenario -> fingerprint(scenario.rows()) == old.heldOut());
    }

    /** One number for some of the held-out rows. */
    public long fingerprint(int[] rows) {
        return RowHashes.fingerprint(
                Arrays.stream(rows).mapToLong(row -> hashes[row]).toArray());
    }

    /** Whether these rows were held out and found fair, so that they may later be passed without a second look. */
    public boolean fair(Design design) {
        return heldOutRows > 0 && (readings.account().obstacle().isEmpty() || (design.timed() && seen == 0));
    }
}

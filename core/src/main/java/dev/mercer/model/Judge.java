package dev.mercer.model;

import dev.mercer.certificate.Certificate;
import dev.mercer.internal.dependence.Account;
import dev.mercer.internal.dependence.Scenario;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Units;
import dev.mercer.table.Column;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/** The last step of a fit: sets a draft's thresholds and gives its certificate, from the best rows that there are. */
final class Judge {
    private final Settings settings;
    private final Rows rows;
    private final Training.Draft draft;
    private final int[] training;
    private final List<String> notes;

    /**
     * The finished pipeline, and what the judging rows said of it.
     *
     * @param certifying the held-out rows from which the certificate's figures come
     */
    record Verdict(
            Pipeline pipeline,
            Assessment assessment,
            Diagnostics diagnostics,
            int heldOutRows,
            Table certifying,
            long fingerprint) {

        /** The same figures, under a certificate that rests on another argument. */
        Verdict certifiedBy(Certificate certificate) {
            return new Verdict(
                    pipeline, assessment.with(certificate), diagnostics, heldOutRows, certifying, fingerprint);
        }
    }

    /** {@code training} are the places of the training rows. It adds to {@code notes}. */
    Judge(Settings settings, Rows rows, Training.Draft draft, int[] training, List<String> notes) {
        this.settings = settings;
        this.rows = rows;
        this.draft = draft;
        this.training = training;
        this.notes = notes;
    }

    Verdict onHeldOutRows(Table heldOut, Account account) {
        Answered answered = answer(heldOut, KnownRows.NONE);
        noteReuse(RowHashes.fingerprint(answered.rowHashes()));
        int blind = account.scenarios().get(0).rows().length;
        if (blind < heldOut.rows()) {
            notes.add("Some rows repeat, so besides " + blind + " rows at random, " + (heldOut.rows() - blind)
                    + " were held out as whole records. The figures are from the sample that gives the larger bound.");
        }
        return verdict(heldOut, new Readings(answered.scored(), account), answered.rowHashes(), heldOut.rows(), 0);
    }

    Verdict onTestRows(Table test, KnownRows known) {
        Answered answered = answer(test, known);
        FreshRows fresh = FreshRows.of(List.of(answered), draft.pipeline().inputNames(), settings.independent);
        notes.addAll(answered.notes());
        notes.addAll(fresh.notes());
        notes.addAll(fresh.onSeenRows(test.source()));
        noteReuse(RowHashes.fingerprint(answered.rowHashes()));
        return verdict(
                answered.table(),
                new Readings(answered.scored(), fresh.account()),
                answered.rowHashes(),
                fresh.account().scenarios().get(0).rows().length,
                fresh.rowsSeen());
    }

    private Answered answer(Table labelled, KnownRows known) {
        return Answered.of(labelled, draft.pipeline(), rows.design(), known, settings.resources.workers());
    }

    /** {@code mayBeCopy} tells the table's rows whose twins may have helped to predict them. */
    Verdict onTrainingRows(IntPredicate mayBeCopy) {
        String reason = "no rows were held out";
        if (settings.holdout.isEmpty()) {
            reason = "too few rows could be held out";
            String units =
                    rows.design().copies() ? " different rows" : rows.sampling().grouped() ? " groups" : " rows";
            notes.add("All rows train, since too few could be held out to certify anything. A guarantee with intervals"
                    + " takes " + Thresholds.guaranteeNeeds(draft.yardstick()) + " held-out" + units + ", so about "
                    + Division.rowsToCertify(settings) + units + " in all.");
        }
        int[] places = draft.outOfSampleRows();
        Units units = draft.outOfSample().units();
        List<Scenario> scenarios = new ArrayList<>(Account.plain(units).scenarios());
        if (rows.design().copies()) {
            notes.add("Most rows repeat another, so the figures are about rows unlike any in training; if the repeats"
                    + " are separate observations, give --independent.");
        } else {
            int[] alone = Indices.where(places.length, i -> !mayBeCopy.test(places[i]));
            scenarios.add(Scenario.of(Scenario.Kind.RECORDS, alone, units));
        }
        Account account = Account.of(scenarios).about(rows.design().unit()).obstructed(reason);
        return verdict(rows.table().select(places), new Readings(draft.outOfSample(), account), new long[0], 0, 0);
    }

    private void noteReuse(long fingerprint) {
        if (settings.like.isPresent()
                && settings.like.get().contents().knownRows().heldOut() == fingerprint) {
            notes.add("The same rows certified the old model. If its result led to this fit, certify on fresh rows.");
        }
    }

    /** {@code hashes} are those of the table's rows, if they were held out. */
    private Verdict verdict(Table table, Readings readings, long[] hashes, int heldOutRows, int seen) {
        Yardstick yardstick = draft.yardstick();
        List<Scored> samples = readings.each();
        boolean guarantee = readings.account().obstacle().isEmpty();
        Thresholds thresholds = Thresholds.set(samples, yardstick, guarantee, settings.seed);
        if (guarantee && !thresholds.reached() && settings.holdout.isEmpty() && settings.test.isEmpty()) {
            // The default hold-out was our choice, and should not cost the user every interval.
            Thresholds estimated = Thresholds.set(samples, yardstick, false, settings.seed);
            if (!estimated.reached()) {
                estimated = Thresholds.set(List.of(draft.outOfSample()), yardstick, false, settings.seed);
            }
            Scored smallest = Collections.min(
                    samples, Comparator.comparingInt(sample -> sample.units().count()));
            if (estimated.reached() && smallest.units().count() < Thresholds.guaranteeNeeds(yardstick)) {
                notes.add(Thresholds.shortfall(smallest, yardstick, true) + ", so the coverage is an estimate.");
                thresholds = estimated;
                guarantee = false;
            }
        }
        notes.addAll(thresholds.notes());
        boolean covers = guarantee && thresholds.reached();
        Readings.Weakest weakest = readings.with(thresholds.uncertainty())
                .assess(yardstick, scored -> yardstick.claim(scored, covers), seen, notes);
        Table judged = table.select(weakest.rows());
        // Only rows that were found fair may later be passed without a second look.
        boolean fair = readings.account().obstacle().isEmpty() || (rows.design().timed() && seen == 0);
        long fingerprint = heldOutRows == 0 || !fair
                ? 0
                : RowHashes.fingerprint(Arrays.stream(weakest.rows())
                        .mapToLong(row -> hashes[row])
                        .toArray());
        return new Verdict(
                draft.pipeline().with(thresholds.uncertainty()),
                withNewUnits(weakest.assessment(), readings.account()),
                diagnostics(weakest.scored(), judged),
                heldOutRows,
                heldOutRows == 0 ? table.select(new int[0]) : judged,
                fingerprint);
    }

    /** Adds an estimate for new units, if the rows may have units and gave no figure for new ones. */
    private Assessment withNewUnits(Assessment assessment, Account account) {
        if (rows.design().unit().isEmpty() || account.wariest().kind() == Scenario.Kind.UNITS) {
            return assessment;
        }
        return rows.units()
                .flatMap(unit -> NewUnits.estimate(settings, rows, training, unit))
                .map(assessment::with)
                .orElse(assessment);
    }

    private Diagnostics diagnostics(Scored scored, Table table) {
        if (scored.answers().classes()) {
            return Diagnostics.Confusion.of(scored);
        }
        List<Field> inputs = draft.pipeline().encoder().inputs();
        Optional<Column> only = inputs.size() == 1 ? table.find(inputs.get(0).name()) : Optional.empty();
        return Diagnostics.Scatter.of(scored, only, settings.seed);
    }
}

package dev.mercer.model;

import dev.mercer.certificate.Certificate;
import dev.mercer.table.Column;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import java.util.List;
import java.util.Optional;

/** The last step of a fit: sets a draft's thresholds and gives its certificate, from the best rows that there are. */
final class Judge {
    private final Settings settings;
    private final Rows rows;
    private final Training.Draft draft;
    private final List<String> notes;

    /** The finished pipeline, and what the judging rows said of it. */
    record Verdict(
            Pipeline pipeline, Assessment assessment, Diagnostics diagnostics, int heldOutRows, long fingerprint) {
        /** The same figures, under a certificate that rests on another argument. */
        Verdict certifiedBy(Certificate certificate) {
            Assessment other = new Assessment(
                    certificate,
                    assessment.rows(),
                    assessment.error(),
                    assessment.baseline(),
                    assessment.coverage(),
                    assessment.classes(),
                    assessment.rowsSeenInTraining(),
                    assessment.notes());
            return new Verdict(pipeline, other, diagnostics, heldOutRows, fingerprint);
        }
    }

    /** Judging rows, and what stands between them and a guarantee. */
    private record Evidence(Table table, Scored scored, Optional<String> obstacle, int seen) {}

    /** It adds to {@code notes}. */
    Judge(Settings settings, Rows rows, Training.Draft draft, List<String> notes) {
        this.settings = settings;
        this.rows = rows;
        this.draft = draft;
        this.notes = notes;
    }

    Verdict onHeldOutRows(int[] heldOut, RowSketch training) {
        Table table = rows.table().select(heldOut);
        Target target = draft.pipeline().target();
        Predictions predictions = draft.pipeline().predict(table, settings.resources.workers());
        double[] actual = target.values(table);
        long[] hashes = RowHashes.of(predictions.points(), target, actual, table.column(rows.target()));
        noteTwins(training.countAmong(hashes), heldOut.length);
        Scored scored =
                new Scored(predictions.answers(), actual, rows.sampling().select(heldOut));
        Optional<String> obstacle = timeObstacle(rows.design().timed());
        noteReuse(RowHashes.fingerprint(hashes));
        return verdict(new Evidence(table, scored, obstacle, 0), heldOut.length, RowHashes.fingerprint(hashes));
    }

    Verdict onTestRows(Table test, KnownRows known, Twins twins) {
        Evaluation evaluation = new Evaluation(
                test,
                draft.pipeline(),
                rows.design(),
                known,
                draft.yardstick(),
                settings.independent,
                settings.resources.workers());
        notes.addAll(evaluation.notes());
        noteReuse(evaluation.fingerprint());
        int count = evaluation.table().rows();
        if (!evaluation.all().units().grouped()
                && settings.like.isEmpty()
                && twins.explain(evaluation.rowsSeen(), count)) {
            // A split of our own would have had as many twins.
            noteTwins(evaluation.rowsSeen(), count);
            Evidence evidence = new Evidence(evaluation.table(), evaluation.all(), timeObstacle(evaluation.timed()), 0);
            return verdict(evidence, count, evaluation.fingerprint());
        }
        Scored scored = evaluation.fair(notes);
        Table table = evaluation.table().select(evaluation.fairRows());
        // Only a file whose every row was fair may later be passed without a second look.
        long fingerprint = evaluation.rowsSeen() == 0 ? evaluation.fingerprint() : 0;
        return verdict(
                new Evidence(table, scored, evaluation.fairObstacle(), evaluation.rowsSeen()),
                scored.rows(),
                fingerprint);
    }

    Verdict onTrainingRows() {
        String reason = "no rows were held out";
        if (settings.holdout.isEmpty()) {
            reason = "too few rows could be held out";
            String units = rows.sampling().grouped() ? " groups" : " rows";
            notes.add("All rows train, since too few could be held out to certify anything. A guarantee with intervals"
                    + " takes " + Thresholds.guaranteeNeeds(draft.yardstick()) + " held-out" + units + ", so about "
                    + Division.rowsToCertify(settings) + units + " in all.");
        }
        Table table = rows.table().select(draft.outOfSampleRows());
        return verdict(new Evidence(table, draft.outOfSample(), Optional.of(reason), 0), 0, 0);
    }

    private static Optional<String> timeObstacle(boolean timed) {
        return timed ? Optional.of(Design.IN_TIME_ORDER) : Optional.empty();
    }

    private void noteTwins(int twins, int heldOut) {
        if (twins > 0 && !settings.independent) {
            notes.add(twins + " of the " + heldOut + " held-out rows " + (twins == 1 ? "has" : "have")
                    + " an exact twin in training. That is fair if new rows repeat old ones as often; if they are copies,"
                    + " remove them.");
        }
    }

    private void noteReuse(long fingerprint) {
        if (settings.like.isPresent()
                && settings.like.get().contents().knownRows().heldOut() == fingerprint) {
            notes.add("The same rows certified the old model. If its result led to this fit, certify on fresh rows.");
        }
    }

    private Verdict verdict(Evidence evidence, int heldOutRows, long fingerprint) {
        Yardstick yardstick = draft.yardstick();
        boolean guarantee = evidence.obstacle.isEmpty();
        Thresholds thresholds = Thresholds.set(evidence.scored, yardstick, guarantee, settings.seed);
        if (guarantee && !thresholds.reached() && settings.holdout.isEmpty() && settings.test.isEmpty()) {
            // The default hold-out was our choice, and should not cost the user every interval.
            Thresholds estimated = Thresholds.set(evidence.scored, yardstick, false, settings.seed);
            if (!estimated.reached()) {
                estimated = Thresholds.set(draft.outOfSample(), yardstick, false, settings.seed);
            }
            if (estimated.reached() && evidence.scored.units().count() < Thresholds.guaranteeNeeds(yardstick)) {
                notes.add(Thresholds.shortfall(evidence.scored, yardstick, true) + ", so the coverage is an estimate.");
                thresholds = estimated;
                guarantee = false;
            }
        }
        notes.addAll(thresholds.notes());
        Scored scored = evidence.scored.with(thresholds.uncertainty());
        Assessment.CoverageClaim claim = yardstick.claim(scored, guarantee && thresholds.reached());
        return new Verdict(
                draft.pipeline().with(thresholds.uncertainty()),
                yardstick.assess(scored, evidence.obstacle, claim, evidence.seen, notes),
                diagnostics(scored, evidence.table),
                heldOutRows,
                fingerprint);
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

package dev.mercer.internal.fit;

import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Outcomes;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.sampling.Splitter.Split;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Words;
import dev.mercer.internal.uncertainty.Scored;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.table.Column;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * An ordinary model of rows in time, learned again from all of them once the latest have judged it.
 *
 * @param calibrated with the thresholds that those rows set for the first model, and that model's answers on them
 */
public record Refit(Training training, Calibrated calibrated) {
    /** Rows that the user asked to hold out stay out. */
    public static boolean isDue(FitSettings settings, Separation separation) {
        return separation.rows().design().timed()
                && separation.account().isPresent()
                && settings.guarantee().holdout().isEmpty();
    }

    /**
     * The same separation, unless a class first appears among the latest rows. The two models would then have other
     * classes, so all the rows train at once.
     */
    public static Separation allowing(FitSettings settings, Separation separation, List<Note> notes) {
        UsableRows rows = separation.rows();
        if (!isDue(settings, separation) || rows.kind() != Response.Kind.CLASSES) {
            return separation;
        }
        Column answers = rows.table().column(rows.target());
        if (Labels.of(answers.select(separation.split().kept())).size()
                == Labels.of(answers).size()) {
            return separation;
        }
        notes.add(Note.of("A class first appears among the latest rows, so none are held out."));
        Split none = new Split(Indices.range(0, answers.rows()), new int[0]);
        return new Separation(rows, none, Optional.empty(), new int[0], separation.copies(), separation.series());
    }

    /** A warning, if a model of numbers does worse on the latest rows than the last value before them. */
    public static Optional<Note> shortfall(Training training, Calibrated calibrated) {
        Sampling sampling = training.set().sampling();
        if (training.set().classes()
                || sampling.grouped()
                || !sampling.timed()
                || calibrated.judging().heldOutRows() == 0) {
            return Optional.empty();
        }
        int last = IntStream.range(0, sampling.rows())
                .reduce((a, b) -> sampling.time(b) < sampling.time(a) ? a : b)
                .orElseThrow();
        Scored scored = calibrated.readings().all();
        Measure plain = training.target().plainError();
        double[] repeated = Matrices.filled(scored.rows(), training.actual()[last]);
        return new Outcomes(repeated, scored.actual(), scored.units()).observed(plain)
                        < scored.outcomes().observed(plain)
                ? Optional.of(Note.of("The model did not beat repeating the last value that it had seen."))
                : Optional.empty();
    }

    public static Note note(Separation separation) {
        return Note.of(
                "The figures are those of a model without the latest %s. The saved one has learned from them too; %s"
                        + " keeps them out.",
                Words.rows(separation.split().heldOut().length), Setting.HOLDOUT.is(0.2));
    }

    public static Refit of(Training first, Calibrated judged) {
        UsableRows rows = first.rows();
        Training all = Training.of(
                first.settings(), rows, Indices.range(0, rows.table().rows()));
        Draft own = all.draft(first.settings().method().learner());
        // The class of interest and the cap stay those that the figures are about.
        Draft draft = new Draft(
                own.learned(),
                own.pipeline(),
                judged.draft().yardstick(),
                own.outOfSample(),
                own.outOfSampleRows(),
                own.guarantee());
        List<Double> thresholds = IntStream.range(0, all.target().outputs())
                .mapToObj(judged.uncertainty()::threshold)
                .toList();
        Uncertainty uncertainty = draft.pipeline().uncertainty().with(thresholds);
        if (uncertainty instanceof Uncertainty.LabelSets sets
                && judged.uncertainty().cutoff().isPresent()) {
            uncertainty = sets.with(judged.uncertainty().cutoff().get());
        }
        if (uncertainty instanceof Uncertainty.Intervals intervals
                && judged.uncertainty() instanceof Uncertainty.Intervals set) {
            uncertainty = intervals.with(set.ladder().orElseThrow());
        }
        JudgingRows old = judged.judging();
        JudgingRows seen =
                new JudgingRows(old.table(), old.readings(), old.hashes(), old.heldOutRows(), old.heldOutRows());
        return new Refit(
                all,
                new Calibrated(
                        draft,
                        all.known(draft.pipeline()),
                        seen,
                        uncertainty,
                        false,
                        judged.eachClass(),
                        judged.decided()));
    }
}

package dev.mercer.internal.fit;

import dev.mercer.internal.dependence.KnownRows;
import dev.mercer.internal.ranking.Decider;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.scoring.Readings;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.uncertainty.Ladder;
import dev.mercer.internal.uncertainty.Scored;
import dev.mercer.internal.uncertainty.Thresholds;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.internal.uncertainty.Yardstick;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A draft with its thresholds set.
 *
 * @param covers whether they guarantee the coverage
 * @param eachClass whether that is meant of each class apart
 * @param decided the bound on its decision, if choosing the threshold gave one
 */
public record Calibrated(
        Draft draft,
        KnownRows known,
        JudgingRows judging,
        Uncertainty uncertainty,
        boolean covers,
        boolean eachClass,
        OptionalDouble decided) {
    /** It adds to {@code notes}. */
    public static Calibrated of(
            FitSettings settings, Draft draft, KnownRows known, JudgingRows judging, List<Note> notes) {
        Yardstick yardstick = draft.yardstick();
        List<Scored> samples = judging.readings().each();
        boolean fair = judging.readings().account().obstacle().isEmpty();
        boolean guarantee = fair;
        Thresholds thresholds = Thresholds.set(samples, yardstick, guarantee, settings.seed());
        boolean byDefault = settings.guarantee().holdout().isEmpty()
                && settings.guarantee().test().isEmpty();
        if (guarantee && !thresholds.reached() && byDefault) {
            // The default hold-out was our choice, and should not cost the user every interval.
            Thresholds estimated = Thresholds.set(samples, yardstick, false, settings.seed());
            if (!estimated.reached()) {
                estimated = Thresholds.set(List.of(draft.outOfSample()), yardstick, false, settings.seed());
            }
            Scored smallest = Collections.min(
                    samples, Comparator.comparingInt(sample -> sample.units().count()));
            if (estimated.reached() && smallest.units().count() < Thresholds.guaranteeNeeds(yardstick)) {
                notes.add(
                        Note.of(Thresholds.shortfall(smallest, yardstick, true) + ", so the coverage is an estimate."));
                thresholds = estimated;
                guarantee = false;
            }
        }
        notes.addAll(Note.ofEach(thresholds.notes()));
        Uncertainty uncertainty = draft.pipeline().uncertainty().with(thresholds.values());
        if (uncertainty instanceof Uncertainty.Intervals intervals) {
            Optional<Scored> training = Optional.of(draft.outOfSample()).filter(unused -> judging.heldOutRows() > 0);
            uncertainty = intervals.with(Ladder.of(samples, training, fair, yardstick, settings.seed()));
        }
        OptionalDouble decided = OptionalDouble.empty();
        if (uncertainty instanceof Uncertainty.LabelSets sets
                && settings.guarantee().aim().isPresent()) {
            Decider.Choice choice = new Decider(samples, yardstick.positive().orElseThrow(), fair, yardstick.delta())
                    .choose(settings.guarantee().aim().get(), draft.outOfSample());
            choice.shortfall().ifPresent(notes::add);
            uncertainty = sets.with(choice.cutoff());
            decided = choice.bound();
        }
        return new Calibrated(
                draft, known, judging, uncertainty, guarantee && thresholds.reached(), thresholds.eachClass(), decided);
    }

    public Pipeline pipeline() {
        return draft.pipeline().with(uncertainty);
    }

    /** The judging rows' answers, under these thresholds. */
    public Readings readings() {
        Readings unset = judging.readings();
        return new Readings(unset.all().with(uncertainty), unset.account());
    }
}

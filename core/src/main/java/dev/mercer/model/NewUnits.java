package dev.mercer.model;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Holdout;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.dependence.Partition;
import dev.mercer.internal.dependence.Scenario;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Progress;
import dev.mercer.table.Column;
import dev.mercer.tuning.Effort;
import java.util.List;
import java.util.Optional;

/**
 * Estimates the error on units that a model has not met, where no one said that the rows have any. Holding whole units
 * out would cost the model its knowledge of them, so the estimate is from a quick fit of its own, by group.
 */
final class NewUnits {
    private static final int MOST_ROWS = 2000;

    private NewUnits() {}

    /** From the {@code kept} rows alone; empty if the other columns allow no such fit. */
    static Optional<Alternative> estimate(Settings given, Rows rows, int[] kept, Column unit) {
        Settings settings = given.copy();
        settings.effort = Effort.QUICK;
        settings.resources = given.resources.withProgress(Progress.SILENT);
        Partition units = RowHashes.groups(unit);
        int[] places = Splitter.shuffle(units.count(), settings.seed);
        double wanted = Math.max((double) MOST_ROWS * units.count() / kept.length, Scenario.LEAST_UNITS);
        int[] ofUnits = Indices.filter(kept, row -> places[units.part(row)] < wanted);
        int[] chosen = Indices.select(ofUnits, Splitter.sample(ofUnits.length, MOST_ROWS, settings.seed));
        Rows grouped = rows.without(List.of(unit.name())).inGroups(units.codes());
        if (given.like.isPresent() || grouped.features().isEmpty()) {
            return Optional.empty();
        }
        try {
            Training training = new Training(settings, grouped, chosen);
            Training.Draft draft = training.draft(
                    training.learn(Learners.choose(settings, rows.table().sparse())));
            Certificate estimate = Holdout.estimate(
                    Yardstick.plain(training.target()),
                    draft.outOfSample().outcomes(),
                    "it is from a quick fit by " + Names.quoted(unit.name()));
            return Optional.of(new Alternative(
                    Alternative.Population.NEW_UNITS, Optional.of(unit.name()), estimate.observed(), estimate));
        } catch (InputException unfit) {
            // Such as other columns that are constant. The claim still says which units it is about.
            return Optional.empty();
        }
    }
}

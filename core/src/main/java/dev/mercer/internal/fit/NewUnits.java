package dev.mercer.internal.fit;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Holdout;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.dependence.Account;
import dev.mercer.internal.dependence.RowHashes;
import dev.mercer.internal.dependence.Scenario;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Column;
import java.util.List;
import java.util.Optional;

/**
 * Estimates the error on units that a model has not met, where no one said that the rows have any. Holding whole units
 * out would cost the model its knowledge of them, so the estimate is from a quick fit of its own, by group.
 */
public final class NewUnits {
    private static final int MOST_ROWS = 2000;

    private NewUnits() {}

    /** Empty if the rows have no units, or the {@code judged} ones gave a figure for new units already. */
    public static Optional<Certificate> estimate(Training training, Account judged) {
        UsableRows rows = training.rows();
        return rows.design().unit().isEmpty() || judged.mostDependent().kind() == Scenario.Kind.UNITS
                ? Optional.empty()
                : rows.units().flatMap(unit -> estimate(training.settings(), rows, training.given(), unit));
    }

    /** From the {@code kept} rows alone; empty if the other columns allow no such fit. */
    private static Optional<Certificate> estimate(FitSettings settings, UsableRows rows, int[] kept, Column unit) {
        Partition units = RowHashes.groups(unit);
        int[] places = Splitter.shuffle(units.count(), Purpose.UNITS.random(settings.seed()));
        double wanted = Math.max((double) MOST_ROWS * units.count() / kept.length, Scenario.LEAST_UNITS);
        int[] ofUnits = Indices.filter(kept, row -> places[units.part(row)] < wanted);
        int[] chosen = Splitter.sample(ofUnits, MOST_ROWS, Purpose.ESTIMATES.random(settings.seed()));
        UsableRows grouped = rows.without(List.of(unit.name())).inGroups(units.codes());
        if (settings.like().isPresent() || grouped.features().isEmpty()) {
            return Optional.empty();
        }
        try {
            Draft draft = Training.of(settings.quiet(), grouped, chosen)
                    .draft(settings.method().quick());
            return Optional.of(Holdout.estimate(
                    draft.pipeline().target().plainError(),
                    draft.outOfSample().outcomes(),
                    "it is from a quick fit by " + Names.quoted(unit.name())));
        } catch (InputException unfit) {
            // Such as other columns that are constant. The claim still says which units it is about.
            return Optional.empty();
        }
    }
}

package dev.mercer.model;

import dev.mercer.certificate.Basis;
import dev.mercer.certificate.Certificate;
import dev.mercer.numeric.Indices;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Table;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A fit whose certificate holds out no rows. Each such bound is about a model of a particular make, so the basis decides
 * how the model is built. With no held-out rows, the coverage of intervals and label sets is an estimate.
 */
final class AllRows {
    private static final int LEAST_ROWS = 30;

    /**
     * A model of the make that its guarantee needs.
     *
     * @param draft its out-of-sample rows were scored by models of the same make that had not seen them
     * @param story a sentence on how the rows were used
     */
    record Certified(Training.Draft draft, Learned learned, Certificate.Guarantee guarantee, String story) {}

    private AllRows() {}

    static Fit run(Settings given, Table table) {
        Settings settings = given.copy();
        settings.holdout = OptionalDouble.of(0);
        String option = option(settings);
        Learners.refuse(
                given, option + ", which needs independent rows that nothing has used", "group", "time", "like");
        Learners.refuse(
                given, option + ", which holds out no rows", given.holdout.orElse(0) > 0 ? "holdout" : "test", "test");
        Learner learner = Learners.choose(settings, table.sparse());
        List<String> notes = new ArrayList<>(table.notes());
        Rows rows = Rows.of(settings, table, notes);
        Training whole =
                new Training(settings, rows, Indices.range(0, rows.table().rows()));
        Twins twins = Twins.among(whole.hashes(), whole.set().points(), whole.actual());
        requireIndependent(settings, rows, twins);
        Certified certified = switch (settings.basis) {
            case CROSS_VALIDATION -> FoldModels.certify(settings, rows, whole, learner);
            case COMPRESSION -> PickedRows.certify(Pilot.fitForClasses(settings, rows, learner));
            case PAC_BAYES -> SingleKernel.byPacBayes(Pilot.fitForClasses(settings, rows, learner));
            case RADEMACHER -> SingleKernel.byRademacher(Pilot.fit(settings, rows, learner));
            case HOLDOUT -> throw new IllegalArgumentException("the hold-out certificate holds rows out");
        };
        notes.addAll(whole.notes());
        notes.addAll(certified.learned.notes());
        notes.add(certified.story);
        if (settings.weight.isPresent()) {
            notes.add("The certificate counts every row equally, whatever its weight.");
        }
        Judge.Verdict verdict = new Judge(settings, rows, certified.draft, notes)
                .onTrainingRows()
                .certifiedBy(certified.guarantee);
        int count = rows.table().rows();
        RowSketch sketch = RowSketch.withRoomFor(count);
        sketch.addAll(RowHashes.of(
                rows.table(), verdict.pipeline().encoder(), verdict.pipeline().target()));
        KnownRows known = new KnownRows(List.of(sketch), 0, twins.telling());
        Model model = new Assembly(settings, table, rows, whole)
                .model(certified.learned, certified.draft.yardstick(), verdict, known, count);
        return new Fit(model, rows.table().select(new int[0]));
    }

    /** The basis as the user named it, to start a message. */
    static String option(Settings settings) {
        return "--certificate " + settings.basis.key();
    }

    /** Refuses a fit whose basis cannot hold, and points to the default. */
    static InputException refusal(Settings settings, String need) {
        return new InputException(option(settings) + " needs " + need + "; use --certificate "
                + (settings.basis == Basis.CROSS_VALIDATION ? "holdout" : "holdout or cross-validation"));
    }

    private static void requireIndependent(Settings settings, Rows rows, Twins twins) {
        if (rows.table().rows() < LEAST_ROWS) {
            throw new InputException(option(settings) + " needs at least " + LEAST_ROWS + " rows, and there are "
                    + rows.table().rows() + "; leave it out for an estimate");
        } else if (settings.independent) {
            return;
        }
        Optional<String> doubt =
                Series.find(rows.table(), rows.target(), rows.task()).map(Series::sentence);
        if (doubt.isEmpty() && twins.areCopies()) {
            doubt = Optional.of("Most rows have an exact copy.");
        }
        if (doubt.isPresent()) {
            throw new InputException(option(settings) + " needs independent rows. " + doubt.get()
                    + " Leave it out, or give --independent if they are.");
        }
    }
}

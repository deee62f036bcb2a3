package dev.mercer.model;

import dev.mercer.certificate.Basis;
import dev.mercer.certificate.Certificate;
import dev.mercer.internal.dependence.Beyond;
import dev.mercer.internal.dependence.Series;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Words;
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

    /** These bounds have one reading only. Many tables repeat some rows, and a note then says which reading it is. */
    private static final double MOST_REPEATS = 1.0 / 3;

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
        Separation separation = Separation.of(settings, Rows.of(settings, table, notes), Beyond.NOTHING, notes);
        requireIndependent(settings, separation, notes);
        Rows rows = separation.rows();
        int[] all = separation.split().kept();
        Training whole = new Training(settings, rows, all);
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
        Judge.Verdict verdict = new Judge(settings, rows, certified.draft, all, notes)
                .onTrainingRows(row -> separation.copies()[row])
                .certifiedBy(certified.guarantee.about(rows.design().unit()));
        KnownRows known = rows.known(
                all,
                RowHashes.of(
                        rows.table(),
                        verdict.pipeline().encoder(),
                        verdict.pipeline().target()));
        Model model = new Assembly(settings, table, rows, whole)
                .model(certified.learned, certified.draft.yardstick(), verdict, known, all.length);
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

    private static void requireIndependent(Settings settings, Separation found, List<String> notes) {
        int rows = found.rows().table().rows();
        if (rows < LEAST_ROWS) {
            throw new InputException(option(settings) + " needs at least " + LEAST_ROWS + " rows, and there are " + rows
                    + "; leave it out for an estimate");
        }
        int copies = Indices.count(rows, row -> found.copies()[row]);
        String repeats = copies + " of the " + Words.rows(rows) + " repeat another";
        Optional<String> doubt = found.series().map(Series::sentence);
        if (found.rows().design().group().isPresent()) {
            doubt = Optional.of("They come in groups.");
        } else if (doubt.isEmpty() && copies > MOST_REPEATS * rows) {
            doubt = Optional.of(repeats + ", and may be copies.");
        }
        if (doubt.isPresent()) {
            throw new InputException(option(settings) + " needs independent rows. " + doubt.get()
                    + " Leave it out, or give --independent if they are.");
        } else if (copies > 0) {
            notes.add(repeats + ", and this bound takes them for independent. The default certificate does not.");
        }
    }
}

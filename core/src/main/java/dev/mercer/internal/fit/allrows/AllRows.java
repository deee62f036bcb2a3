package dev.mercer.internal.fit.allrows;

import dev.mercer.certificate.Basis;
import dev.mercer.internal.dependence.Series;
import dev.mercer.internal.fit.Draft;
import dev.mercer.internal.fit.FitSettings;
import dev.mercer.internal.fit.Separation;
import dev.mercer.internal.fit.Training;
import dev.mercer.internal.fit.UsableRows;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.InputException;
import java.util.List;
import java.util.Optional;

/**
 * The learning of a fit whose certificate holds out no rows. Each such bound is about a model of a particular make, so
 * the basis decides how the model is built. With no held-out rows, the coverage of intervals and label sets is an
 * estimate.
 */
public final class AllRows {
    private static final int LEAST_ROWS = 30;

    /** These bounds have one reading only. Many tables repeat some rows, and a note then says which reading it is. */
    private static final double MOST_REPEATS = 1.0 / 3;

    private AllRows() {}

    /** Refuses the settings that such a bound cannot honour. */
    public static void check(FitSettings settings) {
        Note needsFreshRows = Note.of("%s, which needs independent rows that nothing has used", option(settings));
        settings.refuse(needsFreshRows, Setting.GROUP, Setting.TIME, Setting.LIKE);
        Note usesAll = Note.of("%s, which holds out no rows", option(settings));
        if (settings.guarantee().holdout().orElse(0) > 0) {
            settings.refuse(usesAll, Setting.HOLDOUT);
        }
        settings.refuse(usesAll, Setting.TEST);
    }

    /**
     * A model of the make that its guarantee needs. Its out-of-sample rows are scored by models of the same make that have
     * not seen them, and its last note says how the rows were used.
     */
    public static Draft learn(Training whole) {
        FitSettings settings = whole.settings();
        UsableRows rows = whole.rows();
        return switch (settings.guarantee().basis()) {
            case CROSS_VALIDATION -> FoldModels.certify(settings, rows, whole);
            case COMPRESSION -> PickedRows.certify(Pilot.forClasses(settings, rows));
            case PAC_BAYES -> SingleKernel.byPacBayes(Pilot.forClasses(settings, rows));
            case RADEMACHER -> SingleKernel.byRademacher(new Pilot(settings, rows));
            case HOLDOUT -> throw new IllegalArgumentException("the hold-out certificate holds rows out");
        };
    }

    /** The basis as the user named it, to start a message. */
    static Note.Mention option(FitSettings settings) {
        return Setting.CERTIFICATE.is(settings.guarantee().basis().key());
    }

    /** Refuses a fit whose basis cannot hold, and points to the default. */
    static InputException refusal(FitSettings settings, String need) {
        String other = settings.guarantee().basis() == Basis.CROSS_VALIDATION ? "" : " or cross-validation";
        return InputException.of(
                "%s needs %s; use %s%s", option(settings), need, Setting.CERTIFICATE.is("holdout"), other);
    }

    /** Refuses rows that are too few, or may not be independent. It adds to {@code notes}. */
    public static void requireIndependent(FitSettings settings, Separation found, List<Note> notes) {
        int rows = found.rows().table().rows();
        if (rows < LEAST_ROWS) {
            throw InputException.of(
                    "%s needs at least %s rows, and there are %s; leave it out for an estimate",
                    option(settings), LEAST_ROWS, rows);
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
            throw InputException.of(
                    "%s needs independent rows. %s Leave it out, or give %s if they are.",
                    option(settings), doubt.get(), Setting.INDEPENDENT);
        } else if (copies > 0) {
            notes.add(Note.of(
                    repeats + ", and this bound takes them for independent. The default certificate does not."));
        }
    }
}

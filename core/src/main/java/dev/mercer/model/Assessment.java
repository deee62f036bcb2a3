package dev.mercer.model;

import dev.mercer.certificate.Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * How good a model is, by one set of labelled rows. With groups, each figure weights the groups equally.
 *
 * @param rows how many rows were scored
 * @param error their plain RMSE, or their error rate
 * @param baseline the same for always guessing the training rows' mean, or their commonest class
 * @param classes the error in each class; empty for regression
 * @param rowsSeenInTraining how many of the rows given match rows that shaped the model; a guarantee holds even if
 *     they are those rows
 * @param notes what a reader of the figures should know
 * @param doubt the figures under each reading of the rows, if there are several. Those above are the weakest's
 */
public record Assessment(
        Certificate certificate,
        int rows,
        double error,
        double baseline,
        CoverageClaim coverage,
        List<ClassResult> classes,
        int rowsSeenInTraining,
        List<String> notes,
        Optional<Doubt> doubt) {
    public Assessment {
        classes = List.copyOf(classes);
        notes = List.copyOf(notes);
    }

    /** The figures of rows that can be read in only one way. */
    public Assessment(
            Certificate certificate,
            int rows,
            double error,
            double baseline,
            CoverageClaim coverage,
            List<ClassResult> classes,
            int rowsSeenInTraining,
            List<String> notes) {
        this(certificate, rows, error, baseline, coverage, classes, rowsSeenInTraining, notes, Optional.empty());
    }

    Assessment with(Certificate other) {
        return new Assessment(other, rows, error, baseline, coverage, classes, rowsSeenInTraining, notes, doubt);
    }

    Assessment with(Alternative further) {
        List<Alternative> all = new ArrayList<>(doubt.map(Doubt::alternatives).orElse(List.of()));
        all.add(further);
        return new Assessment(
                certificate,
                rows,
                error,
                baseline,
                coverage,
                classes,
                rowsSeenInTraining,
                notes,
                Optional.of(new Doubt(all)));
    }

    /**
     * How often the model's intervals, or label sets, hold the truth.
     *
     * @param guaranteed whether, with the stated confidence, they cover at least {@code level} of new rows
     * @param level that share; with no guarantee, the share that they aim at
     * @param perClass whether the claim is for each of the model's classes apart
     * @param observed the share of the scored rows that they cover
     * @param meanSize half an interval's length, or the number of labels in a set, on average; it may be infinite
     */
    public record CoverageClaim(
            boolean guaranteed, double level, double confidence, boolean perClass, double observed, double meanSize) {
        /** For predictions from another tool, which have no intervals. */
        static final CoverageClaim NONE = new CoverageClaim(false, 0, 0, false, Double.NaN, Double.NaN);
    }

    /**
     * The rows of one true class.
     *
     * @param units how many rows, or groups, had the class; with none, {@code error} and {@code covered} are 0
     * @param bound on the class's error rate; the classes' bounds hold together with the certificate's confidence
     * @param covered the share of its rows whose set held the class
     */
    public record ClassResult(String label, int units, double error, OptionalDouble bound, double covered) {}
}

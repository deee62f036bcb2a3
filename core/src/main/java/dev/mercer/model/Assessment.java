package dev.mercer.model;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Conformal;
import dev.mercer.certificate.Coverage;
import dev.mercer.certificate.Decision;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Ranking;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.ranking.Promise;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Wording;
import dev.mercer.internal.uncertainty.Scored;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How good a model is, by one set of labelled rows. With groups, each figure weights the groups equally.
 *
 * @param rows how many rows were scored
 * @param error their plain RMSE, or their error rate
 * @param baseline the same for always guessing the training rows' mean, or their commonest class
 * @param classes the error in each class; empty for regression
 * @param rowsSeenInTraining how many of the rows given match rows that shaped the model; a guarantee holds even if
 *     they are those rows
 * @param remarks the {@link #notes}, before a front end has worded them
 * @param doubt the figures under each reading of the rows, if there are several. Those above are the weakest's
 * @param chances how good its probabilities are, if it has any
 * @param relativeError where the targets are positive and span a factor of ten
 * @param trial for forecasts, how far ahead they looked; the {@code baseline} is then that of the trial
 */
public record Assessment(
        Certificate certificate,
        int rows,
        double error,
        double baseline,
        CoverageClaim coverage,
        List<ClassResult> classes,
        int rowsSeenInTraining,
        List<Note> remarks,
        Optional<Doubt> doubt,
        Optional<Chances> chances,
        Optional<RelativeError> relativeError,
        Optional<Forecast.Trial> trial) {
    public Assessment {
        classes = List.copyOf(classes);
        remarks = List.copyOf(remarks);
    }

    /** The figures that every assessment has, under one reading of the rows. */
    Assessment(
            Certificate certificate,
            int rows,
            double error,
            double baseline,
            CoverageClaim coverage,
            List<ClassResult> classes,
            List<Note> remarks) {
        this(
                certificate,
                rows,
                error,
                baseline,
                coverage,
                classes,
                0,
                remarks,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    /** What a reader of the figures should know. */
    public List<String> notes() {
        return Wording.JAVA.of(remarks);
    }

    /** How the class of interest is ranked; empty if there is none, or the rows lack it or have no other. */
    public Optional<Ranking> ranking() {
        return chances.flatMap(Chances::ranking);
    }

    /** How one of more than two classes is ranked against the rest; empty if no row has it. */
    public Optional<Ranking> ranking(String label) {
        return chances.stream()
                .flatMap(known -> known.eachClass.stream())
                .filter(each -> each.positive().equals(label))
                .findAny();
    }

    /** The model's rule for flagging rows, if it has one. */
    public Optional<Decision> decision() {
        return chances.flatMap(Chances::decision);
    }

    /**
     * How good a classifier's probabilities are.
     *
     * @param logLoss the mean of −ln(the true label's probability), over the rows whose label the model has
     * @param ranking that of the class of interest
     * @param eachClass with more than two classes, each against the rest; their bounds hold together
     */
    public record Chances(
            double logLoss,
            double brier,
            Optional<Ranking> ranking,
            List<Ranking> eachClass,
            Optional<Decision> decision) {
        public Chances {
            eachClass = List.copyOf(eachClass);
        }
    }

    /**
     * The median of |error| ÷ truth.
     *
     * @param bound at least half of new rows have a smaller one; empty if the rows carry no guarantee, or are too few
     */
    public record RelativeError(double median, OptionalDouble bound) {
        private static final double LEAST_SPAN = 10;
        private static final Coverage HALF = new Coverage(0.5);

        /** A target of 0 has an infinite relative error, so there may be a few at most. */
        private static final double MOST_ZEROS = 0.05;

        /** {@code samples} are the rows under every reading; none if there is no guarantee. */
        static Optional<RelativeError> of(Scored shown, List<Scored> samples, Delta delta) {
            double[] truths = DoubleStream.of(shown.actual()).sorted().toArray();
            int zeros = Indices.count(truths.length, row -> truths[row] == 0);
            if (truths[0] < 0
                    || zeros > MOST_ZEROS * truths.length
                    || truths[truths.length - 1] < LEAST_SPAN * truths[zeros]) {
                return Optional.empty();
            }
            double[] sorted = DoubleStream.of(relative(shown)).sorted().toArray();
            double median = (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
            OptionalDouble bound = samples.stream()
                    .mapToDouble(sample -> Conformal.pacThreshold(relative(sample), HALF, delta))
                    .max();
            return Optional.of(new RelativeError(
                    median, bound.stream().filter(Double::isFinite).findAny()));
        }

        private static double[] relative(Scored rows) {
            return IntStream.of(rows.units().oneRowEach(0))
                    .mapToDouble(row -> Math.abs(rows.answers().values()[row] / rows.actual()[row] - 1))
                    .map(error -> Double.isNaN(error) ? Double.POSITIVE_INFINITY : error)
                    .toArray();
        }
    }

    List<Promise> promises() {
        return Promise.of(
                ranking(), decision(), classes.stream().map(ClassResult::label).toList());
    }

    Assessment with(Forecast.Trial tried) {
        List<Note> all =
                Stream.concat(tried.shortfall(error).stream(), remarks.stream()).toList();
        return new Assessment(
                certificate,
                rows,
                error,
                tried.baseline(),
                coverage,
                classes,
                rowsSeenInTraining,
                all,
                doubt,
                chances,
                relativeError,
                Optional.of(tried));
    }

    Assessment with(Certificate other) {
        return new Assessment(
                other,
                rows,
                error,
                baseline,
                coverage,
                classes,
                rowsSeenInTraining,
                remarks,
                doubt,
                chances,
                relativeError,
                trial);
    }

    Assessment with(Alternative further) {
        List<Alternative> all = new ArrayList<>(doubt.map(Doubt::alternatives).orElse(List.of()));
        all.add(further);
        Optional<Doubt> wider = Optional.of(new Doubt(all));
        return new Assessment(
                certificate,
                rows,
                error,
                baseline,
                coverage,
                classes,
                rowsSeenInTraining,
                remarks,
                wider,
                chances,
                relativeError,
                trial);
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

        CoverageClaim atLevel(double other) {
            return new CoverageClaim(guaranteed, other, confidence, perClass, observed, meanSize);
        }

        static CoverageClaim of(Scored scored, boolean guaranteed, double level, Delta delta, boolean perClass) {
            return new CoverageClaim(
                    guaranteed, level, delta.confidence(), perClass, scored.covered(), scored.meanSize());
        }
    }

    /**
     * The rows of one true class.
     *
     * @param units how many rows, or groups, had the class; with none, {@code error} and {@code covered} are 0
     * @param bound on the class's error rate; the classes' bounds hold together with the certificate's confidence
     * @param covered the share of its rows whose set held the class
     */
    public record ClassResult(String label, int units, double error, OptionalDouble bound, double covered) {}

    /** The readings that a table leaves open, each with its figures. Naming the groups or vouching for the rows settles it. */
    public record Doubt(List<Alternative> alternatives) {
        /** Bounds from different rows differ by less than this factor as a matter of course. */
        private static final double NOTABLE_RATIO = 1.3;

        public Doubt {
            alternatives = List.copyOf(alternatives);
        }

        /** Whether a reader needs each reading's figure, since the certificate alone would not tell them. */
        public boolean matters() {
            double least = Double.POSITIVE_INFINITY;
            double most = 0;
            boolean units = false;
            for (Alternative alternative : alternatives) {
                least = Math.min(least, Alternative.figure(alternative.certificate()));
                most = Math.max(most, Alternative.figure(alternative.certificate()));
                units |= alternative.about() == Alternative.Population.NEW_UNITS;
            }
            return units || alternatives.size() == 1 || most > NOTABLE_RATIO * least;
        }
    }

    /**
     * A model's error under one reading of a table that has several.
     *
     * @param unit the column that may name units, such as patients
     * @param error the plain RMSE, or the error rate
     * @param certificate holds if this reading is the true one
     */
    public record Alternative(Population about, Optional<String> unit, double error, Certificate certificate) {
        /** What new rows are taken to be. */
        public enum Population {
            /** Independent rows, which repeat records and units as the table's do. */
            SAME_ROWS,
            /** Records unlike any in training: the table's repeats are copies. */
            NEW_RECORDS,
            /** Rows with a value of the unit column that no training row has. */
            NEW_UNITS
        }

        /** The population in words. */
        public String population() {
            String column = unit.map(Names::printable).orElse("");
            return switch (about) {
                case SAME_ROWS -> unit.isPresent() ? "more rows of the same " + column : "rows that repeat as these do";
                case NEW_RECORDS -> "rows unlike any in training";
                case NEW_UNITS -> "rows with a new " + column;
            };
        }

        /** The bound, or else the observed figure. */
        static double figure(Certificate certificate) {
            return certificate instanceof Certificate.Guarantee guarantee ? guarantee.bound() : certificate.observed();
        }
    }
}

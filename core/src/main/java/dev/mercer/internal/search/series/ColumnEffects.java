package dev.mercer.internal.search.series;

import dev.mercer.internal.series.Blend;
import dev.mercer.internal.series.Season;
import dev.mercer.internal.series.TimeKernel;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Workers;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.OutOfSample;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a table's other columns do to its series, by one round of backfitting. A filter parts the series' own course
 * from simple effects of the columns, and an ordinary learner then fits what that course leaves.
 *
 * @param logarithmic whether the effects are on the logarithms, and so are factors
 * @param ofRows each row's effect, without its own help wherever the learner gave that
 */
@SuppressWarnings("ArrayRecordComponent")
public record ColumnEffects(Learned learned, boolean logarithmic, double[] ofRows) {
    /** Columns cost the user their future values, so they must gain this much log likelihood, and more for each row. */
    private static final double LEAST_GAIN = 3;

    private static final double LEAST_GAIN_PER_ROW = 0.01;
    private static final int ROWS_PER_TERM = 5;

    private record Course(boolean logarithmic, TimeKernel kernel, double loss) {}

    /**
     * Empty if the columns do not help.
     *
     * @param points the rows that the series name, without their time
     * @param plain the columns that are numbers or categories, other than the series' names
     * @param learner fits a target to the points
     */
    public static Optional<ColumnEffects> learn(
            List<History> series,
            List<Season> seasons,
            DensePoints points,
            int[] plain,
            Function<double[], Learned> learner,
            Workers workers) {
        Regressors regressors = Regressors.of(points, plain, points.rows() / series.size() / ROWS_PER_TERM);
        int width = Season.width(seasons) + regressors.count();
        List<History> sample = Histories.sample(series, width);
        List<Boolean> scales = Histories.scales(series);
        Course course = workers.map(scales.size(), i -> course(sample, scales.get(i), seasons, regressors)).stream()
                .min(Comparator.comparingDouble(Course::loss))
                .orElseThrow();
        double[] left = new double[points.rows()];
        workers.forEach(series.size(), i -> leave(series.get(i), course, seasons, regressors, left));
        Learned learned = learner.apply(left);
        double[] ofRows = learned.predictor().predict(points, workers).column(0);
        OutOfSample unaided = learned.outOfSample();
        double mean = Arrays.stream(left).average().orElseThrow();
        double gained = 0;
        for (int i = 0; i < unaided.rows().length; i++) {
            int row = unaided.rows()[i];
            if (Double.isFinite(unaided.outputs().get(i, 0))) {
                ofRows[row] = unaided.outputs().get(i, 0);
                gained += Math.pow(left[row] - mean, 2) - Math.pow(left[row] - ofRows[row], 2);
            }
        }
        ColumnEffects effects = new ColumnEffects(learned, course.logarithmic, ofRows);
        return gained > 0 && effects.help(sample, seasons, workers) ? Optional.of(effects) : Optional.empty();
    }

    private static Course course(
            List<History> sample, boolean logarithmic, List<Season> seasons, Regressors regressors) {
        List<History> scaled =
                logarithmic ? sample.stream().map(History::logarithms).toList() : sample;
        KernelFit fit = new KernelFit(scaled, seasons, regressors, KernelFit.Family.TRENDING);
        KernelFit.Found found = fit.search(fit.untuned());
        double loss = found.loss() + (logarithmic ? Histories.jacobian(sample) : 0);
        return new Course(logarithmic, found.kernel(), loss);
    }

    /** Gives each row its value less the series' own course, as the other rows show that. */
    private static void leave(
            History given, Course course, List<Season> seasons, Regressors regressors, double[] left) {
        History history = course.logarithmic ? given.logarithms() : given;
        Pass pass = new Pass(history, course.kernel, seasons, regressors, 0);
        double[] coefficients = pass.smooth().coefficients();
        // A row's error when left out is its coefficient over its precision, which differs little from row to row.
        double squares = KalmanFilter.dot(coefficients, coefficients);
        double variance = squares > 0 ? pass.filter().squares() / squares : 0;
        for (int row = 0; row < history.size(); row++) {
            int place = history.rows()[row];
            left[place] = variance * coefficients[row]
                    + regressors.effect(pass.filter().state(), place);
        }
    }

    private boolean help(List<History> sample, List<Season> seasons, Workers workers) {
        List<List<History>> both = List.of(
                sample, sample.stream().map(own -> takenFrom(own, ofRows)).toList());
        List<Course> courses = workers.map(2, i -> course(both.get(i), logarithmic, seasons, Regressors.NONE));
        // Both are to be likelihoods of the values as they were.
        double jacobians = logarithmic ? Histories.jacobian(sample) - Histories.jacobian(both.get(1)) : 0;
        double gain = courses.get(0).loss - courses.get(1).loss - jacobians;
        return gain
                > LEAST_GAIN
                        + LEAST_GAIN_PER_ROW
                                * sample.stream().mapToInt(History::size).sum();
    }

    /** A series without some effects, which are given for every row of its table. */
    public History takenFrom(History history, double[] effects) {
        double[] values = new double[history.size()];
        Arrays.setAll(
                values, row -> Blend.withEffect(logarithmic, history.values()[row], -effects[history.rows()[row]]));
        return history.withValues(values);
    }
}

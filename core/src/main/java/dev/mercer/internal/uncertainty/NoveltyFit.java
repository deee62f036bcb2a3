package dev.mercer.internal.uncertainty;

import dev.mercer.internal.kernel.Feature;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.trees.Leaves;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Workers;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Fits a {@link Novelty}. Out-of-sample errors cannot teach it, since no training row is far from all the others.
 *
 * @param error their root mean square
 * @param unit the encoded column that seems to name units, if there is one
 */
public record NoveltyFit(TrainingSet rows, Learned learned, double error, OptionalInt unit, Workers workers) {
    /** Beyond this the posterior's few rows say too little of the rest. */
    private static final int MOST_FOR_POSTERIOR = 2000;

    /** In a wider table some column is always beyond its range, and each takes a pass over the rows. */
    private static final int MOST_COLUMNS = 256;

    /** A number that passes its column's range by that range adds an error of this many deviations of the target. */
    private static final double DEVIATIONS_PER_RANGE = 2;

    private static final double MOST_RANGES = 10;
    private static final double MOST_DEVIATIONS = 3;

    /** A model whose error is this many times smaller than the target's deviation has found its formula. */
    private static final double EXACT = 1e6;

    /** The rows on which a column's effect is measured, and how many columns are. */
    private static final int PROBES = 128;

    private static final int MOST_PROBED = 16;
    private static final int MOST_UNITS = 2000;

    /** A novelty, and its factor for each training row when that is left out. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Fitted(Novelty novelty, double[] leftOut) {
        public static Fitted none(int rows) {
            return new Fitted(Novelty.NONE, Matrices.filled(rows, 1));
        }

        public Fitted select(int[] rows) {
            return new Fitted(novelty, Indices.select(leftOut, rows));
        }
    }

    public Fitted fit(long seed) {
        double ratio = Math.sqrt(rows.targets().shifted(-1, rows.means()).squaredNorm() / rows.rows()) / error;
        if (!(rows.points() instanceof DensePoints points && ratio > 0 && ratio < EXACT)) {
            return Fitted.none(rows.rows());
        }
        Partition units = rows.sampling().units().parts();
        boolean worded = IntStream.range(0, points.columns())
                .anyMatch(column -> points.text(column).isPresent());
        Optional<Posterior.Fitted> posterior = learned.recipe().stream()
                .filter(unused -> rows.rows() <= MOST_FOR_POSTERIOR && !worded)
                .flatMap(recipe -> recipe.members().stream())
                .filter(member -> !(member.kernel() instanceof Leaves))
                .flatMap(member -> Posterior.fit(
                        member,
                        points.select(rows.sampling().units().oneRowEach(seed)),
                        ratio * ratio - 1,
                        Math.pow(MOST_DEVIATIONS * ratio, 2))
                        .stream())
                .findFirst();
        double[] added = posterior
                .map(found -> Indices.select(found.leftOut(), units.codes()))
                .orElse(new double[rows.rows()]);
        return new Fitted(
                new Novelty(terms(points, ratio, seed), posterior.map(Posterior.Fitted::posterior)),
                Novelty.factors(added));
    }

    /** {@code ratio} is the target's deviation, in errors. */
    private List<Feature> terms(DensePoints points, double ratio, long seed) {
        List<Feature> terms = new ArrayList<>();
        int[] byCategories = Indices.sortedBy(
                points.columns(), column -> unit.orElse(-1) == column ? Integer.MIN_VALUE : -points.categories(column));
        int[] probed = Arrays.stream(byCategories)
                .filter(column -> points.categories(column) > 0 || unit.orElse(-1) == column)
                .limit(MOST_PROBED)
                .toArray();
        DensePoints sample = points.select(
                Splitter.draw(points.rows(), probed.length == 0 ? 0 : PROBES, Purpose.CALIBRATION.random(seed, 1)));
        Matrix known =
                probed.length == 0 ? new Matrix(0, 1) : learned.predictor().predict(sample, workers);
        for (int column : probed) {
            double effect = effect(sample, known, column);
            if (points.categories(column) > 0) {
                terms.add(new Feature.Warp(column, new double[] {-1, 0}, new double[] {effect, 0}));
            } else {
                unknownNumbers(column, points.values().column(column), effect).ifPresent(terms::add);
            }
        }
        for (int column = 0; column < points.columns() && points.columns() <= MOST_COLUMNS; column++) {
            if (points.categories(column) == 0 && points.text(column).isEmpty() && unit.orElse(-1) != column) {
                beyond(column, points.values().column(column), ratio).ifPresent(terms::add);
            }
        }
        return terms;
    }

    /** The error, in usual ones, of not knowing a column: with an unseen category, or with another row's number. */
    private double effect(DensePoints sample, Matrix known, int column) {
        DensePoints changed = sample.select(Indices.range(0, sample.rows()));
        for (int row = 0; row < sample.rows(); row++) {
            changed.values()
                    .set(
                            row,
                            column,
                            sample.categories(column) > 0 ? -1 : sample.get((row + 1) % sample.rows(), column));
        }
        return Math.sqrt(learned.predictor()
                                .predict(changed, workers)
                                .minus(known)
                                .squaredNorm()
                        / sample.rows())
                / error;
    }

    /** A term that is {@code effect} everywhere but at the given names. */
    private static Optional<Feature> unknownNumbers(int column, double[] cells, double effect) {
        double[] names = Arrays.stream(cells).distinct().sorted().toArray();
        double gap = IntStream.range(1, names.length)
                        .mapToDouble(i -> names[i] - names[i - 1])
                        .min()
                        .orElse(0)
                / 4;
        double[] knots = Arrays.stream(names)
                .flatMap(name -> DoubleStream.of(name - gap, name, name + gap))
                .distinct()
                .toArray();
        double[] values = IntStream.range(0, knots.length)
                .mapToDouble(knot -> knot % 3 == 1 ? 0 : effect)
                .toArray();
        return names.length <= MOST_UNITS && knots.length == 3 * names.length
                ? Optional.of(new Feature.Warp(column, knots, values))
                : Optional.empty();
    }

    private static Optional<Feature> beyond(int column, double[] cells, double ratio) {
        DoubleSummaryStatistics seen = Arrays.stream(cells).summaryStatistics();
        double far = MOST_RANGES * (seen.getMax() - seen.getMin());
        double most = MOST_RANGES * DEVIATIONS_PER_RANGE * ratio;
        double[] knots = {seen.getMin() - far, seen.getMin(), seen.getMax(), seen.getMax() + far};
        return far > 0 && Double.isFinite(far)
                ? Optional.of(new Feature.Warp(column, knots, new double[] {most, 0, 0, most}))
                : Optional.empty();
    }
}

package dev.mercer.internal.series;

import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Points;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * How far the truth may lie from a {@link Forecaster}'s forecasts. The processes give each row a deviation, and the
 * backtests say how many deviations are needed.
 *
 * @param series one for each series, and in a panel one more for those that are new
 * @param misses ascending and evenly spaced in rank, the sizes of the backtests' errors in deviations
 * @param trust their share in a multiple; Student's t has the rest
 */
@SuppressWarnings("ArrayRecordComponent")
public record Fan(Timeline timeline, List<Widening> series, double[] misses, double trust) {
    private static final int MOST_MISSES = 400;

    /** Real series stray farther than their own past suggests: 1.75 deviations hold 90% of errors, and not 1.64. */
    private static final TDistribution USUAL = TDistribution.of(6);

    private static final double USUAL_SCALE = 0.9;

    /** Backtests are trusted by half when they are worth this many independent forecasts. */
    private static final double HALF_TRUSTED = 12;

    public Fan {
        series = List.copyOf(series);
        if (series.isEmpty() || !(trust >= 0 && trust < 1) || (misses.length == 0 && trust > 0)) {
            throw new InputException("a forecast's intervals need a series, and misses if they trust any");
        }
    }

    /** From backtests' errors in deviations, which are worth so many {@code independent} forecasts. */
    public static Fan of(Timeline timeline, List<Widening> series, double[] scores, double independent) {
        double[] sorted = Arrays.stream(scores)
                .map(Math::abs)
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        double[] misses = new double[Math.min(sorted.length, MOST_MISSES)];
        Arrays.setAll(misses, i -> sorted[(int) ((i + 0.5) * sorted.length / misses.length)]);
        return new Fan(timeline, series, misses, misses.length == 0 ? 0 : independent / (independent + HALF_TRUSTED));
    }

    /** How many deviations on each side of a forecast hold this share of the truths. */
    public double multiple(double coverage) {
        double usual = USUAL_SCALE * USUAL.inverseCumulativeProbability((1 + coverage) / 2);
        double seen = trust == 0 ? 0 : misses[Math.min((int) (coverage * misses.length), misses.length - 1)];
        return trust * seen + (1 - trust) * usual;
    }

    /** The scale of each row's errors on one side: −1 for below, and 1 for above. */
    public double[] scales(Points points, double[] forecasts, int side) {
        double[] scales = new double[forecasts.length];
        for (int row = 0; row < scales.length; row++) {
            int code = Forecaster.series(points, row, Math.max(series.size() - 1, 1));
            Widening own = series.get(code < 0 ? series.size() - 1 : code);
            scales[row] = own.scale(Forecaster.step(timeline, points, row), forecasts[row], side);
        }
        return scales;
    }
}

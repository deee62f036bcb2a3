package dev.mercer.internal.series;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.Predictor;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Predicts one series in time, or those of a panel. A point's last column is its time, and in a panel the one before
 * names its series.
 *
 * @param tracks one for each series, in the order of their codes
 * @param typical the series of median level, which stands in for any that is new
 * @param effects a function of all the columns but the time, which is added to the values or to their logarithms,
 *     whichever the processes are of
 */
public record Forecaster(Timeline timeline, Blend blend, List<Track> tracks, int typical, Optional<Predictor> effects)
        implements Predictor {
    private static final int ROWS_PER_TASK = 4096;

    public Forecaster {
        tracks = List.copyOf(tracks);
        boolean valid = typical >= 0
                && typical < tracks.size()
                && effects.map(Predictor::outputs).orElse(1) == 1;
        int width = Season.width(blend.seasons());
        for (Track track : tracks) {
            valid &= track.states().size() == blend.processes().size()
                    && track.states().stream().allMatch(state -> state.amplitudes().length <= width);
        }
        if (!valid) {
            throw new InputException("a forecast needs a series, each with a state that suits every process");
        }
    }

    @Override
    public int outputs() {
        return 1;
    }

    @Override
    public Matrix predict(Points points, Workers workers) {
        double[] values = effects.map(
                        own -> own.predict(withoutTime(points), workers).column(0))
                .orElseGet(() -> new double[points.rows()]);
        workers.forEach((values.length + ROWS_PER_TASK - 1) / ROWS_PER_TASK, task -> {
            for (int row = task * ROWS_PER_TASK; row < Math.min((task + 1) * ROWS_PER_TASK, values.length); row++) {
                double own = track(series(points, row, tracks.size())).at(blend, step(timeline, points, row));
                values[row] = blend.withEffect(own, values[row]);
            }
        });
        return new Matrix(values.length, 1, values);
    }

    /** The track for a series' code, which is negative for a new one. */
    public Track track(int series) {
        return tracks.get(series < 0 ? typical : series);
    }

    /** The codes of up to so many series, those with the largest latest values first. */
    public int[] largest(int count) {
        int[] all =
                Indices.sortedBy(tracks.size(), code -> -Math.abs(track(code).lastValue(Double.POSITIVE_INFINITY)));
        return Arrays.copyOf(all, Math.min(count, all.length));
    }

    /** The code of a row's series, of so many; negative for a new one. */
    public static int series(Points points, int row, int count) {
        double code = count == 1 ? 0 : points.columns() < 2 ? -1 : points.get(row, points.columns() - 2);
        return code < count ? (int) code : -1;
    }

    public static double step(Timeline timeline, Points points, int row) {
        return timeline.steps(points.get(row, points.columns() - 1));
    }

    /** The points as the {@link #effects} see them. */
    public static DensePoints withoutTime(Points points) {
        if (!(points instanceof DensePoints dense)) {
            throw new InputException("the points lack the model's time; make them with its encoder");
        }
        int[] categories = new int[dense.columns() - 1];
        Arrays.setAll(categories, dense::categories);
        DensePoints others = new DensePoints(Matrices.columns(dense.values(), 0, categories.length), categories);
        for (int column = 0; column < categories.length; column++) {
            Optional<List<String>> texts = dense.text(column);
            others = texts.isPresent() ? others.withText(column, texts.get()) : others;
        }
        return others;
    }
}

package dev.mercer.internal.search.series;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.series.Blend;
import dev.mercer.internal.series.Season;
import dev.mercer.internal.series.Track;
import dev.mercer.internal.series.Widening;
import dev.mercer.numeric.Matrix;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Every process's way through one series. */
public final class Follower {
    /** What the other series say of a series' scale counts as so many of its own rows. */
    private static final double POOLED_ROWS = 3;

    /** The filter gives this much more noise to a row that is about 20 deviations out. */
    private static final double STRAY_NOISE = 30;

    /** A kernel that is learned from one series of so few rows is so unsure that it doubles the variance of a forecast. */
    private static final double DOUBTFUL_ROWS = 7;

    private final Blend blend;
    private final List<Makeup> makeups;
    private final History history;
    private final List<History> own = new ArrayList<>();
    private final List<Pass> passes = new ArrayList<>();
    private final BitSet strays = new BitSet();
    private final double[] units;

    Follower(Blend blend, List<Makeup> makeups, History history, History known) {
        this.blend = blend;
        this.makeups = makeups;
        units = new double[makeups.size()];
        this.history = history;
        for (int i = 0; i < units.length; i++) {
            Makeup makeup = makeups.get(i);
            units[i] = makeup.unit(known);
            own.add(makeup.own(history, units[i]));
            passes.add(new Pass(
                    own.get(i),
                    blend.processes().get(i).kernel(),
                    makeup.seasons(),
                    Regressors.NONE,
                    makeup.scaled(known).usualSquare()));
        }
    }

    /** Takes rows until it has so many. */
    public void until(int rows) {
        passes.forEach(pass -> pass.until(rows));
    }

    public List<Blend.State> states() {
        List<Blend.State> states = new ArrayList<>();
        for (int i = 0; i < units.length; i++) {
            Blend.State state = passes.get(i).state();
            if (makeups.get(i).amplitudes().length > 0) {
                KalmanFilter.add(state.amplitudes(), units[i], makeups.get(i).amplitudes());
            }
            states.add(state);
        }
        return states;
    }

    /** Takes all the rows, from the start, and keeps what a model needs; the rows had these {@code values}. */
    public Track track(double[] values) {
        Matrix trends = new Matrix(history.size(), units.length);
        for (int i = 0; i < units.length; i++) {
            Pass.Smoothed smoothed = passes.get(i).smooth();
            Blend.State last = passes.get(i).state();
            double[] waves = new double[last.amplitudes().length];
            for (int row = 0; row < history.size(); row++) {
                Season.fill(makeups.get(i).seasons(), history.steps()[row], waves, 0);
                double noise = smoothed.noises()[row] * smoothed.coefficients()[row];
                strays.set(
                        row,
                        (i == 0 || strays.get(row))
                                && smoothed.noises()[row] - 1 / history.weights()[row] > STRAY_NOISE);
                trends.set(row, i, own.get(i).values()[row] - noise - last.seasonal(waves));
            }
        }
        return new Track(history.steps(), values, trends, states());
    }

    /** Once it has given its track, the rows that every process all but ignored, by their places in the table. */
    public int[] strays() {
        return strays.stream().map(row -> history.rows()[row]).toArray();
    }

    public Widening widening() {
        double[] fixed = new double[Widening.HORIZONS];
        double[] relative = new double[Widening.HORIZONS];
        int rows = passes.get(0).filter().rows();
        for (int i = 0; i < units.length; i++) {
            Makeup makeup = makeups.get(i);
            double pooled = makeup.scale() > 0 ? POOLED_ROWS / (POOLED_ROWS + rows - 1) : 0;
            double scale =
                    (1 - pooled) * passes.get(i).filter().scale() + pooled * makeup.scale() * units[i] * units[i];
            double doubt = 1 + (makeup.scale() > 0 ? 0 : DOUBTFUL_ROWS / rows);
            double[] deviations =
                    Matrices.map(passes.get(i).variances(), variance -> Math.sqrt(variance * scale * doubt));
            KalmanFilter.add(
                    makeup.logarithmic() ? relative : fixed,
                    blend.processes().get(i).weight(),
                    deviations);
        }
        return new Widening(history.steps()[0], history.steps()[rows - 1], fixed, relative);
    }
}

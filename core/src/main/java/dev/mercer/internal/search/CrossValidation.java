package dev.mercer.internal.search;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.sampling.Splitter.Split;
import dev.mercer.internal.search.descent.ColumnScale;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.Predictor;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;

/**
 * Five-fold cross-validation at a bounded cost, for methods with no formula for leaving rows out. It samples the folds
 * of a large table, and uses only as many as it needs.
 */
public final class CrossValidation {
    /** Room for one of the small fits that tuning makes side by side: a few thousand rows, and their matrix. */
    public static final long FIT_BYTES = 160L << 20;

    private static final int FOLDS = 5;

    private final TrainingSet rows;
    private final List<Split> folds = new ArrayList<>();
    private int[] judged = {};
    private long fitBytes = FIT_BYTES;

    /** Each fit sees at most {@code fittedRows} rows, and about {@code judgedRows} are predicted in all. */
    public CrossValidation(TrainingSet rows, int fittedRows, int judgedRows, long seed) {
        this.rows = rows;
        SplittableRandom random = Purpose.FOLD_SAMPLE.random(seed);
        List<Split> all = Splitter.folds(rows.sampling(), FOLDS, Purpose.FOLDS.random(seed));
        // The last fold of timed rows has the most before it.
        for (int f = all.size() - 1; f >= 0 && judged.length < judgedRows; f--) {
            int[] heldOut = Splitter.sample(all.get(f).heldOut(), judgedRows, random);
            folds.add(new Split(Splitter.sample(all.get(f).kept(), fittedRows, random), heldOut));
            judged = Arrays.copyOf(judged, judged.length + heldOut.length);
            System.arraycopy(heldOut, 0, judged, judged.length - heldOut.length, heldOut.length);
        }
    }

    /** Leaves each fit at least this much memory, by running fewer at once. */
    public CrossValidation needing(long bytes) {
        fitBytes = Math.max(FIT_BYTES, bytes);
        return this;
    }

    /** Fits {@code method} to each fold, and predicts the rows that it left out. */
    public OutOfSample run(BiFunction<TrainingSet, Resources, Predictor> method, Resources resources) {
        return run(method, (chosen, kept) -> rows.points().select(chosen), resources);
    }

    /** As {@link #run}, for a final estimate: where that could matter, each fold is standardised without its left-out rows. */
    public OutOfSample estimate(
            ColumnScale scale, BiFunction<TrainingSet, Resources, Predictor> method, Resources resources) {
        return Standardised.leaking(rows.points(), scale)
                .map(columns -> run(method, columns::select, resources))
                .orElseGet(() -> run(method, resources));
    }

    /** {@code points} gives the points of some rows, as a fit to some others sees them. */
    private OutOfSample run(
            BiFunction<TrainingSet, Resources, Predictor> method,
            BiFunction<int[], int[], Points> points,
            Resources resources) {
        int most = folds.stream().mapToInt(fold -> fold.kept().length).max().orElse(0);
        long ofHeap = Footprint.of(rows, Footprint.PLAIN_COPIES).budgetFor(most, resources);
        List<Matrix> parts = resources.sideBySide(folds.size(), Math.max(fitBytes, ofHeap), (f, share) -> {
            int[] kept = folds.get(f).kept();
            return method.apply(rows.select(kept).withPoints(points.apply(kept, kept)), share)
                    .predict(points.apply(folds.get(f).heldOut(), kept), share.workers());
        });
        Matrix none = new Matrix(0, rows.targets().columns());
        return new OutOfSample(judged, parts.stream().reduce(none, Matrices::stack));
    }

    /** The weighted sum of squared errors. */
    public static double squaredError(TrainingSet rows, OutOfSample found) {
        Matrix residuals = rows.targets().select(found.rows()).minus(found.outputs());
        double[] roots = Matrices.map(Indices.select(rows.weights(), found.rows()), Math::sqrt);
        return residuals.scaledRows(roots).squaredNorm();
    }
}

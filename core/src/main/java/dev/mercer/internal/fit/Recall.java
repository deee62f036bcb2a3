package dev.mercer.internal.fit;

import dev.mercer.internal.dependence.RowHashes;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.TrainingSet;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Predicts a row that repeats from its repeats. Where most rows may be copies, the kernel is learned for new records, and
 * takes what a record's rows share for noise. This gives that share back: at a training row's very cells, the
 * prediction moves towards the mean target there, by n/(n + κ) for n rows. Anywhere else it adds nothing.
 */
final class Recall {
    /** The width of the bump at each record, against the points' size: far below any real gap, and far above rounding. */
    private static final double RELATIVE_WIDTH = 1e-5;

    /** The most frequent records are worth their cost at every prediction. */
    private static final int MOST_RECORDS = 10_000;

    private final TrainingSet rows;
    private final Partition records;
    private final Matrix sums;
    private final double[] weights;

    /** κ: the variance among a record's rows, over that of the records about the kernel's prediction. */
    private final double noiseRatio;

    Recall(TrainingSet rows, OutOfSample ofNewRecords) {
        this.rows = rows;
        records = Partition.of(RowHashes.ofFeatures(rows.points()));
        Matrix targets = rows.targets();
        sums = new Matrix(records.count(), targets.columns());
        weights = new double[records.count()];
        for (int row = 0; row < rows.rows(); row++) {
            int record = records.part(row);
            weights[record] += rows.weights()[row];
            for (int output = 0; output < targets.columns(); output++) {
                sums.set(record, output, sums.get(record, output) + rows.weights()[row] * targets.get(row, output));
            }
        }
        Matrix within = means().select(records.codes()).minus(targets);
        Matrix errors = targets.select(ofNewRecords.rows()).minus(ofNewRecords.outputs());
        double noise = within.squaredNorm() / (rows.rows() - records.count());
        noiseRatio = noise / (errors.squaredNorm() / errors.rows() - noise);
    }

    /** Whether any rows repeat, and tell more of each other than the kernel does. */
    boolean helps() {
        return noiseRatio >= 0 && Double.isFinite(noiseRatio);
    }

    private Matrix means() {
        return sums.scaledRows(Matrices.map(weights, weight -> 1 / weight));
    }

    /** The predictor, with a bump at each record. */
    Predictor addTo(Predictor general, Workers workers) {
        int[] heaviest = Indices.sortedBy(weights.length, record -> -weights[record]);
        int[] frequent = Arrays.copyOf(heaviest, Math.min(heaviest.length, MOST_RECORDS));
        Points centres =
                rows.points().select(Arrays.stream(frequent).map(records::first).toArray());
        Matrix heights = means().select(frequent).minus(general.predict(centres, workers));
        double[] trust = Matrices.map(Indices.select(weights, frequent), weight -> weight / (weight + noiseRatio));
        Kernel narrow = new Gaussian().withLengthScale(RELATIVE_WIDTH * size(centres));
        Predictor bumps =
                new KernelExpansion(narrow, centres, heights.scaledRows(trust), new double[general.outputs()]);
        return new Stack(
                List.of(new Stack.Member(1, general), new Stack.Member(1, bumps)),
                Collections.nCopies(general.outputs(), 0.0));
    }

    /** The root mean square of the points' lengths, in which a category counts as 1. */
    private static double size(Points points) {
        double squares = 0;
        if (points instanceof SparsePoints sparse) {
            for (int entry = 0; entry < sparse.start(sparse.rows()); entry++) {
                squares += sparse.value(entry) * sparse.value(entry);
            }
        }
        for (int column = 0; points instanceof DensePoints && column < points.columns(); column++) {
            for (int row = 0; row < points.rows(); row++) {
                squares += points.categories(column) > 0 ? 1 : Math.pow(points.get(row, column), 2);
            }
        }
        return squares > 0 ? Math.sqrt(squares / points.rows()) : 1;
    }

    /** The {@code outputs} for some training rows as new records, each moved towards its record's other rows. */
    Matrix asRepeats(int[] places, Matrix outputs) {
        Matrix recalled = outputs.copy();
        for (int i = 0; i < places.length; i++) {
            int record = records.part(places[i]);
            double own = rows.weights()[places[i]];
            for (int output = 0; output < outputs.columns() && records.size(record) > 1; output++) {
                double others = sums.get(record, output) - own * rows.targets().get(places[i], output);
                double blended = others + noiseRatio * outputs.get(i, output);
                recalled.set(i, output, blended / (weights[record] - own + noiseRatio));
            }
        }
        return recalled;
    }
}

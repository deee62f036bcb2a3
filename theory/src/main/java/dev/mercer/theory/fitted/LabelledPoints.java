package dev.mercer.theory.fitted;

import dev.mercer.internal.predictor.Committee;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.words.Worded;
import dev.mercer.model.Evaluation;
import dev.mercer.model.Model;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.spectrum.TradeOff;
import dev.mercer.table.Column;
import dev.mercer.table.Table;
import dev.mercer.theory.fitted.ModelSpectrum.Targets;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Rows as one of a model's kernels reads them, with their targets on its scale.
 *
 * @param available the rows from which they were drawn
 */
record LabelledPoints(Points points, Matrix targets, Targets origin, int available) {
    /** A random {@code mostRows} of a table's rows that have a target. */
    static LabelledPoints of(Model model, Strand strand, Table table, int mostRows, Resources resources) {
        Column target = table.column(model.target().name());
        int[] labelled = Indices.where(table.rows(), row -> !target.missing(row));
        TradeOff.requireRows(Math.min(labelled.length, mostRows), resources);
        Table sample = table.select(Splitter.sample(labelled, mostRows, Purpose.unseeded()));
        Evaluation evaluation = model.evaluate(sample, true, resources.workers());
        double[] actual = new double[evaluation.table().rows()];
        Arrays.setAll(actual, evaluation.outcomes()::actual);
        Matrix targets = model.labels().isEmpty()
                ? strand.scaled(Matrix.ofColumn(actual))
                : oneHot(actual.length, model.labels().size(), row -> (int) actual[row]);
        Points encoded = model.encoder().encode(evaluation.table());
        Points points = within(model.predictor(), encoded, strand.part().centres(), resources.workers());
        return new LabelledPoints(points, targets, Targets.GIVEN, labelled.length);
    }

    /** A code that is no class's gives a row of zeros. */
    static Matrix oneHot(int rows, int classes, IntUnaryOperator code) {
        Matrix targets = new Matrix(rows, classes);
        for (int row = 0; row < rows; row++) {
            int own = code.applyAsInt(row);
            if (own >= 0) {
                targets.set(row, own, 1);
            }
        }
        return targets;
    }

    /** The points that reach {@link Strand#innermost}, which have the columns of these {@code centres}. */
    private static Points within(Predictor predictor, Points points, Points centres, Workers workers) {
        if (predictor instanceof Committee committee) {
            List<Integer> own = committee.seats().get(0).columns();
            Matrix cells = new Matrix(points.rows(), own.size());
            Arrays.setAll(cells.data(), cell -> points.get(cell / own.size(), own.get(cell % own.size())));
            return new DensePoints(
                    cells, own.stream().mapToInt(points::categories).toArray());
        }
        if (!(predictor instanceof Worded worded)) {
            return points;
        }
        Worded scorer = new Worded(worded.scores(), worded.known(), worded.knownScores(), new Echo(centres.columns()));
        return ((DensePoints) centres).withValues(scorer.predict(points, workers));
    }

    /** Gives back the points that it is handed. */
    private record Echo(int outputs) implements Predictor {
        @Override
        public Matrix predict(Points points, Workers workers) {
            return ((DensePoints) points).values();
        }
    }
}

package dev.mercer.internal.uncertainty;

import dev.mercer.internal.kernel.Feature;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import java.util.Arrays;
import java.util.List;

/**
 * The size of error to expect at a row, by which its interval is scaled: u(x) = {@code typical} · exp(clip(Σ terms,
 * {@code least}, {@code most})).
 *
 * @param ofColumns terms that each read one encoded column
 * @param ofPrediction terms that read the prediction
 */
public record Spread(double typical, List<Feature> ofColumns, List<Feature> ofPrediction, double least, double most) {
    /** The same at every row. */
    static final Spread CONSTANT = new Spread(1, List.of(), List.of(), 0, 0);

    public Spread {
        ofColumns = List.copyOf(ofColumns);
        ofPrediction = List.copyOf(ofPrediction);
        if (!(typical > 0 && least <= most && Double.isFinite(typical + least + most))) {
            throw new InputException("a spread needs a positive size and finite limits");
        }
    }

    /** u for each row. */
    public double[] of(Points points, double[] predictions) {
        Matrix sums = new Matrix(predictions.length, 1);
        ofColumns.forEach(term -> sums.add(1, Matrix.ofColumn(values(term, points))));
        for (Feature term : ofPrediction) {
            double[] cells = predictions.clone();
            term.applyToAll(cells);
            sums.add(1, Matrix.ofColumn(cells));
        }
        return Matrices.map(sums.data(), sum -> typical * Math.exp(Math.max(least, Math.min(most, sum))));
    }

    static double[] values(Feature term, Points points) {
        double[] cells = new double[points.rows()];
        Arrays.setAll(cells, row -> points.get(row, term.column()));
        term.applyToAll(cells);
        return cells;
    }
}

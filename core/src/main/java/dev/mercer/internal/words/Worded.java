package dev.mercer.internal.words;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.SplitMix;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.Predictor;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A predictor that sees the scores of a row's words in place of its free text. It learned from scores that no row's own
 * target had shaped, so a text that training rows had keeps the score that it had there.
 *
 * @param known the ascending {@linkplain #keys keys} of those texts
 * @param knownScores a row for each
 */
@SuppressWarnings("ArrayRecordComponent") // There may be a hundred thousand.
public record Worded(WordScores scores, long[] known, Matrix knownScores, Predictor predictor) implements Predictor {
    public Worded {
        boolean ascending = IntStream.range(1, known.length).allMatch(i -> known[i - 1] < known[i]);
        if (!ascending
                || knownScores.rows() != known.length
                || knownScores.columns() != scores.weights().columns()) {
            throw new InputException("known texts need ascending keys, and scores for each");
        }
    }

    @Override
    public int outputs() {
        return predictor.outputs();
    }

    @Override
    public Matrix predict(Points points, Workers workers) {
        List<Lexicon> lexicons = scores.lexicons();
        if (!(points instanceof DensePoints dense)
                || lexicons.stream().anyMatch(own -> own.column() >= points.columns())) {
            throw new InputException("the points lack the model's free text; make them with its encoder");
        }
        int[] places = Arrays.stream(keys(dense, lexicons))
                .mapToInt(key -> Arrays.binarySearch(known, key))
                .toArray();
        int width = knownScores.columns();
        Matrix found = new Matrix(places.length, width);
        scores.fill(dense, Indices.where(places.length, row -> places[row] < 0), found, workers);
        for (int row : Indices.where(places.length, row -> places[row] >= 0)) {
            System.arraycopy(knownScores.data(), places[row] * width, found.data(), row * width, width);
        }
        return predictor.predict(scored(dense, lexicons, found), workers);
    }

    /** For each row, one hash of the fingerprints of all its texts. */
    public static long[] keys(DensePoints points, List<Lexicon> lexicons) {
        long[] keys = new long[points.rows()];
        for (Lexicon lexicon : lexicons) {
            Arrays.setAll(
                    keys, row -> SplitMix.mix(keys[row] + Double.doubleToLongBits(points.get(row, lexicon.column()))));
        }
        return keys;
    }

    /** The points as the inner predictor sees them: the columns that are no free text, and then the scores. */
    public static DensePoints scored(DensePoints points, List<Lexicon> lexicons, Matrix scores) {
        int[] others = Indices.where(points.columns(), j -> lexicons.stream().noneMatch(own -> own.column() == j));
        Matrix cells = new Matrix(points.rows(), others.length + scores.columns());
        for (int row = 0; row < points.rows(); row++) {
            for (int j = 0; j < cells.columns(); j++) {
                cells.set(row, j, j < others.length ? points.get(row, others[j]) : scores.get(row, j - others.length));
            }
        }
        int[] categories = Arrays.stream(others).map(points::categories).toArray();
        return new DensePoints(cells, Arrays.copyOf(categories, cells.columns()));
    }
}

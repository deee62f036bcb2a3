package dev.mercer.internal.search.words;

import dev.mercer.internal.encoding.Moments;
import dev.mercer.internal.words.Lexicon;
import dev.mercer.internal.words.Tokeniser;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.numeric.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Lays rows out for {@link WordRidge}: their terms, a constant, and other columns as linear terms. With those beside
 * them, the words are left to learn what the rest of the table does not already say.
 */
final class WordDesign {
    /** In deviations. A linear term is not to be trusted farther out. */
    private static final double REACH = 3;

    private WordDesign() {}

    static SparsePoints of(DensePoints points, List<Lexicon> lexicons, int[] others, Workers workers) {
        SparsePoints[][] vectors = new SparsePoints[points.rows()][lexicons.size()];
        workers.forEach(
                points.rows(),
                Tokeniser::new,
                (tokeniser, row) ->
                        Arrays.setAll(vectors[row], own -> lexicons.get(own).vector(points, row, tokeniser)));
        List<Moments> moments = Arrays.stream(others)
                .mapToObj(column -> Moments.of(points.values().column(column)))
                .toList();
        int[] starts = new int[points.rows() + 1];
        IntStream.Builder places = IntStream.builder();
        DoubleStream.Builder values = DoubleStream.builder();
        int width = 0;
        for (int row = 0; row < points.rows(); row++) {
            width = 0;
            starts[row + 1] = starts[row] + 1 + others.length;
            for (SparsePoints vector : vectors[row]) {
                for (int entry = 0; entry < vector.start(1); entry++) {
                    places.add(width + vector.column(entry));
                    values.add(vector.value(entry));
                }
                starts[row + 1] += vector.start(1);
                width += vector.columns();
            }
            places.add(width++);
            values.add(1);
            for (int i = 0; i < others.length; i++) {
                double cell = points.get(row, others[i]);
                int categories = points.categories(others[i]);
                places.add(width + (categories > 0 ? Math.max((int) cell, 0) : 0));
                values.add(categories == 0 ? standardised(cell, moments.get(i)) : cell < 0 ? 0 : 1);
                width += Math.max(categories, 1);
            }
        }
        return new SparsePoints(
                width, starts, places.build().toArray(), values.build().toArray());
    }

    private static double standardised(double cell, Moments moments) {
        return moments.deviation() > 0
                ? Math.max(-REACH, Math.min(REACH, (cell - moments.mean()) / moments.deviation()))
                : 0;
    }
}

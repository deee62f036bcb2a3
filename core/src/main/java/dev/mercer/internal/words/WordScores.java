package dev.mercer.internal.words;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.numeric.Workers;
import java.util.Arrays;
import java.util.List;

/**
 * Functions in the space of the linear kernel on TF-IDF vectors, summed over the columns of free text.
 *
 * @param weights a column for each score, and a row for each term of each lexicon in turn
 */
public record WordScores(List<Lexicon> lexicons, Matrix weights) {
    private static final int TASK_ROWS = 128;

    public WordScores {
        lexicons = List.copyOf(lexicons);
        if (weights.rows() != terms(lexicons) || weights.columns() == 0) {
            throw new InputException("the scores of words need a weight for each term");
        }
    }

    public static int terms(List<Lexicon> lexicons) {
        return lexicons.stream().mapToInt(lexicon -> lexicon.terms().size()).sum();
    }

    /** Writes the scores of some {@code rows} of the points into the same rows of {@code scores}, which hold zeros. */
    public void fill(DensePoints points, int[] rows, Matrix scores, Workers workers) {
        workers.forEach((rows.length + TASK_ROWS - 1) / TASK_ROWS, Tokeniser::new, (tokeniser, task) -> {
            for (int i = task * TASK_ROWS; i < Math.min((task + 1) * TASK_ROWS, rows.length); i++) {
                int first = 0;
                for (Lexicon lexicon : lexicons) {
                    add(lexicon.vector(points, rows[i], tokeniser), first, scores, rows[i]);
                    first += lexicon.terms().size();
                }
            }
        });
    }

    private void add(SparsePoints vector, int first, Matrix scores, int row) {
        for (int entry = 0; entry < vector.start(1); entry++) {
            for (int score = 0; score < scores.columns(); score++) {
                scores.data()[row * scores.columns() + score] +=
                        vector.value(entry) * weights.get(first + vector.column(entry), score);
            }
        }
    }

    /**
     * The terms of one lexicon that do most over the training rows to raise a score or, if {@code sign} is −1, to lower
     * it. There are fewer than {@code count} if fewer do so at all.
     */
    public List<String> strongest(int lexicon, int score, int sign, int count) {
        Lexicon own = lexicons.get(lexicon);
        int first = terms(lexicons.subList(0, lexicon));
        double[] pulls = new double[own.terms().size()];
        Arrays.setAll(pulls, term -> sign * weights.get(first + term, score) * own.spread(term));
        return Arrays.stream(Indices.sortedBy(pulls.length, term -> -pulls[term]))
                .filter(term -> pulls[term] > 0)
                .limit(count)
                .mapToObj(own.terms()::get)
                .toList();
    }
}

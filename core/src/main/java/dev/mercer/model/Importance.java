package dev.mercer.model;

import dev.mercer.internal.predictor.Stack;
import dev.mercer.internal.words.WordScores;
import dev.mercer.internal.words.Worded;
import dev.mercer.solver.Predictor;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * How much a model's predictions depend on one column. Pairs of training rows exchange that column's cells, and the
 * predictions, or the probabilities, are compared before and after. This describes the model, not what causes what.
 *
 * @param change the root mean square of the movement, in the target's units or as a distance between probabilities
 * @param share the square of {@code change} as a share of the sum of all the columns' squares
 */
public record Importance(String column, double change, double share) {
    /**
     * The words, and pairs of words, of one column of free text that do most to move predictions one way.
     *
     * @param towards {@code higher} or {@code lower} for regression, and otherwise a class
     * @param terms up to ten, strongest first, in the lower case in which they are matched
     */
    public record Words(String column, String towards, List<String> terms) {
        private static final int MOST_TERMS = 10;

        public Words {
            terms = List.copyOf(terms);
        }

        static List<Words> of(Model model) {
            List<String> ways = model.labels().isEmpty() ? List.of("lower", "higher") : model.labels();
            List<String> columns = model.encoder().textInputs();
            List<Words> all = new ArrayList<>();
            for (WordScores scores : scores(model.predictor()).toList()) {
                boolean oneScore = ways.size() == 2;
                for (int text = 0; text < columns.size(); text++) {
                    for (int way = 0; way < ways.size(); way++) {
                        int sign = oneScore && way == 0 ? -1 : 1;
                        List<String> terms = scores.strongest(text, oneScore ? 0 : way, sign, MOST_TERMS);
                        all.add(new Words(columns.get(text), ways.get(way), terms));
                    }
                }
            }
            return all.stream().filter(words -> !words.terms.isEmpty()).toList();
        }

        /** What is recalled of repeated rows is stacked on top. */
        private static Stream<WordScores> scores(Predictor predictor) {
            if (predictor instanceof Stack stack) {
                return stack.members().stream().flatMap(member -> scores(member.predictor()));
            }
            return predictor instanceof Worded worded ? Stream.of(worded.scores()) : Stream.empty();
        }
    }
}

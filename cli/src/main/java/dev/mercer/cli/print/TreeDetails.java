package dev.mercer.cli.print;

import dev.mercer.internal.predictor.Committee;
import dev.mercer.internal.predictor.Linked;
import dev.mercer.internal.predictor.PredictorKind;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.internal.trees.Leaves;
import dev.mercer.internal.trees.Pooled;
import dev.mercer.internal.words.Worded;
import dev.mercer.model.Model;
import dev.mercer.model.Task;
import dev.mercer.solver.Predictor;
import java.util.Optional;

/** The boosted trees among a model's kernels. */
record TreeDetails(Model model, Leaves leaves) {
    /** Empty for fold models too, which have no recipe and each have their own trees. */
    static Optional<TreeDetails> of(Model model) {
        return model.recipe().stream()
                .flatMap(recipe -> recipe.members().stream())
                .filter(member -> member.kernel() instanceof Leaves)
                .map(member -> new TreeDetails(model, (Leaves) member.kernel()))
                .findFirst();
    }

    /** Whether a predictor has trees anywhere. */
    static boolean within(Predictor predictor) {
        return switch (PredictorKind.of(predictor)) {
            case FOREST -> true;
            case WORDED -> within(((Worded) predictor).predictor());
            case POOLED -> within(((Pooled) predictor).logOdds());
            case LINKED -> within(((Linked) predictor).predictor());
            case STACK -> ((Stack) predictor).members().stream().anyMatch(member -> within(member.predictor()));
            case COMMITTEE -> ((Committee) predictor).seats().stream().anyMatch(seat -> within(seat.predictor()));
            case KERNEL_EXPANSION,
                    CELL_EXPANSION,
                    SVM_CLASSIFIER,
                    SVM_REGRESSOR,
                    POLYNOMIAL_FIT,
                    BASIS_EXPANSION,
                    FORECASTER,
                    OPAQUE -> false;
        };
    }

    void describe(Text text) {
        long pairs = leaves.tallies().stream()
                .filter(tally -> tally.first() != tally.second())
                .count();
        String tallies = leaves.tallies().isEmpty()
                ? ""
                : "; they read tallies of the target by category, for "
                        + Figures.count(leaves.tallies().size() - pairs, "column")
                        + (pairs == 0 ? "" : " and " + Figures.count(pairs, "pair") + " of columns");
        String trees = Figures.count(leaves.trees()) + " boosted, of depth " + Leaves.DEPTH + tallies;
        if (model.task() == Task.REGRESSION) {
            text.row("Trees", trees);
        } else {
            text.row("Trees", trees, "(their probabilities and the other kernels' are joined by a geometric mean)");
        }
    }

    void add(Json json) {
        Json trees = new Json().put("count", leaves.trees()).put("depth", Leaves.DEPTH);
        json.put("trees", trees.put("tallies", leaves.tallies().size()));
    }
}

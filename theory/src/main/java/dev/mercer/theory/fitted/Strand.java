package dev.mercer.theory.fitted;

import dev.mercer.internal.predictor.Committee;
import dev.mercer.internal.predictor.KernelPart;
import dev.mercer.internal.predictor.Link;
import dev.mercer.internal.trees.Leaves;
import dev.mercer.internal.words.Worded;
import dev.mercer.model.Model;
import dev.mercer.numeric.Matrix;
import dev.mercer.solver.Predictor;
import dev.mercer.tuning.Recipe;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * One kernel of a model, with what the recipe says of its solve.
 *
 * @param noise λ times the training rows; 0 if it is not known
 */
record Strand(KernelPart part, Optional<Link> link, double noise, long trainingRows) {
    /** The weightiest first. Of fold models only the first is read, since each has columns of its own. */
    static List<Strand> of(Model model) {
        List<KernelPart> parts = KernelPart.byWeight(innermost(model.predictor()));
        List<Recipe.Member> members = model.recipe().stream()
                .flatMap(recipe -> recipe.members().stream())
                // A machine's penalty weighs another loss.
                .filter(member ->
                        !(member.kernel() instanceof Leaves) && !model.method().equals("svm"))
                .sorted(Comparator.comparingDouble(member -> -member.weight()))
                .toList();
        long rows = model.provenance().trainingRows();
        return IntStream.range(0, parts.size())
                .mapToObj(i -> members.size() == parts.size()
                        ? new Strand(
                                parts.get(i),
                                members.get(i).link(),
                                members.get(i).noise(),
                                rows)
                        : new Strand(parts.get(i), Optional.empty(), 0, rows))
                .toList();
    }

    /** The predictor that reads points as its kernels do: with scores for free text, and in one fold's columns. */
    static Predictor innermost(Predictor predictor) {
        if (predictor instanceof Committee committee) {
            return innermost(committee.seats().get(0).predictor());
        }
        return predictor instanceof Worded worded ? worded.predictor() : predictor;
    }

    OptionalDouble lambda() {
        return noise > 0 && trainingRows > 0
                ? OptionalDouble.of(noise / (double) trainingRows)
                : OptionalDouble.empty();
    }

    /** Targets on this kernel's scale. */
    Matrix scaled(Matrix targets) {
        return Link.scaled(link, targets);
    }

    /** The way back, without the correction that predictions get. */
    Matrix unscaled(Matrix targets) {
        return link.map(own -> own.withBias(0).backward(targets)).orElse(targets);
    }
}

package dev.mercer.internal.search;

import dev.mercer.internal.search.descent.ColumnScale;
import dev.mercer.internal.text.Setting;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.tuning.Effort;
import dev.mercer.tuning.Recipe;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * What the user has fixed about a ridge fit; the rest is tuned.
 *
 * @param kernel at length scale 1, or with scales of its own, which {@code lengthScale} then multiplies
 * @param centres if present, the solve is Nyström's
 * @param intercept whether the targets' mean is taken out first
 * @param recipe if present, it is fitted as it is, and nothing is tuned
 */
public record RidgeSettings(
        Solver solver,
        Optional<Kernel> kernel,
        OptionalDouble lengthScale,
        OptionalDouble lambda,
        ColumnScale scale,
        OptionalInt centres,
        Effort effort,
        boolean intercept,
        Optional<Recipe> recipe) {

    /** How the final solve is done. */
    public enum Solver {
        /** Cells for a searched kernel. For any other, exact while that is affordable, and then Nyström. */
        AUTO,
        /** As AUTO, but with cells for a given recipe too. */
        CELLS,
        EXACT,
        NYSTROM;

        boolean automatic() {
            return this == AUTO || this == CELLS;
        }
    }

    public RidgeSettings {
        if (lambda.isPresent() && !(lambda.getAsDouble() >= 0 && Double.isFinite(lambda.getAsDouble()))) {
            throw InputException.of("%s must be 0 or more, got %s", Setting.LAMBDA, lambda.getAsDouble());
        }
        if (centres.isPresent() && centres.getAsInt() < 1) {
            throw InputException.of("%s must be at least 1, got %s", Setting.CENTRES, centres.getAsInt());
        }
        if (centres.isPresent() && solver == Solver.EXACT) {
            throw InputException.of(
                    "%s is the exact solution, on every row; leave out %s or use %s",
                    Setting.METHOD.is("ridge"), Setting.CENTRES, Setting.METHOD.is("nystrom"));
        }
    }

    /** The settings under which a sample, with {@code times} fewer rows, has the noise that λ gives all the rows. */
    public RidgeSettings forSample(double times) {
        OptionalDouble scaled = lambda.isPresent() ? OptionalDouble.of(lambda.getAsDouble() * times) : lambda;
        return new RidgeSettings(solver, kernel, lengthScale, scaled, scale, centres, effort, intercept, recipe);
    }

    public RidgeSettings withRecipe(Optional<Recipe> other) {
        return new RidgeSettings(solver, kernel, lengthScale, lambda, scale, centres, effort, intercept, other);
    }

    /** Whether the kernel is left to the search. */
    public boolean searches() {
        return recipe.isEmpty() && kernel.isEmpty() && lengthScale.isEmpty() && lambda.isEmpty();
    }
}

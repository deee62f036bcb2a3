package dev.mercer.model;

import dev.mercer.numeric.InputException;
import dev.mercer.table.Encoder;
import dev.mercer.tuning.ColumnScale;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.Recipe;
import dev.mercer.tuning.RidgeLearner;
import dev.mercer.tuning.RidgeSettings;
import java.util.Optional;

/** Turns settings into a {@link Learner}, and refuses those that the method would ignore. */
final class Learners {
    private Learners() {}

    static Learner choose(Settings settings, boolean sparse) {
        if (settings.like.isPresent()) {
            refuse(settings, "--like, which fixes the kernel", "kernel", "length-scale", "lambda", "scale", "radius");
            refuse(settings, "--like, which fixes the columns", "features");
        }
        if (settings.learner.isPresent()) {
            refuse(settings, "a learner of your own", "method", "kernel", "length-scale", "lambda", "centres");
            refuse(settings, "a learner of your own", "cost", "epsilon", "radius", "degree");
            return settings.learner.get();
        }
        return switch (settings.method) {
            case AUTO -> ridge(settings, RidgeSettings.Solver.AUTO, sparse);
            case RIDGE -> ridge(settings, RidgeSettings.Solver.EXACT, sparse);
            case NYSTROM -> ridge(settings, RidgeSettings.Solver.NYSTROM, sparse);
            case SVM, LINEAR -> throw new InputException("this method is not available");
        };
    }

    /** What the encoder does to numbers. */
    static Encoder.Scaling scaling(Settings settings, boolean sparse) {
        boolean linear = settings.method == Method.LINEAR;
        if (settings.scale.orElse(sparse || linear ? Scale.NONE : Scale.STANDARD) != Scale.NONE) {
            return Encoder.Scaling.STANDARD;
        }
        boolean exactly = settings.scale.isPresent() || !settings.intercept;
        return exactly ? Encoder.Scaling.NONE_KEEPING_CONSTANTS : Encoder.Scaling.NONE;
    }

    private static Learner ridge(Settings settings, RidgeSettings.Solver solver, boolean sparse) {
        refuse(settings, "kernel ridge; it is for --method svm", "cost", "epsilon");
        if (settings.kernel.isEmpty()) {
            refuse(settings, "this kernel; it is for --method linear or --kernel polynomial", "degree");
        }
        return new RidgeLearner(new RidgeSettings(
                solver,
                settings.kernel,
                settings.lengthScale,
                settings.lambda,
                columnScale(settings, sparse),
                settings.centres,
                settings.effort,
                settings.intercept,
                settings.like.map(Learners::recipeOf)));
    }

    private static Recipe recipeOf(Model old) {
        Optional<Recipe> recipe = old.recipe();
        if (recipe.isEmpty() || old.contents().knownRows().sketches().isEmpty()) {
            throw new InputException(
                    "--like needs a model with a kernel that Mercer fitted, but this one's method is " + old.method());
        }
        return recipe.get();
    }

    private static ColumnScale columnScale(Settings settings, boolean sparse) {
        if (settings.scale.isEmpty()) {
            return sparse ? ColumnScale.AS_ENCODED : ColumnScale.TUNED;
        }
        return settings.scale.get() == Scale.RANK ? ColumnScale.RANK : ColumnScale.AS_ENCODED;
    }

    static void refuse(Settings settings, String what, String... options) {
        for (String option : options) {
            if (settings.gave(option)) {
                throw new InputException("--" + option + " does not go with " + what + "; leave one of them out");
            }
        }
    }
}

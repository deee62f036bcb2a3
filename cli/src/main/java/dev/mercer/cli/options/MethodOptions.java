package dev.mercer.cli.options;

import dev.mercer.model.Method;
import dev.mercer.model.Model;
import dev.mercer.model.Scale;
import dev.mercer.model.Trainer;
import dev.mercer.tuning.Effort;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How a model is learned, as a picocli mixin. What is left out is tuned. */
final class MethodOptions {
    private enum Intercept {
        FITTED,
        NONE
    }

    @Option(
            names = "--method",
            paramLabel = "NAME",
            description =
                    "auto (the default: ridge, solved in local cells on large tables), ridge, cells, nystrom, svm or linear.")
    private @Nullable Method method;

    @Option(
            names = "--effort",
            paramLabel = "LEVEL",
            description = "How hard to search for a kernel: quick, normal (the default) or thorough.")
    private @Nullable Effort effort;

    @Option(names = "--like", paramLabel = "MODEL", description = "Reuse this model's learned kernel.")
    private @Nullable Path like;

    @Option(
            names = "--centres",
            paramLabel = "M",
            description = "Rest the model on M rows, to make it small and quick.")
    private @Nullable Integer centres;

    @Mixin
    private KernelOptions kernel = new KernelOptions();

    @Option(
            names = "--lambda",
            paramLabel = "X",
            description = "The penalty: the loss is the mean squared error + X |f|^2.")
    private @Nullable Double lambda;

    @Option(names = "--radius", paramLabel = "R", description = "Fit in the ball |f| <= R, with no penalty.")
    private @Nullable Double radius;

    @Option(
            names = "--intercept",
            paramLabel = "KIND",
            description = "fitted (the default), or none for a model with no constant term.")
    private @Nullable Intercept intercept;

    @Option(names = "--cost", paramLabel = "C", description = "The SVM's C, as in LIBSVM.")
    private @Nullable Double cost;

    @Option(
            names = "--epsilon",
            paramLabel = "E",
            description = "The size of error that SVM regression ignores, in the target's units.")
    private @Nullable Double epsilon;

    private @Nullable Model old;

    Trainer apply(Trainer given) {
        Trainer trainer = method == null ? given : given.method(method);
        trainer = effort == null ? trainer : trainer.effort(effort);
        trainer = likeModel().map(trainer::like).orElse(trainer);
        trainer = centres == null ? trainer : trainer.centres(centres);
        trainer = kernel.kernel().map(trainer::kernel).orElse(trainer);
        trainer = kernel.scale().map(trainer::scale).orElse(trainer);
        if (kernel.lengthScale().isPresent()) {
            trainer = trainer.lengthScale(kernel.lengthScale().getAsDouble());
        }
        trainer = kernel.spareDegree().map(trainer::degree).orElse(trainer);
        trainer = lambda == null ? trainer : trainer.lambda(lambda);
        trainer = radius == null ? trainer : trainer.radius(radius);
        trainer = intercept == null ? trainer : trainer.intercept(intercept == Intercept.FITTED);
        trainer = cost == null ? trainer : trainer.cost(cost);
        return epsilon == null ? trainer : trainer.epsilon(epsilon);
    }

    /** Whether an option was given that a learner handed to the trainer would not see, or must not be subject to. */
    boolean shapesTheSpace() {
        return like != null
                || effort != null
                || intercept != null
                || kernel.scale().orElse(Scale.NONE) != Scale.NONE;
    }

    @Nullable
    Path like() {
        return like;
    }

    /** The model that {@code --like} names, loaded once. */
    Optional<Model> likeModel() {
        if (old == null && like != null) {
            old = ModelFiles.load(like);
        }
        return Optional.ofNullable(old);
    }
}

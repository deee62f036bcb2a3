package dev.mercer.model;

import dev.mercer.certificate.Basis;
import dev.mercer.internal.encoding.TableEncoder.Scaling;
import dev.mercer.internal.fit.FitSettings;
import dev.mercer.internal.fit.FitSettings.Ancestor;
import dev.mercer.internal.predictor.PredictorKind;
import dev.mercer.internal.ridge.Ball;
import dev.mercer.internal.search.BallLearner;
import dev.mercer.internal.search.KernelChoice;
import dev.mercer.internal.search.LinearLearner;
import dev.mercer.internal.search.RidgeLearner;
import dev.mercer.internal.search.RidgeSettings;
import dev.mercer.internal.search.SvmLearner;
import dev.mercer.internal.search.descent.ColumnScale;
import dev.mercer.internal.svm.SupportVectorMachine;
import dev.mercer.internal.svm.SvmTraining;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.kernel.Gaussian;
import dev.mercer.numeric.InputException;
import dev.mercer.solver.linear.PolynomialRegression;
import dev.mercer.tuning.Effort;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.Recipe;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;

/** Turns settings into a {@link Learner}, and refuses those that the method would ignore. */
final class Learners {
    private Learners() {}

    static FitSettings.Method resolve(Settings settings, boolean sparse) {
        Settings quick = settings.copy();
        quick.effort = Effort.QUICK;
        boolean plain = settings.intercept && settings.method != Method.LINEAR && settings.learner.isEmpty();
        Optional<Ancestor> like = settings.like
                .map(Model::contents)
                .map(old -> new Ancestor(old.pipeline(), old.schema().header(), old.knownRows()));
        Learner learner = choose(settings, sparse);
        Learner quickest = choose(quick, sparse);
        Scaling ofDense = scaling(settings, false);
        Scaling ofSparse = scaling(settings, true);
        return new FitSettings.Method(
                learner,
                quickest,
                ofDense,
                ofSparse,
                settings.intercept,
                isAutomatic(settings),
                plain,
                barsText(settings),
                like);
    }

    /** Scores of words are learned from the targets, which a space that is fixed beforehand does not allow. */
    private static Optional<Note> barsText(Settings settings) {
        if (settings.solvedElsewhere) {
            return Optional.of(Note.of("a fit on Spark or in separate steps"));
        }
        if (settings.basis != Basis.HOLDOUT) {
            return Optional.of(Note.of("%s", Setting.CERTIFICATE.is(settings.basis.key())));
        }
        if (settings.method == Method.SVM || settings.method == Method.LINEAR) {
            return Optional.of(Note.of("%s", Setting.METHOD.is(settings.method == Method.SVM ? "svm" : "linear")));
        }
        if (settings.learner.isPresent()) {
            return Optional.of(ownLearner(settings));
        }
        return Stream.of(Setting.KERNEL, Setting.LENGTH_SCALE, Setting.LAMBDA, Setting.RADIUS)
                .filter(settings.given()::contains)
                .findFirst()
                .map(fixing -> Note.of("%s", fixing));
    }

    private static Note ownLearner(Settings settings) {
        return settings.given().contains(Setting.SELECT)
                ? Note.of("%s", Setting.SELECT)
                : Note.of("a learner of your own");
    }

    private static Learner choose(Settings settings, boolean sparse) {
        if (settings.like.isPresent()) {
            Note like = Note.of("%s, which fixes the kernel", Setting.LIKE);
            settings.refuse(like, Setting.KERNEL, Setting.LENGTH_SCALE, Setting.LAMBDA, Setting.SCALE, Setting.RADIUS);
            settings.refuse(Note.of("%s, which fixes the columns", Setting.LIKE), Setting.FEATURES, Setting.TEXT);
        }
        if (settings.learner.isPresent()) {
            Note own = ownLearner(settings);
            settings.refuse(own, Setting.METHOD, Setting.KERNEL, Setting.LENGTH_SCALE, Setting.LAMBDA, Setting.CENTRES);
            settings.refuse(own, Setting.COST, Setting.EPSILON, Setting.RADIUS, Setting.DEGREE);
            return settings.learner.get();
        }
        boolean likeSvm = settings.like.flatMap(Learners::machineOf).isPresent();
        boolean likeCells = settings.like.filter(Learners::mayBeInCells).isPresent();
        return switch (likeSvm && settings.method == Method.AUTO ? Method.SVM : settings.method) {
            case AUTO -> ridge(settings, likeCells ? RidgeSettings.Solver.CELLS : RidgeSettings.Solver.AUTO, sparse);
            case RIDGE -> ridge(settings, RidgeSettings.Solver.EXACT, sparse);
            case NYSTROM -> ridge(settings, RidgeSettings.Solver.NYSTROM, sparse);
            case CELLS -> ridge(settings, RidgeSettings.Solver.CELLS, sparse);
            case SVM -> svm(settings, sparse);
            case LINEAR -> linear(settings);
        };
    }

    /** A model that was not exact need not become so, and nor need one whose kernels were searched for. */
    private static boolean mayBeInCells(Model old) {
        Set<Setting> fixing =
                Set.of(Setting.KERNEL, Setting.LENGTH_SCALE, Setting.LAMBDA, Setting.RADIUS, Setting.LIKE);
        boolean searched = old.provenance().settings().stream()
                .noneMatch(given ->
                        Setting.withKey(given.name()).filter(fixing::contains).isPresent()
                                || given.equals(new Provenance.Setting(Setting.METHOD.key(), "ridge")));
        return searched || List.of("cells", "nystrom").contains(old.method());
    }

    private static boolean isAutomatic(Settings settings) {
        Set<Setting> fixing =
                Set.of(Setting.KERNEL, Setting.LENGTH_SCALE, Setting.LAMBDA, Setting.RADIUS, Setting.CENTRES);
        boolean searched = settings.like.map(old -> PredictorKind.of(old.predictor())).stream()
                .allMatch(kind ->
                        kind == PredictorKind.STACK || kind == PredictorKind.POOLED || kind == PredictorKind.WORDED);
        return settings.method == Method.AUTO
                && settings.learner.isEmpty()
                && searched
                && Collections.disjoint(fixing, settings.given());
    }

    /** What the encoder does to numbers. */
    private static Scaling scaling(Settings settings, boolean sparse) {
        if (settings.method == Method.LINEAR) {
            // It scales for itself, and reports a coefficient for every column.
            return Scaling.NONE_KEEPING_CONSTANTS;
        }
        if (settings.scale.orElse(sparse ? Scale.NONE : Scale.STANDARD) != Scale.NONE) {
            return Scaling.STANDARD;
        }
        boolean exactly = settings.scale.isPresent() || !settings.intercept;
        return exactly ? Scaling.NONE_KEEPING_CONSTANTS : Scaling.NONE;
    }

    private static Learner ridge(Settings settings, RidgeSettings.Solver solver, boolean sparse) {
        settings.refuse(Note.of("kernel ridge; it is for %s", Setting.METHOD.is("svm")), Setting.COST, Setting.EPSILON);
        refuseDegreeWithoutKernel(settings);
        if (settings.method == Method.CELLS) {
            settings.refuse(
                    Note.of("%s; it is for %s", Setting.METHOD.is("cells"), Setting.METHOD.is("nystrom")),
                    Setting.CENTRES);
        }
        if (settings.radius.isPresent()) {
            Note ball = Note.of("%s, which determines the penalty and is solved exactly", Setting.RADIUS);
            settings.refuse(ball, Setting.LAMBDA, Setting.CENTRES);
            if (settings.method == Method.NYSTROM || settings.method == Method.CELLS) {
                settings.refuse(
                        Note.of("%s", Setting.METHOD.is(settings.method == Method.CELLS ? "cells" : "nystrom")),
                        Setting.RADIUS);
            }
            return new BallLearner(
                    kernelChoice(settings, sparse), new Ball(settings.radius.getAsDouble()), settings.intercept);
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

    private static Learner svm(Settings settings, boolean sparse) {
        Note svm = Note.of("%s, whose penalty is %s", Setting.METHOD.is("svm"), Setting.COST);
        settings.refuse(svm, Setting.LAMBDA, Setting.RADIUS, Setting.CENTRES);
        refuseDegreeWithoutKernel(settings);
        if (!settings.intercept) {
            throw InputException.of(
                    "a support vector machine always has an intercept; leave out %s", Setting.INTERCEPT.is("none"));
        }
        if (settings.like.isEmpty()) {
            return new SvmLearner(kernelChoice(settings, sparse), settings.cost, settings.epsilon);
        }
        Optional<SupportVectorMachine> old = machineOf(settings.like.get());
        if (old.flatMap(SupportVectorMachine::training).isEmpty()) {
            throw InputException.of(
                    "%s with %s needs a support vector machine that Mercer fitted",
                    Setting.LIKE, Setting.METHOD.is("svm"));
        }
        SvmTraining training = old.get().training().get();
        return new SvmLearner(
                KernelChoice.fixed(old.get().kernel()),
                OptionalDouble.of(settings.cost.orElse(training.cost())),
                settings.epsilon.isPresent() ? settings.epsilon : training.epsilon());
    }

    private static Optional<SupportVectorMachine> machineOf(Model old) {
        return switch (PredictorKind.of(old.predictor())) {
            case SVM_CLASSIFIER, SVM_REGRESSOR -> Optional.of((SupportVectorMachine) old.predictor());
            case KERNEL_EXPANSION,
                    CELL_EXPANSION,
                    POLYNOMIAL_FIT,
                    BASIS_EXPANSION,
                    FOREST,
                    POOLED,
                    STACK,
                    LINKED,
                    WORDED,
                    COMMITTEE,
                    FORECASTER,
                    OPAQUE -> Optional.empty();
        };
    }

    private static Learner linear(Settings settings) {
        Note linear = Note.of("%s, which has no kernel", Setting.METHOD.is("linear"));
        settings.refuse(linear, Setting.KERNEL, Setting.LENGTH_SCALE, Setting.CENTRES, Setting.COST, Setting.EPSILON);
        Scale scale = settings.scale.orElse(Scale.NONE);
        if (scale == Scale.RANK || settings.like.isPresent()) {
            throw InputException.of(
                    "%s works in the columns' own units; leave out %s",
                    Setting.METHOD.is("linear"), scale == Scale.RANK ? Setting.SCALE.is("rank") : Setting.LIKE);
        }
        int degree = settings.degree.orElse(1);
        return new LinearLearner(new PolynomialRegression(
                degree, settings.intercept, settings.lambda.orElse(0), settings.radius, scale == Scale.STANDARD));
    }

    private static void refuseDegreeWithoutKernel(Settings settings) {
        if (settings.kernel.isEmpty()) {
            Note users = Note.of("%s or %s", Setting.METHOD.is("linear"), Setting.KERNEL.is("polynomial"));
            settings.refuse(Note.of("this kernel; it is for %s", users), Setting.DEGREE);
        }
    }

    private static KernelChoice kernelChoice(Settings settings, boolean sparse) {
        return new KernelChoice(
                settings.kernel.orElseGet(Gaussian::new), settings.lengthScale, columnScale(settings, sparse));
    }

    private static Recipe recipeOf(Model old) {
        Optional<Recipe> recipe = old.recipe();
        if (recipe.isEmpty() || old.contents().knownRows().sketches().isEmpty()) {
            throw InputException.of(
                    "%s needs a model with a kernel that Mercer fitted, but this one's method is %s",
                    Setting.LIKE, old.method());
        }
        return recipe.get();
    }

    private static ColumnScale columnScale(Settings settings, boolean sparse) {
        if (settings.scale.isEmpty()) {
            return sparse ? ColumnScale.AS_ENCODED : ColumnScale.TUNED;
        }
        return settings.scale.get() == Scale.RANK ? ColumnScale.RANK : ColumnScale.AS_ENCODED;
    }
}

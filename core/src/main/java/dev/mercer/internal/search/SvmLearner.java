package dev.mercer.internal.search;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.predictor.Committee;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.search.CompassSearch.Hyperparameter;
import dev.mercer.internal.svm.SupportVectorMachine;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.svm.Svm;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.Recipe;
import dev.mercer.tuning.TrainingSet;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;

/**
 * A support vector machine. Whichever of the length scale, the cost and ε are absent are chosen by cross-validation.
 *
 * @param epsilon in the target's units; for regression alone
 */
public record SvmLearner(KernelChoice choice, OptionalDouble cost, OptionalDouble epsilon) implements Learner {

    private static final int TUNING_ROWS = 6000;
    private static final int PILOT_ROWS = 2000;
    private static final int JUDGED_ROWS = 1000;

    /** A trial gives up early: settings that converge slowly on a sample would take far longer on all rows. */
    private static final long TRIAL_ITERATIONS = 100_000;

    /** How sharply the smoothed error rate falls as a row's margin passes 0. */
    private static final double SHARPNESS = 8;

    public SvmLearner {
        cost.ifPresent(Svm::requireCost);
        epsilon.ifPresent(Svm::requireEpsilon);
    }

    @Override
    public Learned learn(TrainingSet rows, long seed, Resources resources) {
        if (rows.classes() && epsilon.isPresent()) {
            throw InputException.of(
                    "%s is for regression, but the target holds classes; leave it out, or give %s",
                    Setting.EPSILON, Setting.TASK.is("regression"));
        }
        double cache = (double) Svm.cacheBytes(rows.rows(), resources);
        Note otherwise = Note.of("use %s", Setting.METHOD.is("nystrom"));
        Footprint.of(rows, Footprint.PLAIN_COPIES).require(rows.rows(), cache, otherwise);
        DoubleFunction<Kernel> family = choice.family(rows.points());
        double deviation = rows.classes() ? 1 : deviation(rows);
        Hyperparameter width = choice.width(rows.points());
        // The cost and ε start in proportion to the target's spread, so that its units change nothing.
        Hyperparameter costs = cost.isPresent()
                ? Hyperparameter.fixed(cost.getAsDouble())
                : new Hyperparameter(2 * deviation / typicalValue(family.apply(width.start()), rows), 4, 7);
        Hyperparameter epsilons = rows.classes() || epsilon.isPresent()
                ? Hyperparameter.fixed(epsilon.orElse(0))
                : new Hyperparameter(deviation / 10, /* factor= */ 3, /* reach= */ 3);
        List<Hyperparameter> hyperparameters = List.of(width, costs, epsilons);
        boolean tuned = hyperparameters.stream().anyMatch(one -> one.reach() > 0);
        // A tuned cost follows the target's units, and so must the tolerance.
        double tolerance = Svm.TOLERANCE * (cost.isPresent() ? 1 : deviation);
        CrossValidation validation = tuned
                ? new CrossValidation(rows, TUNING_ROWS, 2 * JUDGED_ROWS, seed)
                : new CrossValidation(rows, PILOT_ROWS, JUDGED_ROWS, seed);
        Trials trials = new Trials(family, tolerance);
        ToDoubleFunction<double[]> loss = settings -> loss(rows, validation.run(trials.method(settings), resources));
        double[] best = new CompassSearch(hyperparameters, loss, resources.progress()).run();
        OutOfSample outOfSample = validation.estimate(choice.scale(), trials.method(best), resources);
        SupportVectorMachine machine = fit(trials.solver(best), best[2], rows, resources);
        boolean converged = machine.training().orElseThrow().converged();
        // ½‖w‖² + C Σ loss is the total loss with a penalty of ‖w‖²/2C.
        Recipe recipe = Recipe.of(machine.kernel(), Math.min(0.5 / best[1], Double.MAX_VALUE));
        Note unconverged = Note.of(
                "The support vector machine did not converge within its limit of iterations, so it"
                        + " only approximates the optimum; a smaller %s or %s helps.",
                Setting.COST, Setting.SCALE.is("standard"));
        List<Note> notes = converged ? List.of() : List.of(unconverged);
        return new Learned(machine, "svm", outOfSample, Optional.of(recipe), converged, notes);
    }

    /** Settings are the length scale, the cost and ε. */
    private record Trials(DoubleFunction<Kernel> family, double tolerance) {
        Svm solver(double[] settings) {
            return new Svm(family.apply(settings[0]), settings[1]).withTolerance(tolerance);
        }

        BiFunction<TrainingSet, Resources, Predictor> method(double[] settings) {
            Svm svm = solver(settings).withIterations(TRIAL_ITERATIONS);
            return (part, share) -> fit(svm, settings[2], part, share);
        }
    }

    private static SupportVectorMachine fit(Svm svm, double epsilon, TrainingSet rows, Resources resources) {
        Matrix targets = rows.targets();
        if (!rows.classes()) {
            return svm.regress(rows.points(), targets.column(0), epsilon, rows.weights(), resources);
        }
        int[] labels = new int[rows.rows()];
        Arrays.setAll(labels, row -> Committee.leader(targets, row));
        return svm.classify(rows.points(), labels, targets.columns(), rows.weights(), resources);
    }

    /** For classes, a smoothed error rate: the count itself is flat between nearby settings, and noisy. */
    private static double loss(TrainingSet rows, OutOfSample found) {
        if (!rows.classes()) {
            return CrossValidation.squaredError(rows, found);
        }
        double loss = 0;
        for (int i = 0; i < found.rows().length; i++) {
            int row = found.rows()[i];
            double margin = found.outputs().get(i, Committee.leader(rows.targets(), row));
            loss += rows.weights()[row] / (1 + Math.exp(SHARPNESS * margin));
        }
        return loss;
    }

    private static double deviation(TrainingSet rows) {
        double deviation = Math.sqrt(rows.targets().shifted(-1, rows.means()).squaredNorm() / rows.rows());
        return deviation > 0 ? deviation : 1;
    }

    private static double typicalValue(Kernel kernel, TrainingSet rows) {
        int[] sample = Splitter.sample(rows.rows(), JUDGED_ROWS, Purpose.unseeded());
        double[] diagonal = GramTiles.of(kernel, rows.points().select(sample)).diagonal();
        double mean = Arrays.stream(diagonal).average().orElse(1);
        return mean > 0 && Double.isFinite(mean) ? mean : 1;
    }
}

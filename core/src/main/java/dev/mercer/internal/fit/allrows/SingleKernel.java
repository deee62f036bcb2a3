package dev.mercer.internal.fit.allrows;

import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Losses;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.RidgeSystem;
import dev.mercer.internal.bounds.PacBayes;
import dev.mercer.internal.bounds.Rademacher;
import dev.mercer.internal.fit.Draft;
import dev.mercer.internal.fit.FitSettings;
import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.search.RidgeLearner;
import dev.mercer.internal.search.RidgeSettings;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Words;
import dev.mercer.internal.trees.Leaves;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Recipe;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The PAC-Bayes and Rademacher certificates, which are about exact ridge regression with one kernel. The pilot's heaviest
 * kernel is fitted again on every row: to the labels ±1, or to the target less the pilot's mean.
 */
final class SingleKernel {
    /** The prior's amplitudes are those at which its noise has the variance 4, 2, 1, 1/2 and so on. */
    private static final int AMPLITUDES = 10;

    /** Floors for the ridge, as shares of the kernel's mean diagonal. A tuned ridge is often too small to bound. */
    private static final double[] RIDGE_FLOORS = {0, 0.01, 0.1, 1};

    /** The Gram matrix, its factor and its inverse. */
    private static final int MATRICES = 3;

    private final Pilot pilot;
    private final boolean classes;
    private final Kernel kernel;
    private final double noise;
    private final double offset;
    private final double[] targets;
    private final double[] diagonal;
    private final RidgeSystem system;

    private SingleKernel(Pilot pilot, double ridgeFloor) {
        this.pilot = pilot;
        FitSettings settings = pilot.settings;
        Note exact = Note.of("%s, which is about exact ridge regression", AllRows.option(settings));
        settings.refuse(exact, Setting.WEIGHT, Setting.CENTRES);
        classes = pilot.all.classes();
        int outputs = pilot.target().outputs();
        if (classes && outputs != 2) {
            throw AllRows.refusal(settings, "two classes, and its first rows have " + outputs);
        }
        Recipe.Member member = pilot.learned.recipe().stream()
                .filter(recipe -> pilot.learner instanceof RidgeLearner ridge
                        && ridge.settings().solver() != RidgeSettings.Solver.NYSTROM
                        && ridge.settings().solver() != RidgeSettings.Solver.CELLS)
                .flatMap(recipe -> recipe.members().stream())
                .filter(each -> !(each.kernel() instanceof Leaves))
                .max(Comparator.comparingDouble(Recipe.Member::weight))
                .filter(heaviest -> heaviest.noise() > 0)
                .orElseThrow(() -> AllRows.refusal(
                        settings, "exact ridge regression, with a kernel that beats a constant and λ above 0"));
        int rows = pilot.actual.length;
        long bytes = (long) MATRICES * rows * rows * Double.BYTES;
        if (bytes > settings.resources().memoryBytes()) {
            String need = (bytes >> 20) + " MB for the matrices of " + Words.rows(rows);
            throw AllRows.refusal(settings, need + ", which is more than it may take");
        }
        kernel = member.kernel();
        boolean centred = !classes && settings.method().intercept();
        offset = centred ? pilot.draft.yardstick().guess() : 0;
        // A label that the pilot never saw gets the target 0, and counts as an error.
        targets = Matrices.map(pilot.actual, y -> !classes ? y - offset : y < 0 ? 0 : 2 * y - 1);
        diagonal = GramTiles.of(kernel, pilot.all.points()).diagonal();
        double least = ridgeFloor * Arrays.stream(diagonal, 0, pilot.size).sum() / pilot.size;
        noise = Math.max(member.noise(), least);
        system = solve(rows);
    }

    /** The prior is the posterior of the pilot's rows. The model errs at most twice as often as a drawn function. */
    static Draft byPacBayes(Pilot pilot) {
        return Arrays.stream(RIDGE_FLOORS)
                .mapToObj(floor -> new SingleKernel(pilot, floor))
                .map(fit -> fit.certified(new Measure.ErrorRate(), 2 * fit.drawnError()))
                .min(Comparator.comparingDouble(
                        fit -> fit.guarantee().orElseThrow().bound()))
                .orElseThrow();
    }

    /** The bound at the best amplitude. Every pair of ridge and amplitude has its own share of δ. */
    private double drawnError() {
        int candidates = AMPLITUDES * RIDGE_FLOORS.length;
        double least = 1;
        for (int halvings = 0; halvings < AMPLITUDES; halvings++) {
            // A target of 0 has a drawn function wrong half the time, which doubles to the certain error that it is.
            PacBayes process = new PacBayes(system, Math.scalb(4 / noise, -halvings), pilot.size);
            least = Math.min(least, process.bound(process.signErrors(), candidates, pilot.settings.delta()));
        }
        return least;
    }

    /** The radii are 1, 2, 3, … times half the norm of the pilot's own fit. For classes the loss is the ramp of margin 1. */
    static Draft byRademacher(Pilot pilot) {
        SingleKernel fit = new SingleKernel(pilot, 0);
        int[] counted = pilot.counted();
        Note noCap = Note.of("the first rows left no error from which to set a cap; give one with %s", Setting.CAP);
        Measure.Bounded measure = pilot.draft.measure(counted.length, noCap);
        Losses losses = Losses.of(IntStream.of(counted)
                .mapToDouble(row -> fit.classes
                        ? Math.max(0, Math.min(1, 1 - fit.targets[row] * fit.system.fitted(row)))
                        : measure.loss(fit.offset + fit.system.fitted(row), pilot.actual[row]))
                .toArray());
        double step = Math.max(norm(fit.solve(pilot.size)) / 2, Double.MIN_NORMAL);
        int index = (int) Math.max(1, Math.ceil(norm(fit.system) / step));
        Delta level = Rademacher.levelOfRadius(index, 1, pilot.settings.delta());
        Rademacher ball =
                new Rademacher(fit.classes ? 1 : 2 / measure.figure(1), Math.max(index * step, norm(fit.system)), 0);
        double trace = Arrays.stream(Indices.select(fit.diagonal, counted)).sum();
        return fit.certified(measure, ball.bound(losses, trace, level));
    }

    private static double norm(RidgeSystem system) {
        double[] coefficients = system.coefficients();
        DoubleStream terms =
                IntStream.range(0, system.rows()).mapToDouble(row -> coefficients[row] * system.fitted(row));
        return Math.sqrt(Math.max(0, terms.sum()));
    }

    private Points first(int rows) {
        return pilot.all.points().select(Indices.range(0, rows));
    }

    private RidgeSystem solve(int rows) {
        Matrix gram = GramTiles.of(kernel, first(rows)).toMatrix(pilot.settings.workers());
        return new RidgeSystem(gram, noise, Arrays.copyOf(targets, rows), pilot.settings.workers());
    }

    /** For classes the scores are (1 ∓ f)/2, which are on the scale of a fit to one-hot labels. */
    private KernelExpansion function(RidgeSystem solved) {
        double[] a = solved.coefficients();
        Stream<double[]> rows = Arrays.stream(a).mapToObj(value -> new double[] {-value / 2, value / 2});
        Matrix coefficients = classes ? Matrix.ofRows(rows.toArray(double[][]::new)) : Matrix.ofColumn(a);
        return new KernelExpansion(
                kernel, first(a.length), coefficients, classes ? new double[] {0.5, 0.5} : new double[] {offset});
    }

    private Draft certified(Measure.Bounded measure, double meanLoss) {
        Optional<Recipe> recipe = Optional.of(Recipe.of(kernel, noise));
        Learned deployed = new Learned(function(system), "ridge", pilot.learned.outOfSample(), recipe, List.of(), true);
        String story = "then all " + targets.length + " trained the model.";
        return pilot.certified(deployed, function(solve(pilot.size)), measure, meanLoss, story);
    }
}

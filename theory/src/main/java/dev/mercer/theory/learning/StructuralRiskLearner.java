package dev.mercer.theory.learning;

import dev.mercer.certificate.Delta;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.search.CrossValidation;
import dev.mercer.internal.search.RidgeLearner;
import dev.mercer.internal.search.RidgeSettings;
import dev.mercer.internal.search.descent.ColumnScale;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.spectrum.KernelBall;
import dev.mercer.solver.spectrum.KernelSpace;
import dev.mercer.theory.Statement;
import dev.mercer.theory.covering.SupCover;
import dev.mercer.theory.entropy.Route;
import dev.mercer.theory.risk.FreeRadiusBound;
import dev.mercer.theory.risk.Loss;
import dev.mercer.theory.risk.RademacherBound;
import dev.mercer.theory.risk.Structure;
import dev.mercer.tuning.Effort;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Structural risk minimisation: of a list of Gaussian widths and radii that depends on the declared ranges alone, takes
 * the pair whose least squares fit has the least empirical risk plus deviation. The bound holds for every function in
 * the pair's ball plus any constant in the target's range, once clipped to that range. So a fit may shrink towards the
 * rows' mean, and nothing rests on how exactly it was solved for.
 */
public record StructuralRiskLearner(Declared declared, Delta delta) implements Learner {
    /** The widths, in diagonals of the box. */
    private static final double[] WIDTHS = {1, 0.5, 0.25, 0.125, 0.0625};

    /** The kernels that share δ. */
    public static final int KERNELS = WIDTHS.length;

    /** The radii tried rise from 1/32 of the target's range to 8 times it. */
    private static final int RADII = 17;

    private static final double FIRST_RADIUS = 1.0 / 32;

    /** The candidates are fitted on this many rows, and judged on all. */
    private static final int FITTED_ROWS = 800;

    private static final double LEAST_LAMBDA = 1e-9;

    /**
     * One ball of the structure, with its fit's risk on the rows and the deviation that holds throughout it.
     *
     * @param width the length scale, in sides of the box
     * @param lambda the penalty at which ridge regression gives this ball's fit
     */
    public record Candidate(
            double width, Structure.Level level, double lambda, double empiricalRisk, double deviation) {
        public double bound() {
            return empiricalRisk + deviation;
        }
    }

    /** Every pair of width and radius, the best first. */
    public List<Candidate> candidates(TrainingSet rows, long seed, Resources resources) {
        return candidates(new BoxProblem(declared, rows), seed, resources);
    }

    @Override
    public Learned learn(TrainingSet rows, long seed, Resources resources) {
        BoxProblem problem = new BoxProblem(declared, rows);
        Candidate best = candidates(problem, seed, resources).get(0);
        Kernel kernel = problem.gaussian(best.width);
        RidgeSettings settings = new RidgeSettings(
                RidgeSettings.Solver.AUTO,
                Optional.of(kernel),
                OptionalDouble.of(1),
                OptionalDouble.of(Math.max(best.lambda, LEAST_LAMBDA)),
                ColumnScale.AS_ENCODED,
                OptionalInt.empty(),
                Effort.NORMAL,
                true,
                Optional.empty());
        Learned fit = new RidgeLearner(settings).learn(problem.centred(), seed, resources);
        KernelExpansion f = shrunkInto(best.level.radius(), (KernelExpansion) fit.predictor());
        double risk = problem.clippedError(
                f.predict(rows.points(), resources.workers()).data());
        String claim = problem.claim(
                risk + best.deviation, delta.value(), "the rows are independent and stay in the declared ranges");
        String choice = "Structural risk minimisation chose a Gaussian of length scale " + BoxProblem.atMost(best.width)
                + " sides of the box, and the radius " + BoxProblem.atMost(best.level.radius()) + ". ";
        return problem.restore(fit, f, choice + claim);
    }

    private List<Candidate> candidates(BoxProblem problem, long seed, Resources resources) {
        TrainingSet rows = problem.centred();
        TrainingSet fitted = rows.select(Splitter.sample(rows.rows(), FITTED_ROWS, Purpose.TUNING_SAMPLE.random(seed)));
        Structure structure =
                new Structure(KERNELS, FIRST_RADIUS * problem.range().width(), Math.sqrt(2), delta.value());
        double diagonal = Math.sqrt(problem.sides().size());
        List<List<Candidate>> byWidth = resources.sideBySide(
                WIDTHS.length,
                CrossValidation.FIT_BYTES,
                (i, share) -> atWidth(problem, WIDTHS[i] * diagonal, fitted, structure, share));
        return byWidth.stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingDouble(Candidate::bound))
                .toList();
    }

    private static List<Candidate> atWidth(
            BoxProblem problem, double width, TrainingSet fitted, Structure structure, Resources resources) {
        Kernel kernel = problem.gaussian(width);
        double mean = fitted.means()[0];
        KernelBall balls = KernelBall.of(
                kernel, fitted.points(), fitted.targets().shifted(-1, fitted.means()), fitted.weights(), resources);
        List<KernelBall.Fit> fits = IntStream.rangeClosed(1, RADII)
                .mapToObj(i -> balls.fit(structure.level(i).radius()))
                .toList();
        // The fits share their centres, so one pass over the rows predicts for every radius.
        Matrix coefficients = Matrix.ofRows(fits.stream()
                        .map(fit -> fit.function().coefficients().data())
                        .toArray(double[][]::new))
                .transposed();
        Matrix predictions = new KernelExpansion(kernel, fitted.points(), coefficients, Matrices.filled(RADII, mean))
                .predict(problem.centred().points(), resources.workers());
        List<Candidate> candidates = new ArrayList<>();
        for (int i = 0; i < RADII; i++) {
            Structure.Level level = structure.level(i + 1);
            double risk = problem.clippedError(predictions.column(i));
            candidates.add(new Candidate(width, level, fits.get(i).lambda(), risk, deviation(problem, width, level)));
        }
        return candidates;
    }

    /** Neither bound depends on the rows, so the lesser holds at the same δ. */
    private static double deviation(BoxProblem problem, double width, Structure.Level level) {
        Loss loss = Loss.squared(problem.range().low(), problem.range().high());
        double offset = problem.range().width() / 2;
        SupCover cover = problem.ball(width, level.radius())
                .sup(Route.Method.SERIES_DIRECT)
                .withOffset(offset);
        int m = problem.centred().rows();
        Statement byComplexity = new RademacherBound(level.radius() + offset, loss).solveForEpsilon(m, level.delta());
        Statement byCover = FreeRadiusBound.byFixedCover(cover, loss).solveForEpsilon(m, level.delta());
        return Math.min(byComplexity.epsilon(), byCover.epsilon());
    }

    /** The penalty came from some of the rows, so the fit to all of them may lie just outside the ball. */
    private static KernelExpansion shrunkInto(double radius, KernelExpansion f) {
        Matrix coefficients = new Matrix(f.centres().rows(), 1);
        coefficients.add(Math.min(1, radius * (1 - 1e-9) / new KernelSpace(f.kernel()).norm(f)), f.coefficients());
        return new KernelExpansion(f.kernel(), f.centres(), coefficients, f.intercepts());
    }
}

package dev.mercer.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.certificate.Delta;
import dev.mercer.internal.kernel.Kernels;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.kernel.Gaussian;
import dev.mercer.model.Mercer;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import dev.mercer.model.Scale;
import dev.mercer.model.Trainer;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.linear.BasisExpansion;
import dev.mercer.solver.spectrum.KernelSpace;
import dev.mercer.table.Table;
import dev.mercer.theory.approximation.BallApproximation;
import dev.mercer.theory.approximation.BestDimension;
import dev.mercer.theory.approximation.BiasVariance;
import dev.mercer.theory.approximation.DirichletApproximation;
import dev.mercer.theory.approximation.Distortion;
import dev.mercer.theory.entropy.KernelClass;
import dev.mercer.theory.fitted.Finding;
import dev.mercer.theory.fitted.PaperBounds;
import dev.mercer.theory.learning.BestDimensionLearner;
import dev.mercer.theory.learning.BestRadiusLearner;
import dev.mercer.theory.learning.Declared;
import dev.mercer.theory.learning.Interval;
import dev.mercer.theory.learning.StructuralRiskLearner;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.TrainingSet;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The learners that choose by a bound, on y = 0.5 + 0.4 sin 2πx plus noise that is uniform within 0.1. */
final class LearnersTest {
    private static final Declared UNIT = new Declared(List.of(new Interval(0, 1)), Optional.of(new Interval(0, 1)));
    private static final double NOISE = 0.01 / 3;
    private static final DoubleUnaryOperator WAVE = LearnersTest::wave;

    private static double wave(double x) {
        return 0.5 + 0.4 * Math.sin(2 * Math.PI * x);
    }

    private static Table sample(int rows, DoubleUnaryOperator truth) {
        SplittableRandom random = new SplittableRandom(rows);
        return Table.of(
                List.of("x", "y"),
                new SplittableRandom(1)
                        .doubles(rows)
                        .mapToObj(x -> new double[] {x, truth.applyAsDouble(x) + random.nextDouble(-0.1, 0.1)})
                        .toArray(double[][]::new));
    }

    private static Trainer trainer() {
        return Mercer.trainer().target("y").scale(Scale.NONE).range(-0.5, 1);
    }

    private static Model reloaded(Model model) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        model.save(bytes);
        return Model.load(new ByteArrayInputStream(bytes.toByteArray()));
    }

    private static double trueError(Model model, DoubleUnaryOperator truth) {
        double[][] grid = IntStream.range(0, 500)
                .mapToObj(i -> new double[] {(i + 0.5) / 500})
                .toArray(double[][]::new);
        Predictions predicted = model.predict(grid);
        return NOISE
                + IntStream.range(0, 500)
                        .mapToDouble(i -> Math.pow(predicted.value(i) - truth.applyAsDouble(grid[i][0]), 2))
                        .average()
                        .orElseThrow();
    }

    private static double statedBound(Model model) {
        Matcher matcher =
                Pattern.compile("then on new rows .* is at most ([0-9.E-]+),").matcher(String.join(" ", model.notes()));
        assertThat(matcher.find()).as(model.notes().toString()).isTrue();
        return Double.parseDouble(matcher.group(1));
    }

    @Test
    void structuralRiskMinimisationLearnsTheWaveAndItsBoundHolds() throws IOException {
        Model model = reloaded(trainer()
                .range(0, 1)
                .learner(new StructuralRiskLearner(UNIT, Delta.DEFAULT))
                .fit(sample(4000, WAVE)));
        // Guessing the mean has the error 0.083.
        assertThat(trueError(model, WAVE)).isLessThan(0.04).isLessThan(statedBound(model));
        assertThat(statedBound(model)).isLessThan(0.2);
    }

    @Test
    void moreRowsBuyALargerBall() {
        StructuralRiskLearner learner = new StructuralRiskLearner(UNIT, Delta.DEFAULT);
        double[] radii = IntStream.of(30, 3000)
                .mapToDouble(rows -> {
                    double[] x = new SplittableRandom(2).doubles(rows).toArray();
                    TrainingSet set = TrainingSet.of(
                            Points.of(Matrix.ofColumn(x)),
                            Matrix.ofColumn(Arrays.stream(x).map(WAVE).toArray()),
                            false);
                    return learner.candidates(set, 0, Resources.defaults())
                            .get(0)
                            .level()
                            .radius();
                })
                .toArray();
        assertThat(radii[1]).isGreaterThan(4 * radii[0]);
    }

    @Test
    void theDimensionIsTheBoundsAndItsClaimHolds() throws IOException {
        DoubleUnaryOperator arch = x -> x * (1 - x);
        Declared declared = new Declared(UNIT.box(), Optional.of(new Interval(-0.1, 0.35)));
        Model model = reloaded(trainer()
                .holdout(0)
                .learner(new BestDimensionLearner(declared, Math.sqrt(1.0 / 3), Optional.empty(), NOISE, Delta.DEFAULT))
                .fit(sample(20_000, arch)));
        double radius = Math.sqrt(1.0 / 12) + 0.225;
        BiasVariance best = new BestDimension(
                        new DirichletApproximation(1, 1, Distortion.NONE, Math.sqrt(1.0 / 3), NOISE),
                        radius,
                        radius + 0.225,
                        20_000,
                        0.05)
                .withConstantUpTo(100);
        Predictor sines = ((Stack) model.predictor()).members().get(0).predictor();
        assertThat((double) ((BasisExpansion) sines).basis().size()).isEqualTo(best.size());
        assertThat(trueError(model, arch)).isLessThan(1.1 * NOISE).isLessThan(statedBound(model));
    }

    @Test
    void theRadiusGrowsWithTheTargetsNormAndIsTheFitsNorm() {
        double[] norms = DoubleStream.of(0.5, 1)
                .map(q -> {
                    Learner learner = new BestRadiusLearner(
                            UNIT, 0.25, BallApproximation.theorem6(0.5, Distortion.NONE, q, NOISE), Delta.DEFAULT);
                    Model model = trainer().learner(learner).fit(sample(400, WAVE));
                    KernelExpansion f = (KernelExpansion) model.predictor();
                    double norm = new KernelSpace(f.kernel()).norm(f);
                    assertThat(String.join(" ", model.notes())).contains("vacuous");
                    assertThat(Double.parseDouble(String.join(" ", model.notes())
                                    .replaceAll(".*chose the radius ([0-9.]+)\\. .*", "$1")))
                            .isBetween(norm * 0.999, norm * 1.011);
                    return norm;
                })
                .toArray();
        assertThat(norms[1]).isGreaterThan(norms[0]);
    }

    @Test
    void rowsThatRefuteTheDeclarationAreRefused() {
        Table rows = sample(100, WAVE);
        Declared narrow = new Declared(List.of(new Interval(0, 0.5)), UNIT.target());
        assertThatThrownBy(() -> trainer()
                        .learner(new StructuralRiskLearner(narrow, Delta.DEFAULT))
                        .fit(rows))
                .hasMessageContaining("declared box");
        assertThatThrownBy(() -> trainer()
                        .learner(new StructuralRiskLearner(new Declared(UNIT.box(), Optional.empty()), Delta.DEFAULT))
                        .fit(rows))
                .hasMessageContaining("declared range");
    }

    @Test
    void aModelsBoundsAreIllustrativeUnlessItsClassWasFixedInAdvance() {
        Table rows = sample(500, WAVE);
        Trainer fixed = trainer().kernel(new Gaussian()).lengthScale(0.25).lambda(1e-3);
        Function<Trainer, List<String>> holding = trainer -> PaperBounds.of(trainer.fit(rows)).findings().stream()
                .filter(finding -> !finding.illustrative())
                .map(Finding::key)
                .toList();
        assertThat(holding.apply(fixed)).containsExactly("theorem-a", "maurey", "rademacher");
        assertThat(holding.apply(fixed.scale(Scale.STANDARD))).containsExactly("theorem-a");
        assertThat(holding.apply(trainer().kernel(new Gaussian()).lambda(1e-3))).containsExactly("theorem-a");
        assertThat(holding.apply(Mercer.trainer()
                        .target("y")
                        .scale(Scale.NONE)
                        .kernel(new Gaussian())
                        .lengthScale(0.25)
                        .lambda(1e-3)))
                .isEmpty();

        PaperBounds bounds = PaperBounds.of(fixed.fit(rows));
        Finding theoremA = bounds.findings().get(0);
        double epsilon = bounds.guessing();
        assertThat(theoremA.rowsNeeded())
                .isEqualTo(Math.ceil(
                        Math.log(40) * 2 * (Math.pow(1.5, 4) / 4 + 2.25 * epsilon / 3) / (epsilon * epsilon)));
        assertThat(bounds.findings())
                .hasSize(7)
                .allMatch(finding -> Double.isFinite(finding.rowsNeeded()) && !finding.informative());
    }

    @Test
    void theoremCStarHoldsOnAKernelsBallThatWasFixedWithItsBox() {
        Model model = trainer()
                .kernel(new Gaussian())
                .lengthScale(0.25)
                .radius(2)
                .intercept(false)
                .recording("box", "-1..1")
                .fit(sample(300, WAVE));
        PaperBounds bounds = PaperBounds.of(model);
        assertThat(bounds.findings()).hasSize(7).noneMatch(Finding::illustrative);
        // M is R plus the largest target, and the centres move into the ball at half the radius.
        double epsilon = bounds.guessing();
        double lnN = KernelClass.ofGaussian(1, 0.25, 2, 2).sup().ln(epsilon / (24 * 3) / 2);
        assertThat(bounds.findings().get(1).rowsNeeded())
                .isCloseTo(288 * 9 / epsilon * (lnN + Math.log(20)), within(2.0));
    }

    @Test
    void modelsWithTheTheorysKernelsAreSavedAndPredictAlike() throws IOException {
        for (String name : List.of(
                "min", "periodic-sobolev:2", "periodic-gaussian", "periodic-laplacian:0.5", "periodic-cauchy")) {
            Model model = trainer()
                    .kernel(Kernels.named(name))
                    .lengthScale(1)
                    .lambda(1e-5)
                    .fit(sample(200, WAVE));
            assertThat(trueError(reloaded(model), WAVE))
                    .as(name)
                    .isEqualTo(trueError(model, WAVE))
                    .isLessThan(2.5 * NOISE);
        }
    }
}

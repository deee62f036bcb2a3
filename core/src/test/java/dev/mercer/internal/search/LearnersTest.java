package dev.mercer.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.ridge.Ball;
import dev.mercer.internal.search.descent.ColumnScale;
import dev.mercer.kernel.Gaussian;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.linear.PolynomialRegression;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.TrainingSet;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LearnersTest {
    private static final KernelChoice GAUSSIAN =
            new KernelChoice(new Gaussian(), OptionalDouble.empty(), ColumnScale.AS_ENCODED);
    private static final SvmLearner SVM = new SvmLearner(GAUSSIAN, OptionalDouble.empty(), OptionalDouble.empty());
    private static final Resources RESOURCES = Resources.defaults();
    private static final double NOISE = 0.1;

    private final SplittableRandom random = new SplittableRandom(6);

    static Stream<Learner> learners() {
        return Stream.of(
                SVM,
                new BallLearner(GAUSSIAN, new Ball(6), true),
                new LinearLearner(PolynomialRegression.ofDegree(11)));
    }

    private TrainingSet wave(int rows) {
        double[] x = random.doubles(rows, -2, 2).toArray();
        double[] y = Arrays.stream(x)
                .map(value -> 50 + Math.sin(4 * value) + NOISE * random.nextGaussian())
                .toArray();
        return TrainingSet.of(Points.of(Matrix.ofColumn(x)), Matrix.ofColumn(y), false);
    }

    private static double rmse(Matrix outputs, Matrix targets) {
        Matrix residuals = targets.copy();
        residuals.add(-1, outputs);
        return Math.sqrt(residuals.squaredNorm() / targets.rows());
    }

    @ParameterizedTest
    @MethodSource("learners")
    void comesNearTheNoiseAndEstimatesItsOwnError(Learner learner) {
        TrainingSet rows = wave(300);
        TrainingSet fresh = wave(2000);
        Learned learned = learner.learn(rows, 0, RESOURCES);
        assertThat(learned.converged()).isTrue();
        assertThat(rmse(learned.predictor().predict(fresh.points(), Workers.inline()), fresh.targets()))
                .isLessThan(1.15 * NOISE);
        OutOfSample estimate = learned.outOfSample();
        assertThat(rmse(estimate.outputs(), rows.targets().select(estimate.rows())))
                .isBetween(0.85 * NOISE, 1.25 * NOISE);
    }

    @ParameterizedTest
    @MethodSource("learners")
    void oneRowGivesItsOwnTarget(Learner learner) {
        TrainingSet row = wave(1);
        assertThat(learner.learn(row, 0, RESOURCES)
                        .predictor()
                        .predict(row.points(), Workers.inline())
                        .data())
                .containsExactly(row.targets().data(), within(1e-9));
    }

    @Test
    void aTunedMachineFollowsTheTargetsUnits() {
        TrainingSet rows = wave(60);
        Matrix plain = SVM.learn(rows, 0, RESOURCES).predictor().predict(rows.points(), Workers.inline());
        for (double factor : new double[] {1e-6, 1e6}) {
            Matrix scaled = new Matrix(60, 1);
            scaled.add(factor, rows.targets());
            Matrix outputs = SVM.learn(rows.withTargets(scaled), 0, RESOURCES)
                    .predictor()
                    .predict(rows.points(), Workers.inline());
            assertThat(Arrays.stream(outputs.data())
                            .map(output -> output / factor)
                            .toArray())
                    .containsExactly(plain.data(), within(5e-3));
        }
    }

    private TrainingSet overlappingClasses(int rows) {
        Matrix x = new Matrix(rows, 2);
        Matrix oneHot = new Matrix(rows, 2);
        for (int row = 0; row < rows; row++) {
            x.set(row, 0, random.nextGaussian() + row % 2);
            x.set(row, 1, random.nextGaussian());
            oneHot.set(row, row % 2, 1);
        }
        return TrainingSet.of(Points.of(x), oneHot, true);
    }

    @Test
    void aHugeCostOnOverlappingClassesEndsAndSaysThatItDidNotConverge() {
        TrainingSet rows = overlappingClasses(200);
        KernelChoice choice = KernelChoice.fixed(new Gaussian());
        Learned learned =
                new SvmLearner(choice, OptionalDouble.of(1e10), OptionalDouble.empty()).learn(rows, 0, RESOURCES);
        assertThat(learned.converged()).isFalse();
        assertThat(learned.notes()).singleElement().asString().contains("did not converge", "cost()");
        Matrix scores = learned.predictor().predict(rows.points(), Workers.inline());
        assertThat(Arrays.stream(scores.data())).allMatch(Double::isFinite);
    }

    @Test
    void aTunedClassifierComesNearTheBayesError() {
        TrainingSet fresh = overlappingClasses(5000);
        Matrix scores =
                SVM.learn(overlappingClasses(400), 0, RESOURCES).predictor().predict(fresh.points(), Workers.inline());
        int wrong = 0;
        for (int row = 0; row < 5000; row++) {
            wrong += scores.get(row, row % 2) > scores.get(row, 1 - row % 2) ? 0 : 1;
        }
        // Φ(−½) = 0.3085.
        assertThat(wrong / 5000.0).isLessThan(0.34);
    }
}

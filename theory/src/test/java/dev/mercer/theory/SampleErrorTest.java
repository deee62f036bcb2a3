package dev.mercer.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mercer.theory.sample.BoundedVariable;
import dev.mercer.theory.sample.Chebyshev;
import dev.mercer.theory.sample.FiniteLaw;
import dev.mercer.theory.sample.MonteCarlo;
import dev.mercer.theory.sample.SampleError;
import dev.mercer.theory.space.FiniteBall;
import dev.mercer.theory.space.FiniteClass;
import dev.mercer.theory.space.GaussianBall;
import dev.mercer.theory.space.HomogeneousPolynomials;
import dev.mercer.theory.space.HypothesisSpace;
import dev.mercer.theory.space.PowerLaw;
import dev.mercer.theory.space.RadialBall;
import dev.mercer.theory.space.SobolevBall;
import dev.mercer.theory.space.TorusBall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.junit.jupiter.api.Test;

/** Properties of the bounds of Cucker and Smale's Chapter I that no table of values shows. */
final class SampleErrorTest {
    private static List<TailBound> theorems(double radius, double bound, double variance) {
        List<TailBound> all = new ArrayList<>(List.of(
                new Chebyshev(variance),
                new BoundedVariable(bound).hoeffding(),
                new BoundedVariable(bound).bernstein(variance),
                SampleError.theoremA(bound, variance)));
        for (HypothesisSpace space : spaces(radius)) {
            SampleError error = new SampleError(space, bound);
            all.addAll(List.of(
                    error.theoremB(variance), error.theoremC(variance), error.theoremCStar(), error.proposition7(0.3)));
        }
        return all;
    }

    private static List<HypothesisSpace> spaces(double radius) {
        return List.of(
                new FiniteBall(3, radius),
                new PowerLaw(1.5, 2).ball(radius),
                new SobolevBall(2, 3, radius, 1),
                new TorusBall(1, 2, radius),
                new GaussianBall(2, 1, 1, radius),
                RadialBall.ofInverseMultiquadric(1, 1, 1, 0.5, radius),
                PowerLaw.theoremD(2, 5, 1).ballOfEntropyNumbers(radius));
    }

    @Test
    void theRowsSolvedForAreEnoughAndOneFewerIsNot() {
        for (TailBound bound : theorems(1, 2, 0.7)) {
            double m = bound.solveForRows(0.13, 0.03).rows();
            assertThat(bound.solveForDelta(m, 0.13).delta()).isLessThanOrEqualTo(0.03);
            assertThat(bound.solveForDelta(m - 1, 0.13).delta()).isGreaterThan(0.03);
            assertThat(bound.solveForEpsilon(m, 0.03).epsilon()).isLessThanOrEqualTo(0.13);
            assertThat(bound.solveForEpsilon(m - 1, 0.03).epsilon()).isGreaterThan(0.13);
        }
    }

    @Test
    void boundsMoveTheRightWayInEveryParameter() {
        List<TailBound> base = theorems(1, 2, 0.7);
        for (List<TailBound> harder : List.of(theorems(1.5, 2, 0.7), theorems(1, 3, 0.7), theorems(1, 2, 0.9))) {
            for (int i = 0; i < base.size(); i++) {
                double ln = base.get(i).solveForDelta(1e6, 0.1).lnDelta();
                assertThat(harder.get(i).solveForDelta(1e6, 0.1).lnDelta()).isGreaterThanOrEqualTo(ln);
                assertThat(base.get(i).solveForDelta(2e6, 0.1).lnDelta()).isLessThan(ln);
                assertThat(base.get(i).solveForDelta(1e6, 0.11).lnDelta()).isLessThan(ln);
            }
        }
    }

    @Test
    void coveringNumbersFallAsTheRadiusGrows() {
        for (HypothesisSpace space : spaces(2)) {
            assertThat(DoubleStream.iterate(50, eta -> eta / 1.3)
                            .limit(100)
                            .map(space.covering()::ln)
                            .toArray())
                    .isSorted();
        }
    }

    @Test
    void anIntervalsTrueCoverLiesBetweenTheBounds() {
        FiniteBall interval = new FiniteBall(1, 3);
        for (double eta = 0.01; eta < 5; eta *= 1.4) {
            assertThat(Math.log(Math.ceil(3 / eta)))
                    .isBetween(
                            interval.lowerBound().ln(eta),
                            interval.volumeCovering().ln(eta));
            assertThat(interval.volumeCovering().ln(eta))
                    .isLessThanOrEqualTo(interval.covering().ln(eta));
        }
    }

    @Test
    void thePropositionsHaveTheTheoremsAsSpecialCases() {
        SampleError error = new SampleError(new FiniteBall(4, 1), 3);
        assertThat(error.proposition7(1.0 / 6).unroundedRows(0.1, 0.05))
                .isCloseTo(error.theoremCStar().unroundedRows(0.1, 0.05), withinPercentage(1e-10));
        assertThat(new BoundedVariable(9)
                        .proposition4(error.space(), error.defectLipschitz(), 2)
                        .unroundedRows(0.1, 0.05))
                .isCloseTo(error.theoremB(2).unroundedRows(0.1, 0.05), withinPercentage(1e-10));
    }

    @Test
    void exactBinomialTailsLieUnderTheClassicalBounds() {
        for (double p : new double[] {0.5, 0.01}) {
            BoundedVariable coin = new BoundedVariable(1 - p);
            for (int m : new int[] {1, 7, 100, 2000}) {
                BinomialDistribution heads = BinomialDistribution.of(m, p);
                for (double epsilon = 0.003; epsilon < 1; epsilon *= 1.5) {
                    double above = heads.survivalProbability((int) Math.ceil(m * (p + epsilon)) - 1);
                    double both = above + heads.cumulativeProbability((int) Math.floor(m * (p - epsilon)));
                    for (TailBound bound : List.of(
                            new Chebyshev(p * (1 - p)),
                            coin.bernstein(p * (1 - p)),
                            new BoundedVariable(0.5).hoeffding())) {
                        assertThat(both)
                                .isLessThanOrEqualTo(
                                        bound.solveForDelta(m, epsilon).delta());
                    }
                    assertThat(above)
                            .isLessThanOrEqualTo(coin.bernstein(p * (1 - p))
                                    .oneSided()
                                    .solveForDelta(m, epsilon)
                                    .delta());
                }
            }
        }
    }

    /** Constants in [−1, 1] against a fair sign: the fit is the mean ȳ, its sample error ȳ², and the worst defect 2|ȳ|. */
    @Test
    void simulatedViolationsAreRarerThanDelta() {
        SampleError error = new SampleError(new FiniteBall(1, 1), 2);
        int m = 4096;
        SplittableRandom random = new SplittableRandom(1);
        double[] means = DoubleStream.generate(
                        () -> 2.0 * random.longs(m / 64).map(Long::bitCount).sum() / m - 1)
                .limit(4000)
                .toArray();
        Map<TailBound, DoubleUnaryOperator> deviations = Map.of(
                SampleError.theoremA(2, 4),
                mean -> 2 * Math.abs(mean),
                error.theoremB(4),
                mean -> 2 * Math.abs(mean),
                error.theoremC(4),
                mean -> mean * mean,
                error.theoremCStar(),
                mean -> mean * mean);
        deviations.forEach((bound, deviation) -> {
            double epsilon = bound.solveForEpsilon(m, 0.2).epsilon();
            assertThat(Arrays.stream(means)
                            .map(deviation)
                            .filter(value -> value > epsilon)
                            .count())
                    .isLessThan(800);
        });
    }

    @Test
    void monteCarloIntegralsAreWithinTheirError() {
        SplittableRandom random = new SplittableRandom(2);
        MonteCarlo square = new MonteCarlo(0, 1);
        double sharper = square.bernstein(4.0 / 45).solveForEpsilon(500, 0.1).epsilon();
        List<MonteCarlo.Integral> runs = Stream.generate(
                        () -> square.integrate(() -> Math.pow(random.nextDouble(), 2), 500, 0.1))
                .limit(400)
                .toList();
        assertThat(sharper).isLessThan(runs.get(0).error().epsilon());
        assertThat(runs.stream()
                        .filter(run -> Math.abs(run.estimate() - 1.0 / 3) > sharper)
                        .count())
                .isLessThan(40);
        assertThatThrownBy(() -> square.integrate(() -> 2, 5, 0.1)).isInstanceOf(AssumptionException.class);
    }

    /** x uniform on [0, 1] and y = x ± ½: the zero function has the error 1/3 + 1/4. */
    @Test
    void theErrorSplitsIntoItsParts() {
        FiniteLaw law = new FiniteLaw(IntStream.range(0, 2000)
                .mapToObj(i -> new FiniteLaw.Atom(
                        (i % 1000 + 0.5) / 1000, (i % 1000 + 0.5) / 1000 + (i < 1000 ? 0.5 : -0.5), 1 / 2000.0))
                .toList());
        assertThat(law.error(x -> 0)).isCloseTo(1.0 / 3 + 0.25, within(1e-6));
        assertThat(law.noise()).isCloseTo(0.25, within(1e-12));
        FiniteLaw.Decomposition constants = law.decompose(x -> 0, x -> 0.5);
        assertThat(constants.sampleError()).isCloseTo(0.25, within(1e-12));
        assertThat(constants.approximationError()).isCloseTo(1.0 / 12 + 0.25, within(1e-6));
    }

    /** The worst function of the ball for a point x is the tail of the kernel's section there. */
    @Test
    void truncationsLoseAtMostHalfTheRadius() {
        for (double eta : new double[] {0.5, 0.05, 0.005}) {
            double order = new TorusBall(1, 2, 3).order(eta);
            double torus = DoubleStream.iterate(order + 1, j -> j + 1)
                            .limit(100_000)
                            .map(j -> 2 / Math.pow(1 + j * j, 2))
                            .sum()
                    / (2 * Math.PI);
            assertThat(3 * Math.sqrt(torus)).isLessThanOrEqualTo(eta / 2);

            double degree = new GaussianBall(1, 0.7, 1, 3).order(eta);
            for (double x = 0; x <= 1; x += 0.125) {
                double mean = 2 * x * x / 0.49;
                double term = Math.exp(-mean);
                double lost = 0;
                for (int n = 1; n < 200; n++) {
                    term *= mean / n;
                    lost += n > degree ? term : 0;
                }
                assertThat(3 * Math.sqrt(lost)).isLessThanOrEqualTo(eta / 2);
            }

            double halfCell =
                    0.5 / RadialBall.ofInverseMultiquadric(1, 1, 1, 0.5, 3).order(eta);
            assertThat(3 * Math.sqrt(2 - 2 / Math.sqrt(1 + halfCell * halfCell)))
                    .isLessThanOrEqualTo(eta / 2);
        }
    }

    @Test
    void theTorusPowerLawCoversTheExplicitBound() {
        TorusBall ball = new TorusBall(2, 3, 2);
        for (double eta = 1e-6; eta < 2; eta *= 3) {
            assertThat(ball.powerLaw(0.2).ln(2, eta))
                    .isGreaterThanOrEqualTo(ball.covering().ln(eta));
        }
    }

    @Test
    void weylsNormIsKeptByRotation() {
        int[][] exponents = {{2, 0}, {1, 1}, {0, 2}};
        HomogeneousPolynomials quadratics = new HomogeneousPolynomials(1, 2);
        // x² after a rotation is (0.6x + 0.8y)², which is also the kernel's section at (0.6, 0.8).
        double[] section = {0.36, 0.96, 0.64};
        double[] f = {1, -2, 5};
        assertThat(quadratics.norm(exponents, section)).isCloseTo(1, within(1e-12));
        assertThat(quadratics.inner(exponents, f, section))
                .isCloseTo(quadratics.value(exponents, f, new double[] {0.6, 0.8}), within(1e-12));
    }

    @Test
    void aStatementThatSaysNothingIsFlaggedAndABrokenAssumptionIsNamed() {
        SampleError error = new SampleError(new FiniteBall(3, 1), 2);
        assertThat(error.theoremCStar().solveForDelta(100, 0.1).vacuous()).isTrue();
        assertThat(error.theoremCStar().solveForDelta(100, 0.1).confidence()).isZero();
        assertThat(error.theoremCStar().solveForRows(4, 0.05).vacuous()).isTrue();
        assertThat(error.theoremCStar().solveForRows(3.9, 0.05).vacuous()).isFalse();
        assertThat(new SampleError(new TorusBall(1000, 501, 1), 2)
                        .theoremCStar()
                        .solveForRows(1e-300, 1e-300)
                        .vacuous())
                .isTrue();
        assertThatThrownBy(new SampleError(new FiniteClass(5), 1)::theoremCStar).hasMessageContaining("H is convex");
        assertThatThrownBy(() -> new TorusBall(2, 1, 1)).hasMessageContaining("s > n/2");
        assertThatThrownBy(() -> PowerLaw.theoremD(2, 2, 1)).hasMessageContaining("h > n");
        assertThatThrownBy(() -> new Chebyshev(Double.NaN)).isInstanceOf(AssumptionException.class);
    }
}

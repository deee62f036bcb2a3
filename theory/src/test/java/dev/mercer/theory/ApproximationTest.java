package dev.mercer.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mercer.theory.approximation.BallApproximation;
import dev.mercer.theory.approximation.BestDimension;
import dev.mercer.theory.approximation.BestRadius;
import dev.mercer.theory.approximation.BiasVariance;
import dev.mercer.theory.approximation.DirichletApproximation;
import dev.mercer.theory.approximation.Distortion;
import dev.mercer.theory.approximation.Expansion;
import dev.mercer.theory.approximation.Smoothness;
import dev.mercer.theory.space.DirichletBox;
import dev.mercer.theory.space.PowerLaw;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Properties of the bounds of Cucker and Smale's Chapter II. */
final class ApproximationTest {
    @Test
    void theLowerBoundsOnEigenvaluesHoldOnBoxes() {
        for (double[] sides : new double[][] {{2}, {1, 3}, {0.5, 1, 2}, {1, 1, 1, 1, 1}}) {
            DirichletBox box = new DirichletBox(sides);
            for (int k = 1; k < 300; k += 13) {
                assertThat(box.liYau(k)).isBetween(box.lemma1(k), box.eigenvalue(k));
            }
        }
    }

    /** x(1 − x) has the sine coefficients 4√2/(kπ)³ at odd k, and S² = 1/3. */
    @Test
    void theorem1HoldsForAParabola() {
        DirichletApproximation bound = new DirichletApproximation(1, 1, Distortion.NONE, Math.sqrt(1.0 / 3), 0);
        for (int n = 1; n < 30; n++) {
            double exact = IntStream.range(n + 1, 5000)
                    .filter(k -> k % 2 == 1)
                    .mapToDouble(k -> 32 / Math.pow(k * Math.PI, 6))
                    .sum();
            assertThat(bound.errorBefore(new DirichletBox(1).eigenvalue(n + 1))).isBetween(exact, bound.error(n));
        }
        assertThat(bound.sufficientRadius()).isGreaterThan(0.25);
    }

    @Test
    void theBestDimensionIsWhatAFullScanFinds() {
        for (double m = 1e3; m < 1e11; m *= 30) {
            BestDimension problem =
                    new BestDimension(new DirichletApproximation(2, 1, Distortion.NONE, 1, 0.1), 0.01, 1, m, 0.05);
            BiasVariance scanned = IntStream.rangeClosed(1, 700)
                    .mapToObj(problem::at)
                    .min(Comparator.comparingDouble(BiasVariance::total))
                    .orElseThrow();
            assertThat(problem.upTo(700).size()).isEqualTo(scanned.size());
        }
    }

    @Test
    void theorem3AndItsCorollariesHoldOnRandomDiagonals() {
        SplittableRandom random = new SplittableRandom(3);
        for (int trial = 0; trial < 300; trial++) {
            Expansion a = new Expansion(
                    random.doubles(6, 0.05, 2).toArray(),
                    random.doubles(6, -1, 1).toArray());
            double s = random.nextDouble(0.5, 4);
            Smoothness orders = new Smoothness(s * random.nextDouble(0.05, 0.95), s);
            double gamma = Math.exp(random.nextDouble(-8, 2));
            double radius = Math.exp(random.nextDouble(-2, 4));
            assertThat(a.penalised(s, gamma).minimum()).isLessThanOrEqualTo(a.penalisedBound(orders, gamma));
            Expansion.Shrunk nearest = a.nearestInBall(s, radius);
            assertThat(Math.sqrt(nearest.squaredDistance())).isLessThanOrEqualTo(a.distanceBound(orders, radius));
            assertThat(nearest.squaredDistance())
                    .isCloseTo(nearest.minimum() - nearest.gamma() * radius * radius, within(1e-9))
                    .isLessThanOrEqualTo(BallApproximation.theorem4(orders, Distortion.NONE, a.norm(orders.r()), 0)
                            .error(radius));
        }
    }

    @Test
    void theBestRadiusMatchesItsClosedFormAndASearchAndGrowsWithTheRows() {
        BallApproximation alpha = BallApproximation.theorem6(0.5, Distortion.NONE, 1.3, 0.1);
        PowerLaw law = new PowerLaw(2, 1.5);
        double last = 0;
        for (double m = 1e6; m < 1e13; m *= 100) {
            BestRadius noiseless = new BestRadius(alpha, 3, 0, m, 0.05);
            double closed = Math.pow(2 * Math.pow(1.3, 4) / (2 * 9 * noiseless.vStar(law)), 0.25);
            assertThat(noiseless.theorem7(law).size())
                    .isCloseTo(closed, withinPercentage(1e-8))
                    .isGreaterThan(last);
            assertThat(noiseless.among(law::ball).size()).isCloseTo(closed, withinPercentage(1));
            last = closed;

            BestRadius problem = new BestRadius(alpha, 3, 0.7, m, 0.05);
            BiasVariance best = problem.theorem7(law);
            for (double radius = 0.1; radius < 100; radius *= 1.2) {
                double sample = Math.pow(3 * radius + 0.7, 2) * problem.vStar(law);
                assertThat(alpha.error(radius) + sample).isGreaterThanOrEqualTo(best.total());
                assertThat(problem.at(radius, law.ball(radius)).sampleError()).isLessThanOrEqualTo(sample);
            }
        }
    }

    @Test
    void distortionIsTheRootOfTheLargestDensity() {
        assertThat(Distortion.between(new double[] {0.9, 0.1, 0}, new double[] {0.1, 0.9, 0})
                        .value())
                .isCloseTo(3, within(1e-12));
        assertThat(Distortion.ofUniform(4).value()).isEqualTo(0.5);
        assertThatThrownBy(() -> Distortion.between(new double[] {1}, new double[] {0}))
                .hasMessageContaining("only where nu has");
        assertThatThrownBy(() -> new Smoothness(1, 1)).hasMessageContaining("0 < r < s");
    }
}

package dev.mercer.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mercer.theory.covering.GrowthCover;
import dev.mercer.theory.covering.SupCover;
import dev.mercer.theory.entropy.DiagonalOperator;
import dev.mercer.theory.entropy.KernelClass;
import dev.mercer.theory.entropy.ScalingBound;
import dev.mercer.theory.risk.UniformConvergence;
import dev.mercer.theory.space.Lattice;
import dev.mercer.theory.spectrum.BrownianSpectrum;
import dev.mercer.theory.spectrum.CauchySeries;
import dev.mercer.theory.spectrum.CircleSpectrum;
import dev.mercer.theory.spectrum.ExponentialDecay;
import dev.mercer.theory.spectrum.FiniteSpectrum;
import dev.mercer.theory.spectrum.FittedDecay;
import dev.mercer.theory.spectrum.LaplacianSpectrum;
import dev.mercer.theory.spectrum.PolynomialDecay;
import dev.mercer.theory.spectrum.QuadraticDecay;
import dev.mercer.theory.spectrum.Spectrum;
import dev.mercer.theory.spectrum.StationaryKernel;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The second paper's single steps, each against a direct computation, and each kernel against its rate. */
final class PaperStepsTest {
    /** ln N grows like (1/ε)ᵃ or, if logarithmic, like (ln 1/ε)ᵃ. */
    private record Rate(String kernel, KernelClass ball, boolean logarithmic, double power) {}

    @Test
    void eachKernelsCoverGrowsAtThePapersRate() {
        Function<StationaryKernel, KernelClass> periodic =
                kernel -> KernelClass.of(kernel.periodised(new Lattice(1), 0.5, 3), 1);
        for (Rate rate : List.of(
                // Proposition 9.2: ε ~ (ln N)^(−α/2), where α + 1 is the power of the eigenvalues.
                new Rate("laplacian", KernelClass.of(new LaplacianSpectrum(0.5, 1), 1), false, 2),
                new Rate("min", KernelClass.of(new BrownianSpectrum(), 1), false, 2),
                new Rate("periodic-sobolev", KernelClass.of(CircleSpectrum.ofSobolev(2), 1), false, 2.0 / 3),
                new Rate("periodic-laplacian", periodic.apply(StationaryKernel.LAPLACIAN), false, 2),
                // Propositions 9.3 and 9.4.
                new Rate("cauchy", KernelClass.ofCauchy(0.5, 1, 1), true, 2),
                new Rate("periodic-cauchy", periodic.apply(StationaryKernel.CAUCHY), true, 2),
                new Rate("periodic-gaussian", periodic.apply(StationaryKernel.GAUSSIAN), true, 1.5),
                // Theorem 9.2, for finitely many eigenvalues.
                new Rate("polynomial", KernelClass.of(FiniteSpectrum.ofPolynomialKernel(2, 3, 1, 1), 1), true, 1))) {
            assertThat(growth(rate.ball, rate.logarithmic)).as(rate.kernel).isCloseTo(rate.power, withinPercentage(4));
        }
        // On a box the Gaussian's is 2, less a logarithm (Kühn 2011).
        assertThat(growth(KernelClass.ofGaussian(1, 0.5, 1, 1), true)).isBetween(1.5, 2.0);
    }

    private static double growth(KernelClass ball, boolean logarithmic) {
        double lnRatio =
                Math.log(ball.sup().ln(logarithmic ? 1e-200 : 1e-6) / ball.sup().ln(logarithmic ? 1e-100 : 1e-5));
        return lnRatio / Math.log(logarithmic ? 2 : 10);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.05, 0.5, 4})
    void theCauchySeriesSumsToTheKernelWithinItsEnvelopes(double s) {
        Spectrum series = new CauchySeries(s, 1);
        double b = Math.hypot(1, s) / 2;
        // The Laguerre function of order n at x + is/2, by its size and angle.
        DoubleUnaryOperator rho = x -> (x * x + Math.pow(s / 2 - b, 2)) / (x * x + Math.pow(s / 2 + b, 2));
        DoubleBinaryOperator mass = (x, n) -> (1 - rho.applyAsDouble(x)) * Math.pow(rho.applyAsDouble(x), n);
        DoubleBinaryOperator angle = (x, n) -> n * Math.atan2(s / 2 - b, x) - (n + 1) * Math.atan2(s / 2 + b, x);
        for (double x = -0.5; x <= 0.5; x += 0.125) {
            double sum = 0;
            for (int n = 0; n < 600; n++) {
                double own = mass.applyAsDouble(x, n);
                sum += Math.sqrt(own * mass.applyAsDouble(0.3, n))
                        * Math.cos(angle.applyAsDouble(x, n) - angle.applyAsDouble(0.3, n));
                if (n < 60) {
                    assertThat(own).isLessThanOrEqualTo(2 * Math.exp(series.lnMu(n + 1L)) * (1 + 1e-9));
                    assertThat(Math.pow(rho.applyAsDouble(x), n))
                            .isLessThanOrEqualTo(Math.exp(series.head(n).lnTail()) * (1 + 1e-9));
                }
            }
            assertThat(sum).isCloseTo(1 / (1 + Math.pow((x - 0.3) / s, 2)), within(1e-12));
        }
    }

    @Test
    void aScalingHasTheRadiusOfItsSeries() {
        // Σ j²/j⁴ is ζ(2), and 1 + 4 Σ from 2 of 1/j⁴ is 4ζ(4) − 3.
        PolynomialDecay decay = new PolynomialDecay(3, 2);
        assertThat(decay.scaledRadius(1)).isCloseTo(2 * Math.PI / Math.sqrt(6), withinPercentage(1e-6));
        assertThat(decay.scaledRadius(1.5)).isInfinite();
        assertThat(decay.scaledRadius(new double[] {1, 2}))
                .isCloseTo(2 * Math.sqrt(4 * Math.pow(Math.PI, 4) / 90 - 3), withinPercentage(1e-6));
    }

    @Test
    void aQuadraticSpectrumHasItsSumsAndItsRate() {
        QuadraticDecay decay = new QuadraticDecay(0.1, -0.2, 3);
        double[] mu = IntStream.rangeClosed(1, 70)
                .mapToDouble(j -> 9 * Math.exp(0.1) * Math.exp(-0.1 * (j - 1) * (j - 1)))
                .toArray();
        assertThat(new ScalingBound(decay, 1).ln(1e-6))
                .isCloseTo(new ScalingBound(FiniteSpectrum.of(mu), 1).ln(1e-6), withinPercentage(1e-7));
        assertThat(new ScalingBound(decay, 1).levelAtCount(1e8).orElseThrow().lnEpsilon())
                .isCloseTo(decay.lnAsymptote(1e8), withinPercentage(0.5));
        assertThatThrownBy(() -> new QuadraticDecay(0.1, -0.31, 1)).hasMessageContaining("never rises");
    }

    @Test
    void noScalingOperatorBeatsTheLowerEndAndTheEndsStayClose() {
        double[] mu = {1, 0.5, 0.2, 0.05, 0.01, 0.001};
        double lower = new ScalingBound(FiniteSpectrum.of(mu), 1).lnLeastRadius(4);
        SplittableRandom random = new SplittableRandom(1);
        double least = Double.POSITIVE_INFINITY;
        for (int trial = 0; trial < 20_000; trial++) {
            double[] a = random.doubles(mu.length, 0, 3)
                    .sorted()
                    .map(x -> Math.exp(-x))
                    .toArray();
            double radius = Math.sqrt(IntStream.range(0, mu.length)
                    .mapToDouble(j -> mu[j] / a[j] / a[j])
                    .sum());
            least = Math.min(
                    least,
                    Math.log(radius)
                            + new DiagonalOperator(a).lnEntropyNumber(4).lower());
        }
        assertThat(least).isBetween(lower, lower + 0.2);
        for (Spectrum spectrum :
                List.of(new PolynomialDecay(1, 1), new ExponentialDecay(0.5, 1, 1), new QuadraticDecay(0.1, 0, 1))) {
            ScalingBound bound = new ScalingBound(spectrum, 1);
            for (double h : new double[] {1e2, 1e4, 1e6}) {
                assertThat(bound.levelAtCount(h).orElseThrow().lnEpsilon() - bound.lnLeastRadius(h))
                        .isBetween(Math.log(6), Math.log(6) + 0.4);
            }
        }
    }

    @Test
    void theThirdBoundIsTheBestSplitOfTheOtherTwo() {
        double[] mu = IntStream.rangeClosed(1, 3000)
                .mapToDouble(j -> Math.pow(j, -1.5))
                .toArray();
        double best = Double.POSITIVE_INFINITY;
        for (double theta : mu) {
            double radius = 6
                    * Math.sqrt(Arrays.stream(mu)
                            .map(value -> Math.min(value, theta))
                            .sum());
            double h = Arrays.stream(mu)
                    .map(value -> Math.max(0, Math.log(value / theta)) / 2)
                    .sum();
            int j = 1;
            while (5.3771 * radius * Math.sqrt(Math.log1p(1e6 / j) / Math.log(2) / j) > 1) {
                j += 1 + j / 2000;
            }
            best = Math.min(best, h + (j - 1) * Math.log(2));
        }
        GrowthCover third =
                KernelClass.of(FiniteSpectrum.of(mu), 1).paperProduct(5.3771).orElseThrow();
        assertThat(third.ln(1, 1e6)).isCloseTo(best, withinPercentage(0.2));
    }

    @Test
    void thePapersRouteIsNotCapped() {
        // One axis: the paper's 6R/n is above R until n = 6.
        KernelClass ball = KernelClass.of(FiniteSpectrum.of(1), 1);
        assertThat(ball.paperRoute().orElseThrow().cover().ln(2)).isCloseTo(Math.log(3), within(1e-12));
        assertThat(ball.sup().ln(2)).isZero();
    }

    @Test
    void theGeneralUniformBoundSolvesItsEquation() {
        SupCover cover = epsilon -> 3 / epsilon;
        TailBound bound = UniformConvergence.general(cover, new UniformConvergence.Constants(4, 0.5, 50, 1));
        // ln(4 √m) + 3/ε − εm/50 = ln δ is a quadratic in ε.
        double constant = Math.log(4 * 100 / 0.05);
        assertThat(bound.solveForEpsilon(1e4, 0.05).epsilon())
                .isCloseTo((constant + Math.sqrt(constant * constant + 2400)) / 400, withinPercentage(1e-4));
    }

    @Test
    void theGapOfAPeriodisedKernelIsItsClosedFormLessTheKernel() {
        // With s = 1/2 and v = 3, at the distance L = 1.
        double laplacian = Math.cosh(2 * (1.5 - 1)) / Math.sinh(3) - Math.exp(-2);
        double cauchy =
                Math.PI / 6 * Math.sinh(Math.PI / 3) / (Math.cosh(Math.PI / 3) - Math.cos(2 * Math.PI / 3)) - 0.2;
        assertThat(StationaryKernel.LAPLACIAN.gap(0.5, 3, 1)).isCloseTo(laplacian, withinPercentage(1e-9));
        assertThat(StationaryKernel.CAUCHY.gap(0.5, 3, 1)).isBetween(cauchy, cauchy + 1e-8);
    }

    @Test
    void aLawOfDecayIsFoundFromItsEigenvalues() {
        Function<IntToDoubleFunction, FittedDecay> fit = law -> FittedDecay.of(
                        IntStream.rangeClosed(1, 400).mapToDouble(law).toArray())
                .orElseThrow();
        assertThat(fit.apply(j -> 9 * Math.pow(j, -2.5))).isInstanceOfSatisfying(FittedDecay.PowerLike.class, law -> {
            assertThat(law.entropyExponent()).isCloseTo(0.75, within(1e-9));
            assertThat(law.beta()).isCloseTo(3, within(1e-9));
        });
        assertThat(fit.apply(j -> Math.exp(-0.05 * j * j)))
                .isInstanceOfSatisfying(FittedDecay.ExponentialLike.class, law -> {
                    assertThat(law.entropyExponent()).isCloseTo(2.0 / 3, within(1e-9));
                    assertThat(law.alpha()).isCloseTo(0.05, within(1e-9));
                });
        assertThat(fit.apply(j -> j <= 7 ? 1.0 / j : 0)).isEqualTo(new FittedDecay.FiniteRank(7));
        assertThat(FittedDecay.of(1, 0.5, 0.2, 0.1)).isEmpty();
    }
}

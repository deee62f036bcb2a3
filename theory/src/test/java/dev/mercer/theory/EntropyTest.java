package dev.mercer.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mercer.internal.kernel.Kernels;
import dev.mercer.internal.loops.Lapack;
import dev.mercer.kernel.Kernel;
import dev.mercer.kernel.Periodised;
import dev.mercer.numeric.Matrix;
import dev.mercer.theory.covering.Offset;
import dev.mercer.theory.covering.SupCover;
import dev.mercer.theory.entropy.DiagonalOperator;
import dev.mercer.theory.entropy.DimensionFree;
import dev.mercer.theory.entropy.DirectBound;
import dev.mercer.theory.entropy.GramClass;
import dev.mercer.theory.entropy.KernelClass;
import dev.mercer.theory.entropy.PowerDiagonal;
import dev.mercer.theory.entropy.Route;
import dev.mercer.theory.entropy.ScalingBound;
import dev.mercer.theory.risk.LearningCurves;
import dev.mercer.theory.risk.Loss;
import dev.mercer.theory.risk.Structure;
import dev.mercer.theory.space.Lattice;
import dev.mercer.theory.spectrum.BrownianSpectrum;
import dev.mercer.theory.spectrum.CircleSpectrum;
import dev.mercer.theory.spectrum.ExponentialDecay;
import dev.mercer.theory.spectrum.FiniteSpectrum;
import dev.mercer.theory.spectrum.GaussianSeries;
import dev.mercer.theory.spectrum.LaplacianSpectrum;
import dev.mercer.theory.spectrum.PolynomialDecay;
import dev.mercer.theory.spectrum.Spectrum;
import dev.mercer.theory.spectrum.StationaryKernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Properties of the entropy bounds, and of the guarantees that rest on them. */
final class EntropyTest {
    private static List<Spectrum> spectra() {
        return List.of(
                FiniteSpectrum.of(1, 0.5, 0.1),
                FiniteSpectrum.ofPolynomialKernel(3, 4, 1, 2),
                new PolynomialDecay(2, 1),
                new ExponentialDecay(0.5, 1, 0.5),
                new ExponentialDecay(0.1, 2, 2),
                new BrownianSpectrum(),
                new LaplacianSpectrum(0.3, 2),
                CircleSpectrum.ofSobolev(2),
                new GaussianSeries(3, 2),
                StationaryKernel.GAUSSIAN.periodised(new Lattice(2), 0.5, 3),
                StationaryKernel.CAUCHY.periodised(new Lattice(1), 0.5, 3),
                StationaryKernel.LAPLACIAN.periodised(new Lattice(1), 0.5, 3));
    }

    @Test
    void aDiagonalOperatorsTwoFormsAgree() {
        DiagonalOperator operator = new DiagonalOperator(3, 1, 0.5, 0.01, 0);
        assertThat(operator.lnEntropyNumber(0).lower()).isCloseTo(Math.log(3), within(1e-15));
        for (double h = 0.1; h < 100; h *= 2) {
            assertThat(operator.lnCoveringNumber(
                                    Math.exp(operator.lnEntropyNumber(h).lower()))
                            .lower())
                    .isCloseTo(h, within(1e-9));
            assertThat(operator.lnCoveringNumber(
                                    Math.exp(operator.lnEntropyNumber(h).upper()))
                            .upper())
                    .isCloseTo(h, within(1e-9));
        }
        for (int k = 1; k < 6; k++) {
            assertThat(operator.carlLowerBound(k))
                    .isLessThan(
                            Math.exp(operator.lnEntropyNumber(k * Math.log(2)).upper()));
        }
        assertThat(new DiagonalOperator(2).lnEntropyNumber(Math.log(7)).lower())
                .isCloseTo(Math.log(2.0 / 7), within(1e-15));
        assertThatThrownBy(() -> new DiagonalOperator(1, 2)).hasMessageContaining("descending");
    }

    @Test
    void proposition9CoversLemma4() {
        for (double ell : new double[] {0.5, 2, 10}) {
            DiagonalOperator operator = new DiagonalOperator(IntStream.rangeClosed(1, 5000)
                    .mapToDouble(n -> 3 * Math.pow(n, -ell))
                    .toArray());
            for (double k = 2; k < 2000; k *= 2) {
                assertThat(operator.lnEntropyNumber(Math.log(k)).upper())
                        .isLessThanOrEqualTo(new PowerDiagonal(3, ell).lnEntropyNumber(k));
                assertThat(operator.lnEntropyNumber(k * Math.log(2)).upper())
                        .isLessThanOrEqualTo(new PowerDiagonal(3, ell).lnSimpleDyadicBound(k));
            }
        }
    }

    @Test
    void waterFillingInvertsAndDependsOnlyOnTheRatioOfRadii() {
        for (Spectrum spectrum : spectra()) {
            for (double h : new double[] {0.5, 20, 900}) {
                double epsilon = Math.exp(new ScalingBound(spectrum, 2)
                        .levelAtCount(h)
                        .orElseThrow()
                        .lnEpsilon());
                assertThat(new ScalingBound(spectrum, 2).ln(epsilon)).isCloseTo(h, withinPercentage(1e-4));
                assertThat(new ScalingBound(spectrum, 20).ln(10 * epsilon)).isCloseTo(h, withinPercentage(1e-4));
            }
        }
    }

    @Test
    void mergingEqualValuesChangesNothingAndNoOtherScalingIsBetter() {
        double[] mu = {1, 0.3, 0.3, 0.3, 0.01};
        double best = new ScalingBound(FiniteSpectrum.of(mu), 1)
                .levelAtCount(3)
                .orElseThrow()
                .lnEpsilon();
        Spectrum merged = FiniteSpectrum.of(new double[] {1, 0.3, 0.01}, new double[] {1, 3, 1});
        assertThat(new ScalingBound(merged, 1).levelAtCount(3).orElseThrow().lnEpsilon())
                .isCloseTo(best, within(1e-12));
        SplittableRandom random = new SplittableRandom(4);
        for (int trial = 0; trial < 2000; trial++) {
            double[] a =
                    random.doubles(5, -3, 0).sorted().map(ln -> Math.exp(-ln)).toArray();
            double reach = Math.sqrt(IntStream.range(0, 5)
                    .mapToDouble(j -> mu[j] / (a[j] * a[j]))
                    .sum());
            assertThat(new DiagonalOperator(
                                    Arrays.stream(a).map(value -> reach * value).toArray())
                            .lnEntropyNumber(3)
                            .upper())
                    .isGreaterThanOrEqualTo(best);
        }
    }

    @Test
    void spectraDescendAndTheirTailsBoundTheLaterTerms() {
        List<Spectrum> all = new ArrayList<>(spectra());
        all.add(StationaryKernel.LAPLACIAN.periodised(new Lattice(2), 0.5, 3));
        for (Spectrum spectrum : all) {
            double later = 0;
            for (int block = 6000; block > 0; block--) {
                if (spectrum.reaches(block)) {
                    assertThat(spectrum.lnMu(block + 1)).isLessThanOrEqualTo(spectrum.lnMu(block));
                    later += Math.exp(Math.log(spectrum.multiplicity(block)) + spectrum.lnMu(block));
                    assertThat(Math.exp(spectrum.head(block - 1).lnTail()) * (1 + 1e-9) + 1e-300)
                            .isGreaterThanOrEqualTo(later);
                }
            }
        }
        // (1 + 2²)⁴ on the sphere of radius 2.
        assertThat(FiniteSpectrum.ofPolynomialKernel(3, 4, 1, 2).kappa()).isCloseTo(25, within(1e-9));
    }

    /** Past the summed blocks a head is bounded in runs, which may only lose a little, and on the safe side. */
    @Test
    void farHeadsAreSafeAndClose() {
        Spectrum brownian = new BrownianSpectrum();
        double exact =
                IntStream.rangeClosed(1, 200_000).mapToDouble(brownian::lnMu).sum();
        assertThat(brownian.head(200_000).lnProduct()).isBetween(exact, exact * 0.999);
        assertThat(new DirectBound(brownian, 1).ln(1e-6)).isLessThan(new ScalingBound(brownian, 1).ln(1e-6));
        assertThat(new ScalingBound(brownian, 1).ln(1e-6)).isFinite();
    }

    @Test
    void oneAxisIsCoveredAsAnIntervalIs() {
        assertThat(new DirectBound(FiniteSpectrum.of(1), 3).ln(0.2)).isCloseTo(Math.log(1 + 2 * 3 / 0.2), within(1e-6));
    }

    @Test
    void everyUpperBoundFallsWithTheRadiusAndStaysAboveTheLowerBounds() {
        List<KernelClass> classes = new ArrayList<>(List.of(
                KernelClass.ofGaussian(1, 0.25, 1, 3),
                KernelClass.ofGaussian(3, 1, 2, 3),
                KernelClass.ofCauchy(0.5, 1, 3)));
        spectra().stream()
                .filter(spectrum -> spectrum.eigenvalues().isPresent())
                .forEach(spectrum -> classes.add(KernelClass.of(spectrum, 3)));
        double[] radii = {4, 2, 1, 0.3, 0.1, 0.03};
        for (KernelClass functions : classes) {
            double[] lower = Arrays.stream(radii)
                    .map(functions.lowerBound().orElseThrow()::ln)
                    .toArray();
            assertThat(lower[5]).isPositive();
            for (Route<SupCover> route : functions.supRoutes()) {
                double[] upper = Arrays.stream(radii).map(route.cover()::ln).toArray();
                assertThat(upper).isSorted().startsWith(0);
                IntStream.range(0, radii.length)
                        .forEach(i -> assertThat(upper[i]).isGreaterThanOrEqualTo(lower[i]));
            }
        }
        GramClass sample = GramClass.onLine(
                StationaryKernel.GAUSSIAN,
                0.25,
                new SplittableRandom(5).doubles(30).toArray(),
                3);
        for (double epsilon : radii) {
            double lower = Math.max(
                    sample.lowerBoundByDeterminant().ln(epsilon),
                    sample.lowerBoundByEigenvalues().ln(epsilon));
            assertThat(sample.cover().ln(epsilon)).isGreaterThanOrEqualTo(lower);
            assertThat(classes.get(0).growth().on(30).ln(epsilon)).isGreaterThanOrEqualTo(lower);
        }
    }

    @Test
    void theGaussianMeasureBoundIsTheLeastOfTheDimensionFreeOnes() {
        for (double z = 1.1; z < 1e4; z *= 3) {
            for (double m = 1; m < 1e19; m *= 100) {
                DimensionFree free = new DimensionFree(z);
                assertThat(free.gaussianMeasure().ln(1, m))
                        .isPositive()
                        .isLessThan(free.zhang().ln(1, m))
                        .isLessThan(free.maurey(3.4).ln(1, m));
            }
        }
        assertThatThrownBy(() -> new DimensionFree(1).maurey(1.86)).hasMessageContaining("c >= 3.4");
    }

    @Test
    void thePeriodisedKernelDominatesTheKernelUpToTau() {
        int m = 40;
        for (StationaryKernel kernel : StationaryKernel.values()) {
            for (double period : new double[] {1.5, 2.5}) {
                Periodised periodised = new Periodised(Periodised.Shape.valueOf(kernel.name()), 0.4 / period);
                double[][] excess = new double[m][m];
                for (int i = 0; i < m * m; i++) {
                    double u = Math.abs(i / m - i % m) / (m - 1.0);
                    excess[i / m][i % m] =
                            kernel.value(u / 0.4) - periodised.value(new double[] {u / period}, new double[1]);
                }
                double top = Lapack.eigenpairs(Matrix.ofRows(excess)).values()[0];
                assertThat(top).isLessThanOrEqualTo(m * kernel.transfer(1, 0.4, period, 1));
            }
        }
        assertThatThrownBy(() -> StationaryKernel.GAUSSIAN.transfer(1, 0.4, 1.2, 1))
                .hasMessageContaining("convex");
        assertThatThrownBy(() -> StationaryKernel.CAUCHY.periodised(new Lattice(2), 1, 3))
                .hasMessageContaining("integrable");
    }

    /** A periodic kernel is the cosine series of its eigenvalues, which ties the kernels in core to the spectra here. */
    @Test
    void thePeriodicKernelsAreTheSumsOfTheirSpectra() {
        Map<Kernel, Spectrum> pairs = new LinkedHashMap<>();
        IntStream.rangeClosed(1, 3)
                .forEach(order ->
                        pairs.put(Kernels.named("periodic-sobolev:" + order), CircleSpectrum.ofSobolev(order)));
        for (StationaryKernel kernel : StationaryKernel.values()) {
            for (double width : new double[] {0.05, 0.29, 0.31, 2}) {
                pairs.put(
                        Kernels.named("periodic-" + kernel + ":" + width), kernel.periodised(new Lattice(1), width, 1));
            }
        }
        pairs.forEach((kernel, spectrum) -> {
            for (double u : new double[] {0.13, 0.5, -7.29}) {
                double series = IntStream.range(0, 20_000)
                        .mapToDouble(j -> spectrum.multiplicity(j + 1)
                                * Math.exp(spectrum.lnMu(j + 1))
                                * Math.cos(2 * Math.PI * j * u))
                        .sum();
                assertThat(kernel.value(new double[] {u, 3}, new double[] {0, 3 + u}))
                        .as(kernel.name())
                        .isCloseTo(series * series, within(1e-8));
            }
        });
    }

    @Test
    void everyLearningCurveMeetsWhatItWasSolvedFor() {
        Loss loss = Loss.squared(-1, 2);
        for (LearningCurves.Curve curve :
                new LearningCurves(KernelClass.of(CircleSpectrum.ofSobolev(2), 5), new Offset(1), loss, 3.4).all()) {
            TailBound bound = curve.bound();
            double m = bound.solveForRows(0.9, 0.05).rows();
            assertThat(bound.solveForDelta(m, 0.9).delta()).as(curve.toString()).isLessThanOrEqualTo(0.05 * (1 + 1e-4));
            assertThat(bound.solveForDelta(Math.floor(0.999 * m), 0.9).delta()).isGreaterThan(0.05);
            assertThat(bound.solveForEpsilon(m, 0.05).epsilon()).isBetween(0.88, 0.9 * 1.001);
            assertThat(bound.solveForEpsilon(4 * m, 0.05).epsilon()).isLessThan(0.8);
            assertThat(bound.solveForEpsilon(2, 0.05).vacuous()).isTrue();
        }
    }

    /** The constants in [−1, 1] under the absolute loss against y = 0 or 1: the worst deviation is |2ȳ − 1|/2. */
    @Test
    void simulatedDeviationsStayWithinTheLeastCurve() {
        int m = 1024;
        double epsilon = new LearningCurves(KernelClass.of(FiniteSpectrum.of(1), 1), Loss.UNIT)
                .all().stream()
                        .mapToDouble(
                                curve -> curve.bound().solveForEpsilon(m, 0.2).epsilon())
                        .min()
                        .orElseThrow();
        SplittableRandom random = new SplittableRandom(6);
        assertThat(epsilon).isLessThan(0.1);
        assertThat(DoubleStream.generate(() -> (double)
                                        random.longs(m / 64).map(Long::bitCount).sum()
                                / m)
                        .limit(4000)
                        .filter(mean -> Math.abs(mean - 0.5) > epsilon)
                        .count())
                .isLessThan(800);
    }

    @Test
    void anOffsetCostsAtLeastTheShiftsAndTheSharesOfDeltaSumToIt() {
        SupCover plain = new DirectBound(new GaussianSeries(1, 4), 1);
        assertThat(plain.withOffset(5).ln(0.1)).isBetween(plain.ln(0.1) + Math.log(50), plain.ln(0.05) + Math.log(100));
        Structure structure = new Structure(4, 1, 1.001, 0.05);
        assertThat(4
                        * IntStream.rangeClosed(1, 100_000)
                                .mapToDouble(i -> structure.level(i).delta())
                                .sum())
                .isBetween(0.04999, 0.05);
    }
}

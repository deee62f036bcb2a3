package dev.mercer.certificate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.bounds.FoldBounds;
import dev.mercer.internal.bounds.PacBayes;
import dev.mercer.internal.bounds.Rademacher;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.junit.jupiter.api.Test;

/** The bounds that hold out no rows. */
class AllRowsTest {
    private static final Delta DELTA = Delta.DEFAULT;
    private static final double WIDTH = 0.6;

    @Test
    void jackknifePlusMatchesRealRefits() {
        SplittableRandom random = new SplittableRandom(1);
        double[] x = Draws.of(19, random::nextGaussian);
        double[] y = Arrays.stream(x)
                .map(at -> Math.sin(at) + 0.2 * random.nextGaussian())
                .toArray();
        double[] lowers = new double[19];
        double[] uppers = new double[19];
        for (int row = 0; row < 19; row++) {
            RidgeSystem refit = LineRidge.fit(without(x, row), without(y, row), WIDTH, 0.1);
            double residual = Math.abs(y[row] - LineRidge.predict(refit, without(x, row), x[row], WIDTH));
            lowers[row] = LineRidge.predict(refit, without(x, row), 0.3, WIDTH) - residual;
            uppers[row] = lowers[row] + 2 * residual;
        }
        Arrays.sort(lowers);
        Arrays.sort(uppers);
        JackknifePlus.Interval interval = JackknifePlus.at(
                LineRidge.fit(x, y, WIDTH, 0.1), LineRidge.kernelValues(x, 0.3, WIDTH), Coverage.DEFAULT);
        assertThat(interval.lower()).isCloseTo(lowers[1], within(1e-10));
        assertThat(interval.upper()).isCloseTo(uppers[17], within(1e-10));
    }

    @Test
    void aPriorFromEarlierRowsMatchesTheDivergenceOfTwoNormals() {
        // Equal inputs leave one unknown, with prior N(0, 2), observed with noise of variance 2 · 0.5.
        double[] y = Draws.of(12, new SplittableRandom(2)::nextGaussian);
        double priorVariance = 1 / (0.5 + 3);
        double variance = 1 / (0.5 + 12);
        double shift = variance * Arrays.stream(y).sum()
                - priorVariance * Arrays.stream(y, 0, 3).sum();
        double expected = ((variance + shift * shift) / priorVariance - 1 + Math.log(priorVariance / variance)) / 2;
        PacBayes process = new PacBayes(LineRidge.fit(new double[12], y, WIDTH, 0.5), 2, 3);
        assertThat(process.divergence()).isCloseTo(expected, within(1e-12));
        assertThat(process.signErrors().count()).isEqualTo(9);
    }

    @Test
    void pacBayesAndRademacherBoundTheErrorOnFreshRows() {
        SplittableRandom random = new SplittableRandom(3);
        for (int run = 0; run < 5; run++) {
            double[] x = Draws.of(600, () -> random.nextDouble(-2, 2));
            double[] y = noisySigns(x, random);
            RidgeSystem fit = LineRidge.fit(x, y, WIDTH, 10);
            double[] fresh = Draws.of(1000, () -> random.nextDouble(-2, 2));
            double[] truth = noisySigns(fresh, random);
            double error = IntStream.range(0, 1000)
                            .filter(row -> truth[row] * LineRidge.predict(fit, x, fresh[row], WIDTH) <= 0)
                            .count()
                    / 1000.0;
            PacBayes process = new PacBayes(fit, 1, 0);
            assertThat(2 * process.bound(process.signErrors(), 1, DELTA)).isBetween(error, 0.5);

            double[] a = fit.coefficients();
            double norm = Math.sqrt(IntStream.range(0, 600)
                    .mapToDouble(row -> a[row] * fit.fitted(row))
                    .sum());
            int radius = (int) Math.ceil(norm);
            Losses ramp = Losses.of(IntStream.range(0, 600)
                    .mapToDouble(row -> Math.max(0, Math.min(1, 1 - y[row] * fit.fitted(row))))
                    .toArray());
            assertThat(new Rademacher(1, radius, 0).bound(ramp, 600, Rademacher.levelOfRadius(radius, 1, DELTA)))
                    .isBetween(error, 0.8);
        }
    }

    @Test
    void compressionBoundsTheRiskOfTheSmallestEnclosingInterval() {
        Draws.assertRare(500, DELTA, random -> {
            double[] sorted =
                    Arrays.stream(Draws.of(100, random::nextDouble)).sorted().toArray();
            double risk = 1 - (sorted[99] - sorted[0]);
            return risk > Math.min(Compression.picked(100, 2, DELTA), Compression.anySubset(100, 2, 0, 1, DELTA));
        });
    }

    @Test
    void thePickedBoundSolvesItsEquationAndLiesBetweenItsNeighbours() {
        for (int picked : new int[] {1, 8, 40, 250}) {
            double bound = Compression.picked(300, picked, DELTA);
            // The theorem's own form: (δ/n) Σ C(m, k)/C(n, k) (1 − ε)^(m − n) = 1, over m from k to n − 1.
            double term = 1;
            double sum = 0;
            for (int m = 299; m >= picked; m--) {
                term *= (m + 1.0 - picked) / (m + 1) / (1 - bound);
                sum += term;
            }
            assertThat(0.05 / 300 * sum).isCloseTo(1, within(1e-9));
            // A rule that always picks the k largest values has a risk with this law, so no bound can be lower.
            double attained = BetaDistribution.of(picked, 301 - picked).inverseSurvivalProbability(0.05);
            assertThat(bound).isStrictlyBetween(attained, Compression.anySubset(300, picked, 0, 1, DELTA));
        }
        assertThat(Compression.picked(300, 300, DELTA)).isEqualTo(1);
    }

    @Test
    void theEnsembleBoundCoversModelsThatFailOnDifferentRows() {
        // Each of three models is wildly wrong on its own tenth of the rows, so their mean is on three tenths.
        Draws.assertRare(200, DELTA, random -> {
            Certificate.Guarantee guarantee = ensemble(new Measure.CappedRmse(2), 0.1, 1e6, random);
            return guarantee.bound() < 2 * Math.sqrt(0.3)
                    || guarantee.beyondCap().orElseThrow().bound() < 0.3;
        });
        // Three models that err in pairs, each on a fifth of the rows, lose the vote on three tenths.
        Draws.assertRare(
                200,
                DELTA,
                random -> ensemble(new Measure.ErrorRate(), 0.2, 1, random).bound() < 0.3);
        SplittableRandom random = new SplittableRandom(4);
        assertThat(ensemble(new Measure.CappedRmse(2), 0.1, 1e6, random).bound())
                .isLessThan(2 * Math.sqrt(0.45));
        assertThat(ensemble(new Measure.ErrorRate(), 0.2, 1, random).bound()).isLessThan(0.4);
    }

    private static Certificate.Guarantee ensemble(
            Measure.Bounded measure, double chance, double error, SplittableRandom random) {
        List<FoldBounds.Fold> folds = Stream.generate(() -> new FoldBounds.Fold(
                        measure,
                        Outcomes.of(Draws.of(600, () -> random.nextDouble() < chance ? error : 0), new double[600])))
                .limit(3)
                .toList();
        return FoldBounds.certifyEnsemble(folds, DELTA);
    }

    private static double[] noisySigns(double[] x, SplittableRandom random) {
        return Arrays.stream(x)
                .map(at -> Math.signum(at + 0.2 * random.nextGaussian()))
                .toArray();
    }

    private static double[] without(double[] values, int left) {
        return IntStream.range(0, values.length)
                .filter(i -> i != left)
                .mapToDouble(i -> values[i])
                .toArray();
    }
}

package dev.mercer.model;

import static dev.mercer.model.Samples.AUTO;
import static dev.mercer.model.Samples.FIXED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.certificate.Certificate.Guarantee;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.sampling.SplitMix;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import dev.mercer.tuning.Effort;
import java.util.List;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;

/** The whole pipeline keeps its promises, against the exact risk under known laws. */
class ValidityTest {
    private static final int DRAWS = 200;
    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

    @Test
    void heldOutRowsPlayNoPartInTheFunction() {
        Table rows = Samples.curve(250, 1).with(TextColumn.of("site", sites(250, new int[0])));
        Fit fit = AUTO.effort(Effort.NORMAL).run(rows);
        int[] heldOut = new int[fit.heldOut().rows()];
        Table changed = Table.of(TextColumn.of("site", sites(250, placesOf(fit.heldOut(), heldOut))));
        for (String name : List.of("y", "idle", "b", "a")) {
            double[] values = rows.numbers(name).values();
            for (int row : heldOut) {
                values[row] = name.equals("b") && row % 2 == 0 ? Double.NaN : 1000 * values[row] + row;
            }
            changed = changed.with(NumberColumn.of(name, values));
        }
        Table inOrder = Table.of(rows.names().stream().map(changed::column).toList());
        Model other = AUTO.effort(Effort.NORMAL).fit(inOrder);

        assertThat(heldOut).hasSize(50);
        assertThat(other.predict(rows).values())
                .containsExactly(fit.model().predict(rows).values());
        assertThat(other.certificate().measure())
                .isEqualTo(fit.model().certificate().measure());
        assertThat(((Uncertainty.Intervals) other.uncertainty()).spread())
                .isEqualTo(((Uncertainty.Intervals) fit.model().uncertainty()).spread());
        assertThat(other.importance()).isEqualTo(fit.model().importance());
        assertThat(other.assessment().error()).isGreaterThan(100);
    }

    private static int[] placesOf(Table heldOut, int[] places) {
        for (int row = 0; row < places.length; row++) {
            places[row] = heldOut.rowNumber(row) - 1;
        }
        return places;
    }

    private static String[] sites(int rows, int[] elsewhere) {
        String[] sites = new String[rows];
        for (int row = 0; row < rows; row++) {
            sites[row] = "s" + SplitMix.mix(row) % 3;
        }
        for (int row : elsewhere) {
            sites[row] = "elsewhere";
        }
        return sites;
    }

    @Test
    void regressionBoundsAndIntervalsFailNoMoreOftenThanDeltaAllows() {
        Table fresh = Samples.curve(1000, -1);
        double[] a = fresh.numbers("a").values();
        double[] b = fresh.numbers("b").values();
        Trainer trainer = AUTO.holdout(0.7).threads(1);
        int wrongBounds = 0;
        int shortIntervals = 0;
        for (int draw = 0; draw < DRAWS; draw++) {
            Model model = trainer.seed(draw).fit(Samples.curve(200, draw, Samples::fan));
            Guarantee guarantee = (Guarantee) model.certificate();
            double cap = ((Measure.CappedRmse) guarantee.measure()).cap();
            Predictions p = model.predict(fresh);
            double squares = 0;
            double beyond = 0;
            double covered = 0;
            for (int row = 0; row < a.length; row++) {
                double mean = Samples.truth(a[row], b[row]);
                double deviation = Samples.fan(a[row]);
                double bias = mean - p.value(row);
                double low = (-cap - bias) / deviation;
                double high = (cap - bias) / deviation;
                double inside = NORMAL.probability(low, high);
                squares += cap * cap * (1 - inside)
                        + (bias * bias + deviation * deviation) * inside
                        + deviation * ((bias - cap) * NORMAL.density(low) - (bias + cap) * NORMAL.density(high));
                beyond += 1 - inside;
                covered += NORMAL.probability((p.lower(row) - mean) / deviation, (p.upper(row) - mean) / deviation);
            }
            boolean holds = Math.sqrt(squares / a.length) <= guarantee.bound()
                    && beyond / a.length <= guarantee.beyondCap().orElseThrow().bound();
            wrongBounds += holds ? 0 : 1;
            shortIntervals += covered / a.length < 0.9 ? 1 : 0;
            assertThat(model.assessment().coverage().guaranteed()).isTrue();
        }
        assertAllowed(wrongBounds);
        assertAllowed(shortIntervals);
    }

    @Test
    void errorRatesAndLabelSetsFailNoMoreOftenThanDeltaAllows() {
        Table fresh = Samples.blobs(3000, 3, 1.2, -1);
        Trainer trainer = FIXED.holdout(0.6).threads(1);
        int wrongBounds = 0;
        int shortSets = 0;
        for (int draw = 0; draw < DRAWS; draw++) {
            Model model = trainer.seed(draw).fit(Samples.blobs(150, 3, 1.2, draw));
            Predictions p = model.predict(fresh);
            double errors = 0;
            double covered = 0;
            for (int row = 0; row < fresh.rows(); row++) {
                String truth = fresh.column("y").text(row);
                errors += p.label(row).equals(truth) ? 0 : 1;
                covered += p.set(row).contains(truth) ? 1 : 0;
            }
            wrongBounds += errors / fresh.rows() > ((Guarantee) model.certificate()).bound() ? 1 : 0;
            shortSets += covered / fresh.rows() < 0.9 ? 1 : 0;
        }
        assertAllowed(wrongBounds);
        assertAllowed(shortSets);
    }

    /** A one-sided binomial test at 0.001. */
    private static void assertAllowed(int failures) {
        assertThat(BinomialDistribution.of(DRAWS, 0.05).survivalProbability(failures - 1))
                .as("the chance of %d failures in %d draws", failures, DRAWS)
                .isGreaterThan(0.001);
    }
}

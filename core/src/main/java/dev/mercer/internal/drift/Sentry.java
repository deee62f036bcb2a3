package dev.mercer.internal.drift;

import dev.mercer.internal.sampling.Indices;
import java.util.Arrays;
import java.util.List;

/**
 * The evidence, under one reading of the rows, that they answer a gauge more often or less often than is {@link Usual}. For
 * each question and answer, three gamblers bet that its odds have grown. While they have not, the chance that a gauge's mean
 * wealth ever reaches 1/δ is at most δ (Ville 1939). Each gambler is staked anew at each row and each batch, by shares that sum
 * to 1, so that a late change is caught too.
 *
 * @param alarmAt for each gauge, the row, from 1, at which its wealth got there, or 0
 */
@SuppressWarnings("ArrayRecordComponent")
public record Sentry(long rows, int batches, double[] wealth, long[] alarmAt) {
    /** The boldest catches a rare value that has vanished. */
    private static final double[] ODDS = {1.7, 5, 40};

    private static final int GAMBLERS = 2 * ODDS.length;

    /** Throwing wealth away never causes an alarm, and keeps it finite. */
    private static final double MOST_WEALTH = 1e250;

    static Sentry start(Usual usual) {
        return new Sentry(
                0,
                0,
                new double[GAMBLERS * usual.questions()],
                new long[usual.gauges().size()]);
    }

    boolean suits(Usual usual) {
        return wealth.length == GAMBLERS * usual.questions()
                && alarmAt.length == usual.gauges().size();
    }

    /**
     * This sentry after a batch.
     *
     * @param cells for each gauge, those of the table's rows
     * @param order the rows that count, as they are to arrive
     * @param limits for each question, {@link Usual#limit} of a yes and then of a no
     */
    Sentry after(List<Gauge> gauges, List<double[]> cells, int[] order, double[] limits, double threshold) {
        Sentry next = new Sentry(rows + order.length, batches + 1, wealth.clone(), alarmAt.clone());
        double[] fresh = new double[order.length];
        Arrays.setAll(fresh, i -> (stake((double) rows + i + 1) + (i == 0 ? stake(next.batches) : 0)) / 2);
        for (int g = 0, first = 0; g < gauges.size(); first += gauges.get(g++).questions()) {
            Gauge gauge = gauges.get(g);
            double[] totals = new double[order.length];
            for (int question = 0; question < gauge.questions(); question++) {
                for (int gambler = 0; gambler < GAMBLERS; gambler++) {
                    boolean backs = gambler < ODDS.length;
                    double odds = ODDS[gambler % ODDS.length];
                    double ifLost = 1 / (1 + (odds - 1) * limits[2 * (first + question) + (backs ? 0 : 1)]);
                    int place = GAMBLERS * (first + question) + gambler;
                    double held = next.wealth[place];
                    for (int i = 0; i < order.length; i++) {
                        boolean won = gauge.answer(question, cells.get(g)[order[i]]) == backs;
                        held = Math.min(MOST_WEALTH, (held + fresh[i]) * (won ? odds * ifLost : ifLost));
                        totals[i] += held;
                    }
                    next.wealth[place] = held;
                }
            }
            for (int i = 0; i < order.length && next.alarmAt[g] == 0; i++) {
                next.alarmAt[g] = totals[i] >= threshold * GAMBLERS * gauge.questions() ? rows + i + 1 : 0;
            }
        }
        return next;
    }

    private static double stake(double turn) {
        return 1 / (turn * (turn + 1));
    }

    /** The one of a gauge's questions, which start at {@code first}, with the richest gambler. */
    int richest(int first, int questions) {
        return Indices.sortedBy(GAMBLERS * questions, i -> -wealth[GAMBLERS * first + i])[0] / GAMBLERS;
    }
}

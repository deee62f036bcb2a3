package dev.mercer.internal.search;

import dev.mercer.numeric.Progress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Minimises a loss over a few positive settings, by multiplying and dividing them by factors that shrink. */
public final class CompassSearch {
    private static final int FIRST_STEP = 4;
    private static final int MOST_TRIALS = 80;

    /** A move must gain this share of the loss, so that rounding and flat valleys do not lead it on. */
    private static final double LEAST_GAIN = 1e-3;

    private final List<Hyperparameter> hyperparameters;
    private final ToDoubleFunction<double[]> loss;
    private final Progress progress;
    private final Map<List<Integer>, Double> losses = new HashMap<>();

    /** One setting: it begins at {@code start}, and moves by at most {@code reach} factors each way. */
    public record Hyperparameter(double start, double factor, int reach) {
        public static Hyperparameter fixed(double value) {
            return new Hyperparameter(value, 1, 0);
        }
    }

    public CompassSearch(List<Hyperparameter> hyperparameters, ToDoubleFunction<double[]> loss, Progress progress) {
        this.hyperparameters = hyperparameters;
        this.loss = loss;
        this.progress = progress;
    }

    /** The best value found for each hyperparameter. */
    public double[] run() {
        List<Integer> best = Collections.nCopies(hyperparameters.size(), 0);
        for (int step = FIRST_STEP; step > 0 && losses.size() < MOST_TRIALS; ) {
            List<Integer> next = best;
            for (int axis = 0; axis < hyperparameters.size(); axis++) {
                next = walk(next, axis, step);
            }
            step = next.equals(best) ? step / 2 : step;
            best = next;
        }
        return values(best);
    }

    /** Goes along one axis for as long as that pays. */
    private List<Integer> walk(List<Integer> from, int axis, int step) {
        List<Integer> best = from;
        for (int move : new int[] {step, -step}) {
            for (int at = best.get(axis) + move;
                    Math.abs(at) <= FIRST_STEP * hyperparameters.get(axis).reach;
                    at += move) {
                List<Integer> place = new ArrayList<>(best);
                place.set(axis, at);
                if (!(lossAt(place) < (1 - LEAST_GAIN) * lossAt(best))) {
                    break;
                }
                best = place;
            }
        }
        return best;
    }

    private double lossAt(List<Integer> place) {
        progress.update("tuning", Math.min(1, 2.0 * losses.size() / MOST_TRIALS));
        return losses.computeIfAbsent(place, unseen -> loss.applyAsDouble(values(unseen)));
    }

    private double[] values(List<Integer> place) {
        double[] values = new double[hyperparameters.size()];
        for (int a = 0; a < values.length; a++) {
            Hyperparameter axis = hyperparameters.get(a);
            values[a] = axis.start * Math.pow(axis.factor, (double) place.get(a) / FIRST_STEP);
        }
        return values;
    }
}

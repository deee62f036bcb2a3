package dev.mercer.internal.search;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.predictor.Link;
import dev.mercer.numeric.Matrix;
import java.util.Arrays;
import java.util.Optional;

/** Finds the logarithmic scale, if any, on which a skewed target looks most nearly normal. */
public final class Skew {
    /** The least gain in log likelihood for each row that makes a scale worth a candidate. */
    private static final double WORTHWHILE = 0.03;

    /** The origin stays well off the extreme, or a pile of rows there would pass for a perfect fit. */
    private static final double LEAST_MARGIN = 0.1;

    /** How far a prediction may pass the targets on the log scale, since the way back magnifies any excess. */
    private static final double HEADROOM = 0.3;

    private Skew() {}

    /** The origin is set from the targets' own range, so that shifting or scaling them changes nothing else. */
    public static Optional<Link> link(double[] targets) {
        double least = Arrays.stream(targets).min().orElse(0);
        double greatest = Arrays.stream(targets).max().orElse(0);
        double mean = mean(targets);
        double deviation = deviation(targets);
        Optional<Link> best = Optional.empty();
        double bestGain = WORTHWHILE;
        for (int side = -1; side <= 1 && deviation > 0; side += 2) {
            double end = side > 0 ? least : greatest;
            // Far from the targets a logarithm is nearly straight, so further origins would gain nothing.
            for (double margin = LEAST_MARGIN; margin < 8; margin *= 1.5) {
                double scale = margin * (mean - end);
                Link link =
                        new Link(end - scale, scale, 0, Math.log1p((greatest - least) / Math.abs(scale)) + HEADROOM, 0);
                double[] moved = Matrices.map(targets, link::forward);
                double gain = Math.log(deviation / Math.abs(scale) / deviation(moved)) - mean(moved);
                if (gain > bestGain) {
                    bestGain = gain;
                    best = Optional.of(link);
                }
            }
        }
        return best;
    }

    private static double deviation(double[] values) {
        double mean = mean(values);
        return Math.sqrt(mean(Matrices.map(values, value -> (value - mean) * (value - mean))));
    }

    private static double mean(double[] values) {
        return Arrays.stream(values).average().orElse(0);
    }

    /** The link whose way back gives outputs, from rows left out, the same mean as their targets (Duan 1983). */
    static Link unbiased(Link link, Matrix outputs, Matrix targets) {
        double[] wanted = Matrices.map(targets.data(), target -> Math.exp(link.forward(target)));
        double[] found = Matrices.map(outputs.data(), output -> Math.exp(Math.min(output, link.ceiling())));
        return link.withBias(
                Math.log(Arrays.stream(wanted).sum() / Arrays.stream(found).sum()));
    }
}

package dev.mercer.internal.uncertainty;

import dev.mercer.internal.kernel.Feature;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The factor by which a row's errors grow because it is unlike the training rows: √(1 + a), where a is the larger of what the
 * {@code posterior} adds and the sum of the squared {@code terms}.
 *
 * @param terms each is 0 at the values of one column that training rows had. A learned kernel is level beyond those, and
 *     the posterior rests on too few rows to know every category
 */
public record Novelty(List<Feature> terms, Optional<Posterior> posterior) {
    public static final Novelty NONE = new Novelty(List.of(), Optional.empty());

    public Novelty {
        terms = List.copyOf(terms);
    }

    double[] of(Points points, Workers workers) {
        double[] added = new double[points.rows()];
        for (Feature term : terms) {
            double[] cells = Spread.values(term, points);
            Arrays.setAll(added, row -> added[row] + cells[row] * cells[row]);
        }
        posterior.ifPresent(kernel -> {
            double[] own = kernel.added(points, workers);
            Arrays.setAll(added, row -> Math.max(added[row], own[row]));
        });
        return factors(added);
    }

    static double[] factors(double[] added) {
        return Matrices.map(added, share -> Math.sqrt(1 + share));
    }
}

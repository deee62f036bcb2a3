package dev.mercer.internal.search;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.predictor.Link;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.Matrix;
import dev.mercer.tuning.TrainingSet;
import java.util.Optional;

/** The targets of some rows that judge a fit, with the roots of their weights. */
@SuppressWarnings("ArrayRecordComponent")
record Truth(Matrix targets, double[] roots) {
    static Truth of(TrainingSet rows, int[] judged) {
        return new Truth(
                rows.targets().select(judged), Matrices.map(Indices.select(rows.weights(), judged), Math::sqrt));
    }

    /** The weighted differences of the targets from {@code predicted}, in a {@code unit} that makes them safe to square. */
    Matrix residuals(Matrix predicted, double unit) {
        return weighted(targets.minus(predicted), unit);
    }

    Matrix weighted(Matrix errors, double unit) {
        return errors.scaledRows(roots).times(1 / unit);
    }

    /** Outputs on a link's scale, back in the targets' units and with their mean. */
    Matrix unscaled(Optional<Link> link, Matrix outputs) {
        return link.map(own -> Skew.unbiased(own, outputs, targets).backward(outputs))
                .orElse(outputs);
    }
}

package dev.mercer.internal.gram;

import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;

/**
 * The products that a Nyström solve needs, where K is the kernel between all rows and the centres, W holds the rows'
 * weights and y their targets. Every result has one row for each centre, so the rows may live anywhere.
 */
public interface NormalOperator {
    /** Kᵀ·W·K·v. */
    Matrix apply(Matrix v, Workers workers);

    /** Kᵀ·W·y. */
    Matrix rightSide(Workers workers);

    /** The operator for rows in this process; each product is one pass, in which no cell of K is computed twice. */
    static <A> NormalOperator of(GramTiles<A> centres, Points rows, double[] weights, Matrix targets) {
        return new FusedNormalOperator<>(centres, rows, weights, targets);
    }
}

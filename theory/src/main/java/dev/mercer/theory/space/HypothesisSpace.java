package dev.mercer.theory.space;

import dev.mercer.theory.Assume;
import dev.mercer.theory.Quantity;
import dev.mercer.theory.covering.CentredCover;
import java.util.List;
import java.util.OptionalDouble;

/** A compact set H of functions on X, fixed before the sample is seen. */
public interface HypothesisSpace {
    /** An upper bound on ln 𝒩(H, η). */
    CentredCover covering();

    default boolean convex() {
        return true;
    }

    /** A bound on ‖f‖∞ over H, if the space gives one. */
    default OptionalDouble supNorm() {
        return OptionalDouble.empty();
    }

    /** The intermediate quantities of the covering number at radius η. */
    default List<Quantity> explain(double eta) {
        return List.of();
    }

    /** An M with |f(x) − y| ≤ M for every f in H, given |y| ≤ {@code targetBound} (Ch. I, Remark 4). */
    default double residualBound(double targetBound) {
        Assume.that(supNorm().isPresent(), "the sup norm of H is known", "this space gives none, so state M itself");
        return supNorm().orElseThrow() + Assume.nonNegative("sup |y|", targetBound);
    }
}

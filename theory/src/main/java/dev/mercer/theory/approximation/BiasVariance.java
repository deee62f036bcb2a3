package dev.mercer.theory.approximation;

/**
 * One size of hypothesis space, a dimension or a radius, with the two bounds whose sum bounds 𝓔(f_z) with confidence
 * 1 − δ.
 *
 * @param approximationError a bound on 𝓔(f_H), noise included
 * @param residualBound the M of this space
 * @param atLimit whether this is the largest size that was allowed, so that a larger one may do better
 */
public record BiasVariance(
        double size, double approximationError, double sampleError, double residualBound, boolean atLimit) {
    public double total() {
        return approximationError + sampleError;
    }

    /** Whether the total says no more than |f(x) − y| ≤ M did. */
    public boolean vacuous() {
        return !(total() < residualBound * residualBound);
    }
}

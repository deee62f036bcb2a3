package dev.mercer.internal.svm;

import dev.mercer.numeric.InputException;
import java.util.Arrays;
import java.util.OptionalDouble;

/**
 * The settings and the outcome of training. The arrays have one entry for regression, or one for each pair of classes
 * in the order (0, 1), (0, 2), …, (1, 2), ….
 *
 * @param epsilon absent for classification
 * @param norms ‖w‖, the norm in the kernel's space; the margin is its reciprocal
 * @param objectives the dual objective, as LIBSVM reports it
 * @param converged false if some problem reached the limit on iterations first
 */
@SuppressWarnings("ArrayRecordComponent")
public record SvmTraining(double cost, OptionalDouble epsilon, double[] norms, double[] objectives, boolean converged) {
    public SvmTraining {
        if (norms.length != objectives.length) {
            throw new InputException("each problem needs one norm and one objective");
        }
    }

    /** The ‖w‖ that gives the narrowest margin. */
    public double largestNorm() {
        return Arrays.stream(norms).max().orElse(0);
    }
}

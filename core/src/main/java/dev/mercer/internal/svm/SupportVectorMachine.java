package dev.mercer.internal.svm;

import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Points;
import dev.mercer.solver.Predictor;
import java.util.Optional;

/** A fitted support vector classifier or regressor. */
public interface SupportVectorMachine extends Predictor {
    Kernel kernel();

    /** The training rows whose coefficients are not zero. */
    Points vectors();

    /** How the machine was trained; absent if it came from LIBSVM, whose files do not say. */
    Optional<SvmTraining> training();
}

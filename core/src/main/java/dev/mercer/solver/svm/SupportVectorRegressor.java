package dev.mercer.solver.svm;

import dev.mercer.internal.svm.SupportVectorMachine;
import dev.mercer.internal.svm.SvmTraining;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.KernelExpansion;
import java.util.Optional;

/** The result of ε-regression: a kernel expansion over the support vectors. */
public record SupportVectorRegressor(KernelExpansion function, Optional<SvmTraining> training)
        implements SupportVectorMachine {
    public SupportVectorRegressor {
        if (function.outputs() != 1) {
            throw new InputException("support vector regression has one output, not " + function.outputs());
        }
    }

    @Override
    public Kernel kernel() {
        return function.kernel();
    }

    @Override
    public Points vectors() {
        return function.centres();
    }

    @Override
    public int outputs() {
        return 1;
    }

    @Override
    public Matrix predict(Points points, Workers workers) {
        return function.predict(points, workers);
    }
}

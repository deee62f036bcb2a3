package dev.mercer.internal.predictor;

import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.series.Forecaster;
import dev.mercer.internal.trees.Forest;
import dev.mercer.internal.trees.Pooled;
import dev.mercer.internal.words.Worded;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.linear.BasisExpansion;
import dev.mercer.solver.linear.PolynomialFit;
import dev.mercer.solver.svm.SupportVectorClassifier;
import dev.mercer.solver.svm.SupportVectorRegressor;
import java.util.Arrays;

/**
 * The built-in predictors. Code that looks inside a predictor does so in a switch expression on its kind, with no
 * default, so that a new kind does not compile until each such place handles it. {@link Predictor} itself cannot be
 * sealed, since users write their own.
 */
public enum PredictorKind {
    KERNEL_EXPANSION(KernelExpansion.class),
    CELL_EXPANSION(CellExpansion.class),
    SVM_CLASSIFIER(SupportVectorClassifier.class),
    SVM_REGRESSOR(SupportVectorRegressor.class),
    POLYNOMIAL_FIT(PolynomialFit.class),
    BASIS_EXPANSION(BasisExpansion.class),
    FOREST(Forest.class),
    POOLED(Pooled.class),
    STACK(Stack.class),
    LINKED(Linked.class),
    WORDED(Worded.class),
    COMMITTEE(Committee.class),
    FORECASTER(Forecaster.class),
    /** One of which only the outputs are known, such as a user's own. */
    OPAQUE(Predictor.class);

    private final Class<? extends Predictor> type;

    PredictorKind(Class<? extends Predictor> type) {
        this.type = type;
    }

    public static PredictorKind of(Predictor predictor) {
        return ofClass(predictor.getClass());
    }

    static PredictorKind ofClass(Class<?> type) {
        return Arrays.stream(values())
                .filter(kind -> kind.type == type)
                .findFirst()
                .orElse(OPAQUE);
    }
}

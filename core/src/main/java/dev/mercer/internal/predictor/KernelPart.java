package dev.mercer.internal.predictor;

import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.trees.Pooled;
import dev.mercer.internal.words.Worded;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.svm.SupportVectorClassifier;
import dev.mercer.solver.svm.SupportVectorRegressor;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One function b + Σ aᵢk(x, xᵢ) inside a predictor, without the weight or link that stands around it. A fold model's
 * centres have that model's columns, not its committee's.
 *
 * @param local the function whose cells add to this one, if this is only its trend
 */
@SuppressWarnings("ArrayRecordComponent") // Read once, and never compared.
public record KernelPart(
        Kernel kernel, Points centres, Matrix coefficients, double[] intercepts, Optional<CellExpansion> local) {
    /** The rows that it keeps: all those of its cells, if it has any. */
    public Points kept() {
        return local.map(CellExpansion::centres).orElse(centres);
    }

    /** A predictor's parts as it stores them; none if it has no kernel. */
    public static List<KernelPart> inOrder(Predictor predictor) {
        return within(predictor, Comparator.comparingInt(member -> 0)).toList();
    }

    /** The same, with each stack's weightiest members first. */
    public static List<KernelPart> byWeight(Predictor predictor) {
        return within(predictor, Comparator.comparingDouble(member -> -member.weight()))
                .toList();
    }

    private static Stream<KernelPart> within(Predictor predictor, Comparator<Stack.Member> order) {
        return switch (PredictorKind.of(predictor)) {
            case KERNEL_EXPANSION -> Stream.of(of((KernelExpansion) predictor));
            case CELL_EXPANSION -> Stream.of(of((CellExpansion) predictor));
            case SVM_CLASSIFIER -> Stream.of(of((SupportVectorClassifier) predictor));
            case SVM_REGRESSOR -> Stream.of(of(((SupportVectorRegressor) predictor).function()));
            case STACK ->
                ((Stack) predictor)
                        .members().stream().sorted(order).flatMap(member -> within(member.predictor(), order));
            case LINKED -> within(((Linked) predictor).predictor(), order);
            case WORDED -> within(((Worded) predictor).predictor(), order);
            case POOLED -> within(((Pooled) predictor).scores(), order);
            case COMMITTEE -> ((Committee) predictor).seats().stream().flatMap(seat -> within(seat.predictor(), order));
            case FOREST, POLYNOMIAL_FIT, BASIS_EXPANSION, FORECASTER, OPAQUE -> Stream.empty();
        };
    }

    private static KernelPart of(KernelExpansion function) {
        return new KernelPart(
                function.kernel(),
                function.centres(),
                function.coefficients(),
                function.intercepts(),
                Optional.empty());
    }

    private static KernelPart of(CellExpansion function) {
        KernelExpansion trend = function.trend();
        return new KernelPart(
                trend.kernel(), trend.centres(), trend.coefficients(), trend.intercepts(), Optional.of(function));
    }

    private static KernelPart of(SupportVectorClassifier svm) {
        return new KernelPart(svm.kernel(), svm.vectors(), svm.coefficients(), svm.intercepts(), Optional.empty());
    }
}

package dev.mercer.internal.io.onnx;

import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.predictor.Link;
import dev.mercer.internal.predictor.Linked;
import dev.mercer.internal.predictor.PredictorKind;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.trees.Forest;
import dev.mercer.internal.trees.Pooled;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.linear.Monomials;
import dev.mercer.solver.linear.Monomials.Factor;
import dev.mercer.solver.linear.PolynomialFit;
import dev.mercer.solver.svm.SupportVectorClassifier;
import dev.mercer.solver.svm.SupportVectorRegressor;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A {@link Predictor} on one row.
 *
 * @param cells the encoded row, as a column
 */
record PredictorNodes(Tensor cells) {
    /** The predictor's outputs, [1, outputs]. */
    Tensor outputs(Predictor predictor) {
        return switch (PredictorKind.of(predictor)) {
            case KERNEL_EXPANSION -> expansion((KernelExpansion) predictor);
            case CELL_EXPANSION -> inCells((CellExpansion) predictor);
            case SVM_CLASSIFIER -> votes((SupportVectorClassifier) predictor);
            case SVM_REGRESSOR -> expansion(((SupportVectorRegressor) predictor).function());
            case POLYNOMIAL_FIT -> polynomial((PolynomialFit) predictor);
            case FOREST -> TreeNodes.sum(cells, (Forest) predictor);
            case POOLED -> pool((Pooled) predictor);
            case STACK -> sum((Stack) predictor);
            case LINKED -> unlinked((Linked) predictor);
            case COMMITTEE ->
                throw InputException.of(
                        "a model that joins several fold models cannot be written as ONNX; fit with %s",
                        Setting.CERTIFICATE.is("holdout"));
            case BASIS_EXPANSION, WORDED, FORECASTER, OPAQUE -> throw unwritable(predictor);
        };
    }

    private static InputException unwritable(Predictor predictor) {
        return InputException.of(
                "this model's predictor, a %s, cannot be written as ONNX; a default fit can, and so can %s,"
                        + " nystrom, svm or linear with the hold-out certificate",
                predictor.getClass().getSimpleName(), Setting.METHOD.is("ridge"));
    }

    private Tensor sum(Stack stack) {
        Tensor total = cells.graph().row(stack.offsets().size(), stack.offsets()::get);
        for (Stack.Member member : stack.members()) {
            total = total.plus(outputs(member.predictor()).times(member.weight()));
        }
        return total;
    }

    /** Softmax ignores a shift, so the scores' logarithms need not be taken against the first class's. */
    private Tensor pool(Pooled pooled) {
        Graph graph = cells.graph();
        Tensor ofScores = arsinh(outputs(pooled.scores()).times(1 / Pooled.SOFTNESS));
        Tensor logOdds = graph.concat(1, List.of(graph.row(0), outputs(pooled.logOdds())));
        return ofScores.times(1 - pooled.weight())
                .plus(logOdds.times(pooled.weight()))
                .apply("Softmax");
    }

    /** ONNX Runtime has Asinh for floats only. */
    private static Tensor arsinh(Tensor x) {
        Tensor size = x.apply("Abs").clipped(0, 1e150);
        return size.times(size).plus(1).apply("Sqrt").plus(size).apply("Log").times(x.apply("Sign"));
    }

    private Tensor unlinked(Linked linked) {
        Link link = linked.link();
        return outputs(linked.predictor())
                .clipped(Double.NEGATIVE_INFINITY, link.ceiling())
                .plus(link.bias())
                .exp()
                .times(link.scale())
                .plus(link.origin());
    }

    private Tensor inCells(CellExpansion function) {
        return expansion(function.trend()).plus(CellNodes.blend(cells, function));
    }

    private Tensor votes(SupportVectorClassifier machine) {
        if (machine.outputs() == 1) {
            throw unwritable(machine);
        }
        VoteNodes votes = new VoteNodes(cells.graph(), machine);
        return votes.scores(expansion(machine.kernel(), machine.vectors(), votes.coefficients(), machine.intercepts()));
    }

    private Tensor polynomial(PolynomialFit fit) {
        return monomials(fit.basis()).product(cells.graph().matrix(fit.weights()));
    }

    private Tensor expansion(KernelExpansion sum) {
        return expansion(sum.kernel(), sum.centres(), sum.coefficients(), sum.intercepts());
    }

    private Tensor expansion(Kernel kernel, Points centres, Matrix coefficients, double[] intercepts) {
        Graph graph = cells.graph();
        if (centres.rows() == 0) {
            return graph.row(intercepts);
        }
        Tensor values = new KernelNodes(cells, centres).values(kernel);
        return values.product(graph.matrix(coefficients)).plus(graph.row(intercepts));
    }

    /** Each function of the basis as a product of variables, with the variable 1 in place of those that it lacks. */
    private Tensor monomials(Monomials basis) {
        Map<Factor, Integer> places = new LinkedHashMap<>();
        int[][] factors = new int[Math.max(basis.degree(), 1)][basis.size()];
        for (int function = 0; function < basis.size(); function++) {
            int power = 0;
            for (Factor factor : basis.factors(function)) {
                factors[power++][function] = places.computeIfAbsent(factor, unplaced -> places.size() + 1);
            }
        }
        Tensor one = cells.graph().column(1);
        Tensor variables = places.isEmpty()
                ? one
                : cells.graph().concat(0, List.of(one, variables(basis, List.copyOf(places.keySet()))));
        return Arrays.stream(factors)
                .map(chosen -> variables.select(0, chosen))
                .reduce(Tensor::times)
                .orElseThrow()
                .reshaped(1, basis.size());
    }

    private Tensor variables(Monomials basis, List<Factor> factors) {
        Graph graph = cells.graph();
        int[] columns = factors.stream().mapToInt(Factor::column).toArray();
        Tensor read = cells.select(0, columns);
        Tensor categories =
                graph.column(factors.stream().mapToDouble(Factor::category).toArray());
        Tensor numbers = read.minus(graph.column(basis.centres()).select(0, columns))
                .over(graph.column(basis.scales()).select(0, columns));
        Tensor isNumber = categories.apply("Less", graph.scalar(0));
        return isNumber.choose(numbers, read.isEqualTo(categories).indicator());
    }
}

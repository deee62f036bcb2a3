package dev.mercer.cli.describe;

import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.Text;
import dev.mercer.internal.predictor.Linked;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.model.Model;
import dev.mercer.numeric.Matrix;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.svm.SupportVectorClassifier;
import dev.mercer.solver.svm.SupportVectorRegressor;
import dev.mercer.table.NumberColumn;
import java.util.ArrayList;
import java.util.List;

/** The aᵢ and b of each function b + Σ aᵢk(x, xᵢ) in a model, for {@code show --coefficients}. */
final class KernelCoefficients {
    private KernelCoefficients() {}

    @SuppressWarnings("ArrayRecordComponent")
    private record Part(String kernel, Matrix coefficients, double[] intercepts) {}

    private static List<Part> parts(Predictor predictor) {
        if (predictor instanceof KernelExpansion function) {
            return List.of(new Part(function.kernel().name(), function.coefficients(), function.intercepts()));
        } else if (predictor instanceof SupportVectorClassifier svm) {
            return List.of(new Part(svm.kernel().name(), svm.coefficients(), svm.intercepts()));
        } else if (predictor instanceof SupportVectorRegressor svm) {
            return parts(svm.function());
        } else if (predictor instanceof Linked linked) {
            return parts(linked.predictor());
        } else if (predictor instanceof Stack stack) {
            return stack.members().stream()
                    .flatMap(member -> parts(member.predictor()).stream())
                    .toList();
        }
        return List.of();
    }

    static Text describe(Model model, Text text) {
        for (Part part : parts(model.predictor())) {
            List<List<String>> rows = new ArrayList<>();
            for (int i = 0; i < part.coefficients.rows(); i++) {
                rows.add(cells(Integer.toString(i + 1), part.coefficients.row(i)));
            }
            text.line("").line("Coefficient of each centre, for the kernel " + part.kernel);
            text.table(List.of(cells("intercept", part.intercepts))).table(rows);
        }
        return text.line("");
    }

    private static List<String> cells(String name, double[] values) {
        List<String> cells = new ArrayList<>(List.of(name));
        for (double value : values) {
            cells.add(NumberColumn.format(value));
        }
        return cells;
    }

    /** A model of several functions lists them under {@code expansions}. */
    static Json add(Model model, Json json) {
        List<Part> parts = parts(model.predictor());
        return parts.size() == 1 && !(model.predictor() instanceof Stack || model.predictor() instanceof Linked)
                ? add(parts.get(0), json)
                : json.putObjects(
                        "expansions",
                        parts.stream()
                                .map(part -> add(part, new Json().put("kernel", part.kernel)))
                                .toList());
    }

    private static Json add(Part part, Json json) {
        return json.putByColumn("coefficients", part.coefficients).put("intercepts", part.intercepts);
    }
}

package dev.mercer.cli.describe;

import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.Text;
import dev.mercer.internal.predictor.KernelPart;
import dev.mercer.model.Model;
import dev.mercer.table.NumberColumn;
import java.util.ArrayList;
import java.util.List;

/** The aᵢ and b of each function b + Σ aᵢk(x, xᵢ) in a model, for {@code show --coefficients}. */
final class KernelCoefficients {
    private KernelCoefficients() {}

    static Text describe(Model model, Text text) {
        for (KernelPart part : KernelPart.inOrder(model.predictor())) {
            List<List<String>> rows = new ArrayList<>();
            for (int i = 0; i < part.coefficients().rows(); i++) {
                rows.add(cells(Integer.toString(i + 1), part.coefficients().row(i)));
            }
            text.line("")
                    .line("Coefficient of each centre, for the kernel "
                            + part.kernel().name());
            text.table(List.of(cells("intercept", part.intercepts()))).table(rows);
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

    /** For a model that is one such function and nothing more. */
    static Json addOnly(Model model, Json json) {
        return add(KernelPart.inOrder(model.predictor()).get(0), json);
    }

    /** Any other model lists its functions under {@code expansions}. */
    static Json addEach(Model model, Json json) {
        return json.putObjects(
                "expansions",
                KernelPart.inOrder(model.predictor()).stream()
                        .map(part ->
                                add(part, new Json().put("kernel", part.kernel().name())))
                        .toList());
    }

    private static Json add(KernelPart part, Json json) {
        return json.putByColumn("coefficients", part.coefficients()).put("intercepts", part.intercepts());
    }
}

package dev.mercer.cli.print;

import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.cells.Router;
import dev.mercer.internal.predictor.KernelPart;
import dev.mercer.model.Model;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * How much of a model was solved in local cells.
 *
 * @param functions those of its kernels that have cells
 * @param kernels how many it has in all, with the trees' one
 */
record CellDetails(List<CellExpansion> functions, int kernels) {
    static CellDetails of(Model model) {
        List<KernelPart> parts = KernelPart.inOrder(model.predictor());
        int kernels = parts.size() + (TreeDetails.of(model).isPresent() ? 1 : 0);
        return new CellDetails(
                parts.stream().flatMap(part -> part.local().stream()).toList(), kernels);
    }

    boolean isEmpty() {
        return functions.isEmpty();
    }

    Text describe(Text text) {
        if (isEmpty()) {
            return text;
        }
        String whose = functions.size() < kernels
                ? " for " + (functions.size() > 1 ? "each of " : "") + functions.size() + " of the " + kernels
                        + " kernels"
                : kernels > 1 ? " for each kernel" : "";
        return text.row(
                "Cells",
                span(function -> function.cells().size()) + whose + ", on "
                        + span(function -> function.centres().rows()) + " centres",
                "(a prediction is a trend plus a blend of the " + Router.OVERLAP + " nearest cells' fits)");
    }

    Json add(Json json) {
        return isEmpty() ? json : json.putObjects("cells", functions, CellDetails::sizes);
    }

    private static Json sizes(CellExpansion function) {
        return new Json()
                .put("kernel", function.trend().kernel().name())
                .put("count", function.cells().size())
                .put("centres", function.centres().rows());
    }

    private String span(ToIntFunction<CellExpansion> size) {
        IntSummaryStatistics sizes = functions.stream().mapToInt(size).summaryStatistics();
        return (sizes.getMin() < sizes.getMax() ? Figures.count(sizes.getMin()) + " to " : "")
                + Figures.count(sizes.getMax());
    }
}

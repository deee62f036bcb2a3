package dev.mercer.internal.io.onnx;

import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.cells.CellExpansion.Cell;
import dev.mercer.internal.cells.Router;
import dev.mercer.internal.kernel.Coordinates;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What the cells of a {@link CellExpansion} add to its trend. A row meets the centroids, and its own cells' centres only. */
final class CellNodes {
    private CellNodes() {}

    /** The blend, [1, outputs], for a {@code row} that is given as a column. */
    static Tensor blend(Tensor row, CellExpansion function) {
        Graph graph = row.graph();
        // An empty cell gets a centre that adds nothing, so that no runtime need handle tensors without rows.
        Cell idle = new Cell(new int[1], new Matrix(1, function.outputs()));
        List<Cell> cells = function.cells().stream()
                .map(cell -> cell.rows().length == 0 ? idle : cell)
                .toList();

        // The cells lie end to end, so each is a slice.
        int[] borders = new int[cells.size() + 1];
        for (int c = 0; c < cells.size(); c++) {
            borders[c + 1] = borders[c] + cells.get(c).rows().length;
        }
        Tensor starts = graph.integers(Arrays.copyOf(borders, cells.size()));
        Tensor ends = graph.integers(Arrays.copyOfRange(borders, 1, borders.length));
        Tensor allRows = graph.indices(
                cells.stream().flatMapToInt(cell -> Arrays.stream(cell.rows())).toArray());
        Tensor allCoefficients = graph.matrix(coefficients(cells, borders, graph));

        Route route = route(row, function.router());
        List<Tensor> rows = new ArrayList<>();
        List<Tensor> coefficients = new ArrayList<>();
        for (int k = 0; k < Router.OVERLAP; k++) {
            Tensor cell = route.cells.select(0, k);
            Tensor start = starts.at(cell);
            Tensor end = ends.at(cell);
            rows.add(allRows.slice(start, end));
            coefficients.add(allCoefficients.slice(start, end).times(route.shares.select(0, k)));
        }
        return new KernelNodes(row, Coordinates.of(function.centres()), Optional.of(graph.concat(0, rows)))
                .values(function.trend().kernel())
                .product(graph.concat(0, coefficients));
    }

    /** Two vectors, which begin with the nearest cell. */
    private record Route(Tensor cells, Tensor shares) {}

    private static Route route(Tensor row, Router router) {
        Graph graph = row.graph();
        Tensor nearness = new KernelNodes(row, router.centroids())
                .values(router.nearness())
                .minus(graph.row(router.cells(), cell -> cell * Router.TIE_STEP));
        Graph.Largest nearest = graph.largest(nearness.reshaped(-1), Router.OVERLAP + 1);
        Tensor leads = nearest.values()
                .select(0, Indices.range(0, Router.OVERLAP))
                .minus(nearest.values().select(0, Router.OVERLAP))
                .plus(Router.LEAST_LEAD);
        return new Route(nearest.places(), leads.over(leads.sum(0)));
    }

    private static Matrix coefficients(List<Cell> cells, int[] borders, Graph graph) {
        int outputs = cells.get(0).coefficients().columns();
        graph.requireRoom(borders[cells.size()], outputs);
        Matrix all = new Matrix(borders[cells.size()], outputs);
        for (int c = 0; c < cells.size(); c++) {
            double[] own = cells.get(c).coefficients().data();
            System.arraycopy(own, 0, all.data(), borders[c] * outputs, own.length);
        }
        return all;
    }
}

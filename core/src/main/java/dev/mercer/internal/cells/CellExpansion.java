package dev.mercer.internal.cells;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.gram.KernelOperator;
import dev.mercer.internal.memory.Batched;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import java.lang.ref.SoftReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A trend for the whole table, plus a blend of the local functions Σ aᵢ·k(x, xᵢ) of the cells nearest to x. */
public final class CellExpansion implements Predictor {
    private final KernelExpansion trend;
    private final Router router;
    private final Points centres;
    private final List<Cell> cells;

    /** It is a copy of the centres for each term of the kernel, so it gives way when memory is short. */
    private volatile SoftReference<@Nullable GramTiles<double[]>> prepared = new SoftReference<>(null);

    /** One cell's function: its {@code rows} among the centres, and a row of coefficients for each. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Cell(int[] rows, Matrix coefficients) {}

    /** The cells have the trend's kernel. Nothing that is given may change afterwards. */
    public CellExpansion(KernelExpansion trend, Router router, Points centres, List<Cell> cells) {
        GramTiles.requireColumns(centres.columns(), trend.centres().columns());
        GramTiles.requireColumns(centres.columns(), router.centroids().columns());
        boolean valid = cells.size() == router.cells() && centres.rows() > 0;
        for (Cell cell : cells) {
            valid &= cell.coefficients.rows() == cell.rows.length && cell.coefficients.columns() == trend.outputs();
            for (int row : cell.rows) {
                valid &= row >= 0 && row < centres.rows();
            }
        }
        if (!valid) {
            throw new InputException("each centroid needs a cell of known centres, with coefficients for each of them");
        }
        this.trend = trend;
        this.router = router;
        this.centres = centres;
        this.cells = List.copyOf(cells);
    }

    public KernelExpansion trend() {
        return trend;
    }

    public Router router() {
        return router;
    }

    /** The rows on which the cells rest. */
    public Points centres() {
        return centres;
    }

    public List<Cell> cells() {
        return cells;
    }

    @Override
    public int outputs() {
        return trend.outputs();
    }

    @Override
    public Matrix predict(Points points, Workers workers) {
        Matrix sum = trend.predict(points, workers);
        sum.add(1, local(points, workers));
        return sum;
    }

    /** What the cells add to the trend. */
    public Matrix local(Points points, Workers workers) {
        GramTiles<double[]> all = prepared();
        return Batched.map(points, workers, batch -> blend(all, batch, workers));
    }

    private Matrix blend(GramTiles<double[]> all, Points points, Workers workers) {
        Router.Routes routes = router.route(points, workers);
        int[][] places = routes.byCell(cells.size());
        int[] used = Indices.where(places.length, c -> places[c].length > 0 && cells.get(c).rows.length > 0);
        GramTiles<double[]> tiles = all.withRows(points);
        int outputs = outputs();
        double[] local = new double[Math.multiplyExact(routes.cells().length, outputs)];
        // Waking a thread takes longer than one row's cells.
        (used.length > Router.OVERLAP ? workers : Workers.inline()).forEach(used.length, task -> {
            int[] own = places[used[task]];
            Cell cell = cells.get(used[task]);
            Matrix found = KernelOperator.of(tiles.between(Router.Routes.rows(own), all, cell.rows))
                    .apply(cell.coefficients, Workers.inline());
            for (int i = 0; i < own.length; i++) {
                System.arraycopy(found.data(), i * outputs, local, own[i] * outputs, outputs);
            }
        });
        Matrix sum = new Matrix(points.rows(), outputs);
        for (int cell = 0; cell < local.length; cell++) {
            int place = cell / outputs;
            sum.data()[place / Router.OVERLAP * outputs + cell % outputs] += routes.shares()[place] * local[cell];
        }
        return sum;
    }

    private GramTiles<double[]> prepared() {
        GramTiles<double[]> tiles = prepared.get();
        if (tiles == null) {
            // Two threads may both prepare it; the results are equal.
            tiles = GramTiles.of(trend.kernel(), centres.select(new int[1])).withRows(centres);
            prepared = new SoftReference<>(tiles);
        }
        return tiles;
    }
}

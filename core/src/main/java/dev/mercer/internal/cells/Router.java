package dev.mercer.internal.cells;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.memory.Batched;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import java.util.Arrays;

/**
 * Sends a row to the cells of its {@link #OVERLAP} nearest centroids. A cell's share of the row is its lead in nearness over
 * the next centroid in line, so the share has fallen to 0 wherever the cell gives way, and a blend does not jump.
 */
public final class Router {
    public static final int OVERLAP = 3;

    /** Each centroid is this much less near than the one before, so that rounding settles no tie between discrete rows. */
    public static final double TIE_STEP = 1e-9;

    /** Every lead is raised by this, so that a row too far off to tell the centroids apart has equal shares. */
    public static final double LEAST_LEAD = 1e-12;

    private final Kernel nearness;
    private final Points centroids;
    private final GramTiles<double[]> tiles;
    private final double[] handicaps;

    /** For each row in turn, {@link #OVERLAP} cells and their shares, which sum to 1. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Routes(int[] cells, double[] shares) {
        /** For each of {@code count} cells, the ascending places in these arrays that name it. */
        public int[][] byCell(int count) {
            int[] sizes = new int[count];
            for (int cell : cells) {
                sizes[cell]++;
            }
            int[][] places = new int[count][];
            Arrays.setAll(places, cell -> new int[sizes[cell]]);
            for (int place = cells.length - 1; place >= 0; place--) {
                places[cells[place]][--sizes[cells[place]]] = place;
            }
            return places;
        }

        /** The rows to which those places belong. */
        public static int[] rows(int[] places) {
            int[] rows = new int[places.length];
            for (int i = 0; i < rows.length; i++) {
                rows[i] = places[i] / OVERLAP;
            }
            return rows;
        }
    }

    public Router(Kernel nearness, Points centroids) {
        if (centroids.rows() <= OVERLAP) {
            throw new InputException("cells need more than " + OVERLAP + " centroids, got " + centroids.rows());
        }
        this.nearness = nearness;
        this.centroids = centroids;
        tiles = GramTiles.of(nearness, centroids);
        handicaps = new double[centroids.rows()];
        Arrays.setAll(handicaps, cell -> cell * TIE_STEP);
    }

    public Kernel nearness() {
        return nearness;
    }

    public Points centroids() {
        return centroids;
    }

    public int cells() {
        return centroids.rows();
    }

    /** A row's nearest cell comes first. */
    public Routes route(Points rows, Workers workers) {
        int places = Math.multiplyExact(rows.rows(), OVERLAP);
        Routes routes = new Routes(new int[places], new double[places]);
        Batched.forEach(
                rows,
                workers,
                (batch, first) -> tiles.withRows(batch)
                        .forEachLine(
                                0,
                                batch.rows(),
                                false,
                                Workers.inline(),
                                (row, line) -> choose(line, first + row, routes)));
        return routes;
    }

    private void choose(double[] line, int row, Routes routes) {
        Loops<double[]> loops = tiles.loops();
        int count = handicaps.length;
        loops.sum(line, 1, handicaps, -1, 0, line, count);
        int[] best = new int[OVERLAP + 1];
        double least = Double.NEGATIVE_INFINITY;
        for (int cell = 0, held = 0; cell < count; cell++) {
            if (held <= OVERLAP || line[cell] > least) {
                int at = Math.min(held++, OVERLAP);
                for (; at > 0 && line[best[at - 1]] < line[cell]; at--) {
                    best[at] = best[at - 1];
                }
                best[at] = cell;
                least = line[best[OVERLAP]];
            }
        }
        double total = 0;
        for (int k = 0; k < OVERLAP; k++) {
            total += line[best[k]] - least + LEAST_LEAD;
        }
        for (int k = 0; k < OVERLAP; k++) {
            routes.cells[row * OVERLAP + k] = best[k];
            routes.shares[row * OVERLAP + k] = (line[best[k]] - least + LEAST_LEAD) / total;
        }
    }
}

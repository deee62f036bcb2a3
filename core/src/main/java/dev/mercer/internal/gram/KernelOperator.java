package dev.mercer.internal.gram;

import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import java.util.List;

/** Multiplies by a kernel matrix without holding it. The result does not depend on the number of workers. */
@FunctionalInterface
public interface KernelOperator {
    /** K·v, for any number of columns of v in one pass. */
    Matrix apply(Matrix v, Workers workers);

    /** The product with any matrix of tiles. */
    static <A> KernelOperator of(GramTiles<A> tiles) {
        return (v, workers) -> product(tiles, Vectors.of(tiles.loops(), v), workers);
    }

    /** The product with a square matrix of points against themselves, at half the cost. */
    static <A> KernelOperator symmetric(GramTiles<A> tiles) {
        return (v, workers) -> symmetricProduct(tiles, Vectors.of(tiles.loops(), v), workers);
    }

    /** x ↦ K(x, centres)·v for one fixed v, with the centres and v prepared once. */
    @FunctionalInterface
    interface Evaluator {
        Matrix at(Points rows, Workers workers);
    }

    static <A> Evaluator evaluator(GramTiles<A> centres, Matrix v) {
        Vectors<A> vectors = Vectors.of(centres.loops(), v);
        return (rows, workers) -> product(centres.withRows(rows), vectors, workers);
    }

    private static <A> Matrix product(GramTiles<A> tiles, Vectors<A> v, Workers workers) {
        Matrix out = new Matrix(tiles.rows(), v.count());
        int bands = BandProduct.bands(tiles.rows());
        workers.forEach(bands, () -> new BandProduct<>(tiles, v), (share, band) -> share.whole(band, out));
        return out;
    }

    private static <A> Matrix symmetricProduct(GramTiles<A> tiles, Vectors<A> v, Workers workers) {
        int rows = tiles.rows();
        int bands = BandProduct.bands(rows);
        // Each team of bands has its own copy of the mirrored sums. Their number follows from the size alone.
        int teams = Math.min(Math.max(bands / 8, 1), Vectors.copies((long) v.stride() * v.count()));
        Matrix out = new Matrix(rows, v.count());
        List<Vectors<A>> mirrored = workers.map(teams, team -> {
            Vectors<A> sums = Vectors.zeros(tiles.loops(), rows, v.count());
            BandProduct<A> share = new BandProduct<>(tiles, v);
            for (int band = bands - 1 - team; band >= 0; band -= teams) {
                Workers.checkInterrupted();
                share.lower(band, out, sums);
            }
            return sums;
        });
        mirrored.forEach(sums -> sums.addTo(out));
        return out;
    }
}

package dev.mercer.theory.fitted;

import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.cells.CellExpansion.Cell;
import dev.mercer.internal.cells.Router;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.ridge.DirectRidge;
import dev.mercer.internal.ridge.Plan;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.RidgeProblem;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What local cells tell of some of their rows' targets. A cell solves (K + λmI)a = y − trend, and the model keeps a
 * times a factor, its trust in the cells, which it does not record. So (K + λmI)a gives y − trend up to that factor.
 */
final class CellTargets {
    /** The cells of a row agree on its offset to this share of a usual one, if each was solved exactly. */
    private static final double AGREEMENT = 0.02;

    /** Crowded cells rest on a sample, and tell nothing. The other rows must be this share, to stand for all. */
    private static final double LEAST_SHARE = 0.8;

    private static final int JUDGED_CELLS = 40;

    private final CellExpansion function;
    private final double noise;
    private final Resources resources;
    private final int[] rows;
    private final Matrix offsets;

    private CellTargets(CellExpansion function, double noise, int[] chosen, Resources resources) {
        this.function = function;
        this.noise = noise;
        this.resources = resources;
        int[][] places = function.router()
                .route(function.centres().select(chosen), resources.workers())
                .byCell(function.cells().size());
        int outputs = function.outputs();
        Matrix byPlace = new Matrix(chosen.length * Router.OVERLAP, outputs);
        resources.workers().forEach(places.length, c -> {
            Matrix found = offsets(function.cells().get(c), Indices.select(chosen, Router.Routes.rows(places[c])));
            for (int i = 0; i < found.rows(); i++) {
                System.arraycopy(found.data(), i * outputs, byPlace.data(), places[c][i] * outputs, outputs);
            }
        });
        Matrix nearest = byPlace.select(Indices.where(byPlace.rows(), place -> place % Router.OVERLAP == 0));
        Matrix gaps = byPlace.select(Indices.where(byPlace.rows(), place -> place % Router.OVERLAP == 1))
                .minus(nearest);
        double usual = meanSize(nearest.data());
        int[] agreed = Indices.where(chosen.length, row -> Matrices.norm(gaps.row(row)) < AGREEMENT * usual);
        rows = Indices.select(chosen, agreed);
        offsets = nearest.select(agreed);
    }

    /** Empty if the cells were not solved row for row. */
    static Optional<CellTargets> of(CellExpansion function, double noise, int[] chosen, Resources resources) {
        return Optional.of(new CellTargets(function, noise, chosen, resources))
                .filter(found -> found.rows.length >= LEAST_SHARE * chosen.length);
    }

    /** Those of the chosen rows whose offsets are known. */
    int[] rows() {
        return rows;
    }

    /** Each one's target less the trend, times the unknown factor. */
    Matrix offsets() {
        return offsets;
    }

    /** The mean size of the cells' leave-one-out errors, times the same factor. */
    double usualError() {
        int[] judged = Splitter.sample(function.cells().size(), JUDGED_CELLS, Purpose.unseeded());
        long bytesEach = IntStream.of(judged)
                .mapToLong(c ->
                        (long) Plan.Direct.matrixBytes(function.cells().get(c).rows().length))
                .max()
                .orElseThrow();
        List<Sizes> sizes = resources.sideBySide(judged.length, bytesEach + 1, (i, share) -> judge(judged[i], share));
        // Cells differ more in their noise than in the share of it that they leave.
        double left = sizes.stream().mapToDouble(Sizes::errors).sum()
                / sizes.stream().mapToDouble(Sizes::offsets).sum();
        return left * meanSize(offsets.data());
    }

    /** Sums of absolute values, over the rows whose nearest cell is one. */
    private record Sizes(double offsets, double errors) {}

    private Sizes judge(int index, Resources share) {
        Cell cell = function.cells().get(index);
        if (cell.rows().length == 0) {
            return new Sizes(0, 0);
        }
        Points points = function.centres().select(cell.rows());
        int[] cells = function.router().route(points, share.workers()).cells();
        int[] own = Indices.where(points.rows(), row -> cells[row * Router.OVERLAP] == index);
        Matrix targets = offsets(cell, cell.rows());
        RidgeProblem problem =
                new RidgeProblem(function.trend().kernel(), points, targets, Matrices.filled(points.rows(), 1), noise);
        try (DirectRidge ridge = problem.factor(share)) {
            Matrix errors = ridge.leaveOut(Sampling.independent(points.rows()).members());
            return new Sizes(
                    own.length * meanSize(targets.select(own).data()),
                    own.length * meanSize(errors.select(own).data()));
        }
    }

    /** (K + λmI)a at some of the centres; NaN at any that the cell does not rest on. */
    private Matrix offsets(Cell cell, int[] centres) {
        int outputs = function.outputs();
        if (centres.length == 0 || cell.rows().length == 0) {
            return new Matrix(centres.length, outputs, Matrices.filled(centres.length * outputs, Double.NaN));
        }
        Points own = function.centres().select(cell.rows());
        Matrix found = new KernelExpansion(function.trend().kernel(), own, cell.coefficients(), new double[outputs])
                .predict(function.centres().select(centres), Workers.inline());
        for (int i = 0; i < centres.length; i++) {
            int place = Arrays.binarySearch(cell.rows(), centres[i]);
            for (int k = 0; k < outputs; k++) {
                double residual =
                        place < 0 ? Double.NaN : noise * cell.coefficients().get(place, k);
                found.set(i, k, found.get(i, k) + residual);
            }
        }
        return found;
    }

    private static double meanSize(double[] values) {
        return Arrays.stream(values)
                .filter(Double::isFinite)
                .map(Math::abs)
                .average()
                .orElse(0);
    }
}

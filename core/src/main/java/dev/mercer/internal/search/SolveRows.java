package dev.mercer.internal.search;

import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.cells.Tiling;
import dev.mercer.internal.nystrom.Centres;
import dev.mercer.internal.nystrom.Nystrom;
import dev.mercer.internal.predictor.Link;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.Solution;
import dev.mercer.tuning.TrainingSet;
import java.util.List;
import java.util.Optional;

/** All the rows of a final solve, which may be more than one machine holds. Their weights have a mean of 1. */
public interface SolveRows {
    long count();

    /** The weighted mean of each output, on the link's scale if there is one. */
    double[] means(Optional<Link> link);

    /** The {@link Nystrom} solution for the targets as {@code scaling} gives them. */
    Solution solve(TargetScaling scaling, Centres centres, double tolerance, Resources resources);

    /** One member's cells, which {@code tiling} has laid out for the targets as {@code scaling} gives them. */
    record CellJob(TargetScaling scaling, Tiling tiling) {}

    /** The cells of each job. They come together, so that rows held elsewhere are moved only once. */
    List<List<CellExpansion.Cell>> solve(List<CellJob> jobs, Resources resources);

    /** Rows in this process. */
    record Local(TrainingSet rows) implements SolveRows {
        @Override
        public long count() {
            return rows.rows();
        }

        @Override
        public double[] means(Optional<Link> link) {
            return Link.scaled(link, rows.targets()).columnMeans(rows.weights());
        }

        @Override
        public Solution solve(TargetScaling scaling, Centres centres, double tolerance, Resources resources) {
            return Nystrom.solve(scaling.problem(rows), centres, tolerance, resources);
        }

        @Override
        public List<List<CellExpansion.Cell>> solve(List<CellJob> jobs, Resources resources) {
            return jobs.stream()
                    .map(job -> job.tiling.solve(job.scaling.problem(rows), resources))
                    .toList();
        }
    }
}

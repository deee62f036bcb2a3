package dev.mercer.internal.search;

import dev.mercer.internal.nystrom.Centres;
import dev.mercer.internal.nystrom.Nystrom;
import dev.mercer.internal.predictor.Link;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.Solution;
import dev.mercer.tuning.TrainingSet;
import java.util.Optional;

/** All the rows of a final solve, which may be more than one machine holds. Their weights have a mean of 1. */
public interface SolveRows {
    long count();

    /** The weighted mean of each output, on the link's scale if there is one. */
    double[] means(Optional<Link> link);

    /** The {@link Nystrom} solution for the targets as {@code scaling} gives them. */
    Solution solve(TargetScaling scaling, Centres centres, double tolerance, Resources resources);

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
    }
}

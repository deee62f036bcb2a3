package dev.mercer.internal.search;

import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.search.descent.ColumnScale;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Resources;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.TrainingSet;

/**
 * Judges a search by running all of it again on each of five folds. On few rows a search fits its own out-of-sample errors, by
 * more than any correction of first order can tell, and with no rows held out nothing else would show that.
 */
public record Rechecked(Learner search) implements Learner {
    private static final int MOST_ROWS = 300;
    private static final int MOST_CELLS = 30_000;
    private static final int LEAST_GROUPS = 15;

    @Override
    public Learned learn(TrainingSet rows, long seed, Resources resources) {
        Learned learned = search.learn(rows, seed, resources);
        Sampling sampling = rows.sampling();
        if (rows.classes()
                || rows.rows() > MOST_ROWS
                || (long) rows.rows() * rows.points().columns() > MOST_CELLS
                || sampling.groups() < LEAST_GROUPS
                || sampling.timed()) {
            return learned;
        }
        OutOfSample unseen = new CrossValidation(rows, rows.rows(), rows.rows(), seed)
                .estimate(
                        ColumnScale.TUNED,
                        (part, share) -> search.learn(part, seed, share).predictor(),
                        resources.withProgress(Progress.SILENT));
        return new Learned(
                learned.predictor(),
                learned.method(),
                unseen,
                learned.recipe(),
                learned.converged(),
                learned.remarks());
    }
}

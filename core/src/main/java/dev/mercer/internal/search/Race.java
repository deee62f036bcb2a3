package dev.mercer.internal.search;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.predictor.Link;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.search.descent.Candidate;
import dev.mercer.internal.search.descent.Neighbourhoods;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Workers;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * Candidates that descend together, on the same blocks of the same rows. Their leave-one-out errors there come free, and
 * are paired: the best lead the choice of the next blocks, and those that a stack would not miss drop out.
 */
final class Race {

    /** After each lap, the least share of the candidates that goes on. Some learn late, so none drops out at first. */
    private static final double[] LEAST_LEFT = {1, 1, 1, 0.7, 0.55, 0.55, 0.4, 0.4, 0.4, 0.4};

    private static final int LAPS = LEAST_LEFT.length;

    /** A candidate drops out only if the stack's squared error is then higher by less than this share. */
    private static final double NOT_MISSED = 0.005;

    /** A smooth candidate on a clear trend stays while its squared error is within this factor of the best. */
    private static final double NEAR_BEST = 1.03;

    /** A candidate, the scale on which it fits the targets, and whether a stack prefers it where it follows a clear trend. */
    record Runner(Candidate candidate, Optional<Link> link, boolean smooth) {}

    private final TrainingSet rows;
    private final List<Runner> runners;
    private final double unit;
    private final double variance;

    /** The rows, in random order, are those of every candidate, with the targets in their own units. */
    Race(TrainingSet rows, List<Runner> runners) {
        this.rows = rows;
        this.runners = runners;
        Matrix deviations = rows.targets().shifted(-1, rows.means());
        unit = deviations.largestMagnitude();
        variance = deviations.times(1 / unit).squaredNorm() / rows.rows();
    }

    /** Returns the places of those that finish, ascending. */
    int[] run(int steps, int blockRows, SplittableRandom random, Workers workers, Progress progress) {
        Neighbourhoods neighbourhoods = new Neighbourhoods(rows.points(), blockRows, random);
        int[] running = Indices.range(0, runners.size());
        Matrix[] earlier = new Matrix[runners.size()];
        Arrays.fill(earlier, new Matrix(0, rows.targets().columns()));
        int guide = 0;
        for (int lap = 0; lap < LAPS; lap++) {
            progress.update("learning kernels", (double) lap / LAPS);
            int count = steps * (lap + 1) / LAPS - steps * lap / LAPS;
            List<int[]> blocks =
                    neighbourhoods.draw(runners.get(guide).candidate.guide(lap / 2), count);
            int[] now = running;
            List<Matrix> latest = workers.map(now.length, r -> residuals(runners.get(now[r]), blocks));
            List<Matrix> recent = new ArrayList<>();
            for (int r = 0; r < now.length; r++) {
                recent.add(Matrices.stack(earlier[now[r]], latest.get(r)));
                earlier[now[r]] = latest.get(r);
            }
            double[] errors = recent.stream()
                    .mapToDouble(residuals -> residuals.squaredNorm() / residuals.rows())
                    .toArray();
            int[] ranked = Indices.sortedBy(now.length, r -> errors[r]);
            boolean[] needed = new StackWeights(recent, new double[now.length])
                    .needed((int) Math.ceil(LEAST_LEFT[lap] * runners.size()), NOT_MISSED);
            double nearBest = Math.min(NEAR_BEST * errors[ranked[0]], Stacker.CLEAR_TREND * variance);
            IntPredicate stays = r -> needed[r] || (runners.get(now[r]).smooth && errors[r] < nearBest);
            running = Indices.select(now, Indices.where(now.length, stays));
            int[] leaders = Indices.filter(ranked, stays);
            guide = now[leaders[lap % 2 % leaders.length]];
        }
        return running;
    }

    /** Descends, and returns the weighted errors on the fine blocks. */
    private Matrix residuals(Runner runner, List<int[]> blocks) {
        List<Matrix> outputs = runner.candidate.descend(blocks);
        int[] fine = Indices.where(blocks.size(), Neighbourhoods::isFine);
        int size = blocks.get(0).length;
        int[] places = new int[fine.length * size];
        Matrix found = new Matrix(places.length, rows.targets().columns());
        for (int f = 0; f < fine.length; f++) {
            double[] cells = outputs.get(fine[f]).data();
            System.arraycopy(blocks.get(fine[f]), 0, places, f * size, size);
            System.arraycopy(cells, 0, found.data(), f * cells.length, cells.length);
        }
        Truth truth = Truth.of(rows, places);
        return truth.residuals(truth.unscaled(runner.link, found), unit);
    }
}

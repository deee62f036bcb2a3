package dev.mercer.internal.search;

import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.cells.Nested;
import dev.mercer.internal.cells.Tiling;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.ridge.Plan;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.RidgeProblem;
import dev.mercer.tuning.Effort;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.Recipe;
import dev.mercer.tuning.TrainingSet;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tries kernels in local cells, and lets the judged rows choose the cells' size and how far to trust them. A trial solves for
 * the judged rows too, after the others: where it has all the rows it is therefore the final solve as well.
 */
final class CellTrials {
    /** The centres of an average cell at the normal effort, unless the judged rows ask for more. */
    private static final int USUAL_ROWS = 600;

    private static final int LARGEST_ROWS = 2400;

    /** A table of up to this many times a cell's rows is solved as one, for about the same work. */
    private static final int ONE_CELL = 6;

    /** Trials fit at most this many rows. */
    private static final int TRIAL_ROWS = 50_000;

    /** Doubling the cells takes four times the work, and gains about half of what the last doubling did. */
    private static final double WORTHWHILE_GAIN = 0.04;

    /** Where cells leave more than this share of the trend's squared error, their size hardly matters. */
    private static final double LITTLE_HELP = 0.9;

    /** A stack averages out some of its members' noise, so a trust above this counts as whole. */
    private static final double WHOLE_TRUST = 0.8;

    /** Cells that each see only part of a wide effect fall short of it, by up to this factor. */
    private static final double MOST_TRUST = 1.5;

    /** Below this, cells are not worth their cost at every prediction. */
    private static final double LEAST_TRUST = 0.25;

    private final TrainingSet rows;
    private final Plan.Cells plan;
    private final Fitter fitter;
    private final int[] judged;
    private final double[] roots;
    private final TrainingSet kept;

    /** The kept rows and then, if that makes all of the plan's, the judged ones. */
    private final TrainingSet tried;

    /** {@code error} is squared, in the target's units; {@code settled} says that larger cells would gain nothing. */
    private record Trial(Fitter.Validation validation, double error, boolean settled) {}

    /** The trials fit the kept rows of {@code split}, or a sample of them, and are judged on the others. */
    CellTrials(TrainingSet rows, Splitter.Split split, Plan.Cells plan, Fitter fitter) {
        this.rows = rows;
        this.plan = plan;
        this.fitter = fitter;
        judged = split.heldOut();
        roots = Matrices.map(Indices.select(rows.weights(), judged), Math::sqrt);
        int[] fitted = Splitter.sample(
                split.kept(), Math.min(TRIAL_ROWS, plan.pool()), Purpose.FOLD_SAMPLE.random(fitter.seed()));
        kept = rows.select(fitted);
        boolean whole = fitted.length + judged.length == plan.sizes().rows() && plan.pool() == rows.rows();
        tried = whole
                ? rows.select(IntStream.concat(IntStream.of(fitted), IntStream.of(judged))
                        .toArray())
                : kept;
    }

    /** Doubles the cells for as long as the best member gains. If the largest still do, an exact solve takes over. */
    List<Fitter.Validation> run(List<Recipe.Member> members, Effort effort) {
        int usualRows = effort.scaled(USUAL_ROWS);
        Resources resources = fitter.resources();
        List<Trial> trials = trials(members, usualRows);

        int best = Indices.sortedBy(members.size(), errors(trials)::get)[0];
        Trial smaller = trials.get(best).settled || effort == Effort.QUICK
                ? trials.get(best)
                : trial(members.get(best), best, usualRows / 2, resources.withProgress(Progress.SILENT));
        for (int size = 2 * usualRows; gains(smaller, trials.get(best)); size *= 2) {
            if (size > LARGEST_ROWS || Tiling.cellBytes(size) > resources.memoryBytes()) {
                return trials.stream()
                        .map(Trial::validation)
                        .map(found -> plan.mayBeExact() ? found.withStart(Fitter.WarmStart.COLD) : found)
                        .toList();
            }
            smaller = trials.get(best);
            trials = trials(members, size);
        }
        return trials.stream().map(Trial::validation).toList();
    }

    private static List<Double> errors(List<Trial> trials) {
        return trials.stream().map(Trial::error).toList();
    }

    private static boolean gains(Trial smaller, Trial larger) {
        return !larger.settled && smaller.error > (1 + WORTHWHILE_GAIN) * larger.error;
    }

    private List<Trial> trials(List<Recipe.Member> members, int usualRows) {
        Resources resources = fitter.resources();
        long bytesEach = Math.max(
                Tiling.cellBytes(2 * usualRows),
                Footprint.of(rows, Footprint.LEARNED_COPIES).budgetFor(tried.rows(), resources));
        // Each may use every core, so that the last to finish is not left with one.
        return resources.sideBySide(
                "trying kernels",
                members.size(),
                bytesEach,
                (m, share) -> trial(members.get(m), m, usualRows, share.withWorkers(resources.workers())));
    }

    private Trial trial(Recipe.Member member, int number, int usualRows, Resources resources) {
        TargetScaling scaling = fitter.scaling(member, kept, new SolveRows.Local(kept));
        RidgeProblem problem = scaling.problem(tried);
        Points unseen = rows.points().select(judged);
        boolean whole = tried.rows() > kept.rows();
        if (tried.rows() <= ONE_CELL * usualRows && Tiling.cellBytes(tried.rows() / 3) <= resources.memoryBytes()) {
            Nested<Predictor> fits =
                    Tiling.solveAsOne(problem, kept.rows()).map(unit -> scaling.function(tried.points(), unit));
            Fitter.Start start = whole ? new Fitter.Solved(fits.whole()) : new Fitter.InCells(usualRows, 1, 1);
            return judge(member, fits.leading().predict(unseen, resources.workers()), start, true);
        }

        Nested<Tiling> tilings =
                Tiling.of(problem, kept.rows(), usualRows, Purpose.CELLS.random(fitter.seed(), number), resources);
        Tiling tiling = tilings.leading();
        Nested<List<CellExpansion.Cell>> cells = tiling.solve(problem, kept.rows(), resources);
        CellExpansion function = scaling.function(tiling, cells.leading(), 1);
        Matrix outputs = function.trend().predict(unseen, resources.workers());
        Matrix local = function.local(unseen, resources.workers());
        Matrix missed = member.scaled(rows.targets().select(judged)).minus(outputs);
        Matrix wanted = missed.scaledRows(roots).times(1 / scaling.size());
        Matrix offered = local.scaledRows(roots).times(1 / scaling.size());
        double slope = Matrices.dot(wanted, offered) / offered.squaredNorm();
        double trust = slope > WHOLE_TRUST
                ? Math.min(Math.max(slope, 1), MOST_TRUST)
                : slope > LEAST_TRUST ? slope : whole ? 0 : LEAST_TRUST;
        outputs.add(trust, local);
        Fitter.Start start = whole
                ? new Fitter.Solved(blend(scaling, tilings, cells.whole(), trust))
                : new Fitter.InCells(usualRows, trust, leverage(member, function, missed.minus(local)));
        return judge(member, outputs, start, wanted.minus(offered).squaredNorm() >= LITTLE_HELP * wanted.squaredNorm());
    }

    /** A row's fitted error is its left-out error times 1 − leverage.  */
    private double leverage(Recipe.Member member, Predictor function, Matrix leftOut) {
        TrainingSet seen = kept.select(Splitter.sample(kept.rows(), judged.length, Purpose.unseeded()));
        Matrix fitted = member.scaled(seen.targets()).minus(function.predict(seen.points(), Workers.inline()));
        return 1 - meanSize(fitted) / meanSize(leftOut);
    }

    private static double meanSize(Matrix errors) {
        return Arrays.stream(errors.data()).map(Math::abs).average().orElse(0);
    }

    /** The cells correct the trend of the kept rows. As far as they are not trusted, that of all the rows stands instead. */
    private static Predictor blend(
            TargetScaling scaling, Nested<Tiling> tilings, List<CellExpansion.Cell> cells, double trust) {
        KernelExpansion ofAll = tilings.whole().trend();
        Matrix coefficients = ofAll.coefficients().times(1 - Math.min(trust, 1));
        coefficients.add(Math.min(trust, 1), tilings.leading().trend().coefficients());
        return trust == 0
                ? scaling.function(ofAll.centres(), coefficients)
                : scaling.function(tilings.whole().withTrend(coefficients), cells, trust);
    }

    private Trial judge(Recipe.Member member, Matrix outputs, Fitter.Start start, boolean settled) {
        Matrix truth = rows.targets().select(judged);
        Matrix errors = truth.minus(member.unscaled(outputs)).scaledRows(roots).times(1 / truth.largestMagnitude());
        Matrix baseline = new Matrix(outputs.rows(), outputs.columns()).shifted(1, kept.means());
        return new Trial(
                new Fitter.Validation(new OutOfSample(judged, outputs), baseline, start),
                errors.squaredNorm(),
                settled);
    }
}

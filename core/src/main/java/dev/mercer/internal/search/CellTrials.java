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
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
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

    private static final String STAGE = "trying kernels";

    private final TrainingSet rows;
    private final Plan.Cells plan;
    private final Fitter fitter;
    private final int[] judged;
    private final Truth truth;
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
        truth = Truth.of(rows, judged);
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

        double[] errors = trials.stream().mapToDouble(Trial::error).toArray();
        int best = Indices.sortedBy(errors.length, m -> errors[m])[0];
        Trial smaller = trials.get(best).settled || effort == Effort.QUICK
                ? trials.get(best)
                : trials(members.subList(best, best + 1), usualRows / 2).get(0);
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

    private static boolean gains(Trial smaller, Trial larger) {
        return !larger.settled && smaller.error > (1 + WORTHWHILE_GAIN) * larger.error;
    }

    /** What one thread must do alone is done for the members side by side; each member's cells then take all the threads. */
    private List<Trial> trials(List<Recipe.Member> members, int usualRows) {
        Resources resources = fitter.resources();
        List<TargetScaling> scalings = members.stream()
                .map(member -> fitter.scaling(member, kept, new SolveRows.Local(kept)))
                .toList();
        long ofCopies = Footprint.of(rows, Footprint.LEARNED_COPIES).budgetFor(tried.rows(), resources) + 1;
        long asOne = (long) Plan.Direct.matrixBytes(tried.rows());
        if (tried.rows() <= ONE_CELL * usualRows && asOne <= resources.memoryBytes()) {
            return resources.sideBySide(
                    STAGE,
                    members.size(),
                    Math.max(asOne, ofCopies),
                    (m, share) -> asOneCell(scalings.get(m), usualRows, share));
        }
        List<Nested<Tiling>> tilings = resources.sideBySide(
                STAGE,
                members.size(),
                ofCopies,
                (m, share) -> Tiling.of(
                        scalings.get(m).problem(tried),
                        kept.rows(),
                        usualRows,
                        Purpose.CELLS.random(fitter.seed(), m),
                        share));
        return IntStream.range(0, members.size())
                .mapToObj(m -> inCells(scalings.get(m), tilings.get(m), resources))
                .toList();
    }

    private Trial asOneCell(TargetScaling scaling, int usualRows, Resources resources) {
        Nested<Predictor> fits = Tiling.solveAsOne(scaling.problem(tried), kept.rows())
                .map(unit -> scaling.function(tried.points(), unit));
        Fitter.Start start =
                tried.rows() > kept.rows() ? new Fitter.Solved(fits.whole()) : new Fitter.InCells(usualRows, 1, 1);
        return judge(
                scaling.member(),
                fits.leading().predict(rows.points().select(judged), resources.workers()),
                start,
                true);
    }

    private Trial inCells(TargetScaling scaling, Nested<Tiling> tilings, Resources resources) {
        Recipe.Member member = scaling.member();
        Tiling tiling = tilings.leading();
        Nested<List<CellExpansion.Cell>> cells = tiling.solve(scaling.problem(tried), kept.rows(), resources);
        CellExpansion function = scaling.function(tiling, cells.leading(), 1);
        Points unseen = rows.points().select(judged);
        Matrix outputs = function.trend().predict(unseen, resources.workers());
        Matrix local = function.local(unseen, resources.workers());

        Matrix missed = member.scaled(truth.targets()).minus(outputs);
        Matrix wanted = truth.weighted(missed, scaling.size());
        Matrix offered = truth.weighted(local, scaling.size());
        boolean whole = tried.rows() > kept.rows();
        // More rows than the trial's may yet make the cells worth having.
        double trust = Math.max(trust(Matrices.dot(wanted, offered) / offered.squaredNorm()), whole ? 0 : LEAST_TRUST);
        outputs.add(trust, local);
        Fitter.Start start = whole
                ? new Fitter.Solved(blend(scaling, tilings, cells.whole(), trust))
                : new Fitter.InCells(tiling.usualRows(), trust, leverage(member, function, missed.minus(local)));
        return judge(member, outputs, start, wanted.minus(offered).squaredNorm() >= LITTLE_HELP * wanted.squaredNorm());
    }

    /** What the cells count for, given the factor by which they fit the judged rows best. */
    private static double trust(double factor) {
        if (factor > WHOLE_TRUST) {
            return Math.min(Math.max(factor, 1), MOST_TRUST);
        }
        return factor > LEAST_TRUST ? factor : 0;
    }

    /** A row's fitted error is its left-out error times 1 − leverage. */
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
        Matrix errors =
                truth.residuals(member.unscaled(outputs), truth.targets().largestMagnitude());
        Matrix baseline = new Matrix(outputs.rows(), outputs.columns()).shifted(1, kept.means());
        return new Trial(
                new Fitter.Validation(new OutOfSample(judged, outputs), baseline, start),
                errors.squaredNorm(),
                settled);
    }
}

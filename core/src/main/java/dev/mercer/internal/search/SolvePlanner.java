package dev.mercer.internal.search;

import dev.mercer.internal.cells.Router;
import dev.mercer.internal.ridge.Plan;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.DensePoints;
import dev.mercer.solver.Ridge;
import dev.mercer.tuning.Effort;
import dev.mercer.tuning.TrainingSet;

/** Chooses between cells, the exact solvers and Nyström, before any tuning, so that a job that cannot fit is refused at once. */
public final class SolvePlanner {
    /** The work of one exact product up to which an exact solve is affordable: about 110,000 rows of ten columns. */
    private static final double EXACT_WORK = 1.1e11;

    /** Up to this many rows it is affordable however wide they are. */
    private static final int ALWAYS_EXACT = 20_000;

    /** Tuning needs room for this many rows, and a model on fewer would be a poor answer to a small heap. */
    static final int LEAST_ROWS = 1000;

    /** Each row's targets are scaled, centred and weighted before a Nyström solve. */
    private static final int NYSTROM_OUTPUT_BYTES = 32;

    /** The centres that pay grow as the root of the rows. */
    private static final int CENTRES_PER_ROOT = 25;

    /** Beyond this, the centres' own factorisation would dominate the solve. */
    private static final int MOST_CENTRES = 12_000;

    /** The model keeps at most this many rows, and as many values in them and their coefficients as take 128 MB. */
    private static final int MOST_POOL_ROWS = 250_000;

    private static final int MOST_POOL_VALUES = 16_000_000;

    private SolvePlanner() {}

    /** {@code rows} may be a sample of {@code count} rows that are held elsewhere, which leaves only cells and Nyström. */
    public static Plan plan(RidgeSettings settings, TrainingSet rows, long count, long budget) {
        Kernel kernel = settings.kernel().orElseGet(Gaussian::new);
        Plan.Sizes sizes = Ridge.sizes(kernel, rows.points(), rows.targets().columns());
        Footprint heap = Footprint.of(rows, KernelSearch.copies(settings, rows));
        int room = Math.max(heap.mostRows(), LEAST_ROWS);
        int centres = Math.min(usualCentres(count, settings.effort()), room);
        if (suitsCells(settings, rows, count)) {
            int held = Math.min(room, rows.rows());
            int pool = Math.min(mostPooled(rows, settings.effort()), held);
            boolean exact = count <= held && isAffordable(exact(settings, sizes, budget), sizes, budget);
            // Only the rows in this process count against its budget.
            if (new Plan.Cells(sizes, pool, exact).bytes() <= budget) {
                heap.require(
                        Math.min(rows.rows(), LEAST_ROWS),
                        (double) rows.rows() * NYSTROM_OUTPUT_BYTES * sizes.outputs(),
                        Note.of("fit fewer rows or %s", Setting.FEATURES));
                return new Plan.Cells(new Plan.Sizes(count, sizes.cost(), sizes.outputs()), pool, exact);
            }
        }
        boolean tooManyToHold = count > rows.rows() || (settings.solver().automatic() && rows.rows() > room);
        Plan plan = tooManyToHold && settings.centres().isEmpty()
                ? Plan.Nystrom.within(sizes, centres, budget)
                : choose(settings, sizes, budget);
        plan.requireWithin(budget);
        if (plan instanceof Plan.Nystrom few) {
            double vectors = (double) rows.rows() * NYSTROM_OUTPUT_BYTES * sizes.outputs();
            int held = Math.max(settings.centres().isPresent() ? few.centres() : 0, Math.min(rows.rows(), LEAST_ROWS));
            Note otherwise = settings.centres().orElse(0) > LEAST_ROWS
                    ? Note.of("use fewer %s", Setting.CENTRES)
                    : Note.of("fit fewer rows or %s", Setting.FEATURES);
            heap.require(held, vectors, otherwise);
        } else if (rows.rows() > LEAST_ROWS) {
            heap.require(rows.rows(), 0, Note.of("use %s", Setting.METHOD.is("nystrom")));
        } else {
            heap.require(rows.rows(), 0, Note.of("fit fewer %s", Setting.FEATURES));
        }
        return plan;
    }

    static Plan choose(RidgeSettings settings, Plan.Sizes sizes, long budget) {
        if (settings.centres().isPresent()) {
            return new Plan.Nystrom(sizes, (int) Math.min(settings.centres().getAsInt(), sizes.rows()));
        }
        Plan exact = exact(settings, sizes, budget);
        if (settings.solver() == RidgeSettings.Solver.EXACT
                || (settings.solver().automatic() && isAffordable(exact, sizes, budget))) {
            return exact;
        }
        return Plan.Nystrom.within(sizes, usualCentres(sizes.rows(), settings.effort()), budget);
    }

    private static Plan exact(RidgeSettings settings, Plan.Sizes sizes, long budget) {
        return Plan.exact(sizes, settings.searches() ? KernelSearch.VALIDATION_TOLERANCE : Ridge.EXACT, budget);
    }

    private static boolean isAffordable(Plan exact, Plan.Sizes sizes, long budget) {
        return exact.bytes() <= budget && (sizes.rows() <= ALWAYS_EXACT || sizes.productWork() <= EXACT_WORK);
    }

    /** Sparse rows have no middle to put a centroid at, and a kernel that the user names is solved as it is defined. */
    private static boolean suitsCells(RidgeSettings settings, TrainingSet rows, long count) {
        boolean ours = settings.solver() == RidgeSettings.Solver.CELLS
                || (settings.solver() == RidgeSettings.Solver.AUTO && settings.searches());
        return ours
                && settings.centres().isEmpty()
                && rows.points() instanceof DensePoints
                && count > KernelSearch.LEAVE_OUT_ROWS
                && rows.sampling().groups() > 1;
    }

    private static int mostPooled(TrainingSet rows, Effort effort) {
        long valuesEach =
                rows.points().columns() + (long) Router.OVERLAP * rows.targets().columns();
        int byValues = (int) Math.max(MOST_POOL_VALUES / valuesEach, ALWAYS_EXACT);
        return Math.min(Math.min(MOST_POOL_ROWS, effort.scaled(MOST_POOL_ROWS)), byValues);
    }

    static int usualCentres(long rows, Effort effort) {
        return effort.scaled(Math.min(CENTRES_PER_ROOT * Math.sqrt((double) rows), MOST_CENTRES));
    }

    /** The solves that a stack may ask for: the dearer each is, the fewer. */
    public static int mostMembers(int rows, Effort effort) {
        return rows <= ALWAYS_EXACT / 2
                ? effort.candidates()
                : Math.max(effort.scaled(rows <= 5 * ALWAYS_EXACT ? 3 : 2), 1);
    }
}

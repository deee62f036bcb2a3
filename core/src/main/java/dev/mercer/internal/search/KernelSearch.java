package dev.mercer.internal.search;

import dev.mercer.internal.kernel.LaplaceL2;
import dev.mercer.internal.kernel.Linear;
import dev.mercer.internal.predictor.Link;
import dev.mercer.internal.ridge.Plan;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.sampling.Splitter.Split;
import dev.mercer.internal.search.descent.Candidate;
import dev.mercer.internal.search.descent.KernelTemplate;
import dev.mercer.internal.search.descent.Quantiles;
import dev.mercer.internal.search.descent.Screening;
import dev.mercer.internal.search.descent.TermShape;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.tuning.Effort;
import dev.mercer.tuning.Recipe;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * Learns the kernel: each {@link KernelTemplate} is fitted to blocks of the training rows, tried on rows that its solve left
 * out, and stacked with the others.
 */
public final class KernelSearch {
    /** Up to this many rows, exact leave-one-out judges the candidates; beyond, a slice that the search never sees. */
    static final int LEAVE_OUT_ROWS = 2500;

    private static final int ROWS_PER_JUDGED = 6;
    private static final int MOST_JUDGED_ROWS = 5000;
    private static final int FIT_ROWS = 10_000;
    private static final int MOST_FIT_ROWS = 25_000;
    private static final int LEAST_FIT_ROWS = 5000;
    private static final int POOL_ROWS = 100_000;
    private static final int POOL_CELLS = 4_000_000;
    private static final int WARP_INTERVALS = 32;

    /** Blocks grow, up to twice, to hold this many rows for each class. */
    private static final int BLOCK_ROWS_PER_CLASS = 16;

    static final double VALIDATION_TOLERANCE = 1e-2;

    /** Past this many cells in a block, a length scale for each column costs too much, and only the likeliest get one. */
    private static final int MOST_BLOCK_CELLS = 220_000;

    private static final int SCREENED_COLUMNS = 64;
    private static final int ROWS_PER_SCREENED = 10;
    private static final int WIDE_COLUMNS = 128;

    /** The estimate of optimism is of first order, so a large one is not believed. */
    private static final double MOST_LOG_OPTIMISM = 1.5;

    private final RidgeSettings settings;
    private final TrainingSet rows;
    private final Fitter fitter;
    private final Resources resources;
    private final Footprint heap;
    private final Optional<Split> split;
    private final Plan plan;

    KernelSearch(RidgeSettings settings, TrainingSet rows, Plan plan, Fitter fitter) {
        this.plan = plan;
        this.settings = settings;
        this.rows = rows;
        this.fitter = fitter;
        resources = fitter.resources();
        heap = Footprint.of(rows, copies(settings, rows));
        boolean sliced = rows.sampling().groups() > 1
                && (plan instanceof Plan.Cells
                        || rows.rows() > Math.min(LEAVE_OUT_ROWS, mostRows())
                        || !fitter.canLeaveOut(rows));
        split = sliced ? Optional.of(judging(rows, fitter.seed())) : Optional.empty();
    }

    /** How many copies of its rows a solve with the kernel of these settings may hold. */
    static int copies(RidgeSettings settings, TrainingSet rows) {
        boolean learned = settings.recipe().isPresent()
                || (settings.searches() && learnable(settings, rows.points(), rows.rows()));
        return learned ? Footprint.LEARNED_COPIES : Footprint.PLAIN_COPIES;
    }

    private static boolean learnable(RidgeSettings settings, Points points, int rows) {
        long blockCells = (long) Math.min(rows, Math.max(settings.effort().blockRows(), Effort.NORMAL.blockRows()))
                * points.columns();
        return points instanceof DensePoints && blockCells > 0 && blockCells <= MOST_BLOCK_CELLS;
    }

    /** The rows that the heap has room to work on at once. */
    private int mostRows() {
        return Math.max(heap.mostRows(), SolvePlanner.LEAST_ROWS);
    }

    /** The rows that judge, and those that are left to learn from. */
    static Split judging(TrainingSet rows, long seed) {
        int judged = Math.min(rows.rows() / ROWS_PER_JUDGED + 1, MOST_JUDGED_ROWS);
        return Splitter.split(rows.sampling(), judged, Purpose.VALIDATION.random(seed));
    }

    Stacker.Tuned run() {
        int[] seen = split.map(Split::kept).orElseGet(() -> Indices.range(0, rows.rows()));
        int columns = rows.points().columns();
        List<Stacker.Entry> found = new ArrayList<>();
        if (rows.points() instanceof DensePoints && columns > 0) {
            found.addAll(learn(seen));
        }
        // Where many columns each say a little, their length scales cannot be told apart, and one for all does better.
        if (found.isEmpty() || columns > WIDE_COLUMNS) {
            found.addAll(tuneWidths(seen));
        }
        List<Recipe.Member> members = found.stream().map(Stacker.Entry::member).toList();
        // Each member costs a solve, and a pass at every prediction: the larger the table, the more it must earn.
        double leastGain = Math.min(4e-7 * rows.rows(), 6e-3);
        if (plan instanceof Plan.Cells cells) {
            return new Stacker(
                            found,
                            new CellTrials(rows, split.orElseThrow(), cells, fitter).run(members, settings.effort()),
                            rows)
                    .stack(found.size(), leastGain);
        }
        List<Fitter.Validation> validations = resources.sideBySide(
                "trying kernels",
                found.size(),
                bytesEach(Math.min(rows.rows(), fitRows())),
                (c, share) -> validate(members.get(c), share));
        return new Stacker(found, validations, rows)
                .stack(SolvePlanner.mostMembers(rows.rows(), settings.effort()), leastGain);
    }

    private List<Stacker.Entry> learn(int[] seen) {
        int most = Math.min(
                Math.min(POOL_ROWS, mostRows()),
                Math.max(POOL_CELLS / rows.points().columns(), LEAVE_OUT_ROWS));
        int[] order = Splitter.draw(seen.length, most, Purpose.SEARCH_ORDER.random(fitter.seed()));
        int[] shuffled = Indices.select(seen, order);
        int[] pool = Indices.select(shuffled, Duplicates.distinctRows(rows.select(shuffled)));
        Points points = rows.points().select(pool);
        List<Quantiles> quantiles =
                resources.workers().map(points.columns(), column -> Quantiles.of(points, column, WARP_INTERVALS));
        Optional<Link> skew = rows.classes() || !settings.intercept()
                ? Optional.empty()
                : Skew.link(rows.targets().select(seen).data());
        List<KernelTemplate> templates =
                KernelTemplate.chosen(settings.effort().candidates(), skew.isPresent(), split.isPresent());
        if (split.isPresent()) {
            TrainingSet shown = rows.select(pool);
            return race(
                    templates,
                    shown,
                    quantiles,
                    skew,
                    new BitSet(),
                    0,
                    resources.withWorkers(resources.crew(templates.size(), bytesEach(pool.length))));
        }
        List<BitSet> hidden = hidden(templates.size());
        return resources.sideBySide("learning kernels", templates.size(), bytesEach(pool.length), (c, share) -> {
            int[] visible = Indices.filter(pool, row -> !hidden.get(c).get(row));
            TrainingSet shown = rows.select(visible.length > 1 ? visible : pool);
            return race(templates.subList(c, c + 1), shown, quantiles, skew, hidden.get(c), c, share)
                    .get(0);
        });
    }

    private List<Stacker.Entry> race(
            List<KernelTemplate> templates,
            TrainingSet shown,
            List<Quantiles> quantiles,
            Optional<Link> skew,
            BitSet hidden,
            int number,
            Resources share) {
        int steps = settings.effort().steps(shown.rows());
        int[] columns = learnable(settings, shown.points(), rows.rows())
                ? Indices.range(0, quantiles.size())
                : Screening.best(shown, quantiles, Math.min(SCREENED_COLUMNS, shown.rows() / ROWS_PER_SCREENED + 1));
        int usualRows = settings.effort().blockRows();
        int blockRows = Math.min(Math.max(BLOCK_ROWS_PER_CLASS * rows.targets().columns(), usualRows), 2 * usualRows);
        List<Race.Runner> runners = share.workers().map(templates.size(), c -> {
            KernelTemplate template = templates.get(c);
            Optional<Link> link = skew.filter(unused -> template.linked());
            List<TermShape> shapes = template.terms().stream()
                    .map(shape -> shape.under(settings.scale()))
                    .toList();
            TrainingSet scaled = shown.withTargets(Link.scaled(link, shown.targets()));
            return new Race.Runner(
                    new Candidate(shapes, scaled, quantiles, columns, steps, template.leaveOut()),
                    link,
                    template.smooth());
        });
        int[] finishers = new Race(shown, runners)
                .run(
                        steps,
                        blockRows,
                        Purpose.DESCENT.random(fitter.seed(), number),
                        share.workers(),
                        share.progress());
        List<Stacker.Entry> entries = new ArrayList<>();
        for (int c : finishers) {
            Candidate candidate = runners.get(c).candidate();

            double gain = split.isPresent()
                    ? 0
                    : 2 * candidate.parameters().optimism() / rows.sampling().groups();
            double optimism = Math.expm1(Math.min(gain, MOST_LOG_OPTIMISM));
            Recipe.Member member = new Recipe.Member(
                    1, candidate.kernel(), candidate.noise(), runners.get(c).link());
            entries.add(
                    new Stacker.Entry(member, optimism, hidden, templates.get(c).smooth()));
        }
        return entries;
    }

    /**
     * Where the same rows teach and judge, each candidate is kept from its own fold of them. Its errors there show how
     * optimistic those on the rest are.
     */
    private List<BitSet> hidden(int candidates) {
        List<BitSet> hidden = Stream.generate(BitSet::new).limit(candidates).toList();
        if (split.isEmpty()) {
            List<Split> folds = Splitter.folds(rows.sampling(), candidates, Purpose.SEARCH_FOLDS.random(fitter.seed()));
            for (int c = 0; c < candidates && folds.size() == candidates; c++) {
                Arrays.stream(folds.get(c).heldOut()).forEach(hidden.get(c)::set);
            }
        }
        return hidden;
    }

    private List<Stacker.Entry> tuneWidths(int[] seen) {
        TrainingSet sample =
                rows.select(Splitter.sample(seen, mostRows(), Purpose.TUNING_SAMPLE.random(fitter.seed())));
        List<Stacker.Entry> found = new ArrayList<>();
        for (Kernel kernel : List.of(new Gaussian(), new LaplaceL2(), new Linear())) {
            KernelChoice choice = new KernelChoice(kernel, OptionalDouble.empty(), settings.scale());
            Recipe recipe = new WidthSearch(choice, OptionalDouble.empty(), sample, fitter).run();
            found.add(
                    new Stacker.Entry(recipe.members().get(0), /* optimism= */ 2.0 / rows.rows(), new BitSet(), false));
        }
        return found;
    }

    private Fitter.Validation validate(Recipe.Member member, Resources share) {
        Fitter alone = fitter.withResources(share);
        if (split.isEmpty()) {
            return alone.leaveOut(member, rows);
        }
        int[] kept = split.get().kept();
        int[] fitted = Splitter.sample(kept, fitRows(), Purpose.FOLD_SAMPLE.random(fitter.seed()));
        return alone.holdOut(member, rows, new Split(fitted, split.get().heldOut()), VALIDATION_TOLERANCE);
    }

    private int fitRows() {
        double usual = Math.min(Math.max(FIT_ROWS, rows.rows() / 10), MOST_FIT_ROWS);
        // Many columns or classes make each product dearer, and leave room for fewer rows.
        double relativeCost =
                Math.max(1, (rows.points().columns() + 2.0 * rows.targets().columns()) / 16);
        return Math.min(
                mostRows(), settings.effort().scaled(Math.max(usual / Math.sqrt(relativeCost), LEAST_FIT_ROWS)));
    }

    /** Each candidate needs room for its solve, and for its copies of {@code heldRows} rows. */
    private long bytesEach(int heldRows) {
        long solveBytes = (64L << 20) + (plan instanceof Plan.Cells ? 0 : 8_000L * Math.min(rows.rows(), fitRows()));
        return Math.max(solveBytes, heap.budgetFor(heldRows, resources));
    }
}

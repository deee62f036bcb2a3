package dev.mercer.bench.validity;

import static java.util.Optional.empty;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Comparison;
import dev.mercer.certificate.Decision;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Subgroup;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.model.Contender;
import dev.mercer.model.Contest;
import dev.mercer.model.Mercer;
import dev.mercer.model.Method;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import dev.mercer.model.Terms;
import dev.mercer.model.Trainer;
import dev.mercer.model.Watch;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Table;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * One draw of a table in which a given share of rows are events, with every claim on ranking, deciding and watching set
 * against the population. A row is an event if its column a, plus noise, is large; so each fresh row's chance is known, and the
 * truth is worked out from those chances with none of the code that made the claims.
 */
final class RareEvents {
    static final List<Double> RATES = List.of(0.01, 0.05, 0.2, 0.5);

    private static final int TRAINING_ROWS = 2000;
    private static final int HELD_OUT_ROWS = 3000;
    private static final int FRESH_ROWS = 40_000;
    private static final int BATCHES = 3;
    private static final double MISS_COST = 10;
    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);
    private static final Workers ONE_THREAD = Workers.inline();

    /** Each is false when its bound is. A monitor's is false at any alarm, from labelled rows or not, while its claims hold. */
    enum Claim {
        AUC,
        RECALL,
        PRECISION,
        COST,
        CLASS_COVERAGE,
        SUBGROUPS,
        COMPARE_BRIER,
        COMPARE_AUC,
        NO_FALSE_ALARM
    }

    private final SplittableRandom random;
    private final double rate;
    private final double cut;
    private final Table fresh;
    private final double[] chances;
    private final Set<Claim> failed = EnumSet.noneOf(Claim.class);

    private RareEvents(double rate, int run) {
        this.rate = rate;
        random = new SplittableRandom(run);
        cut = Math.sqrt(2) * NORMAL.inverseSurvivalProbability(rate);
        fresh = draw(FRESH_ROWS, true);
        chances = Matrices.map(fresh.numbers("a").values(), a -> NORMAL.cumulativeProbability(a - cut));
    }

    /** The claims that were false in each run. {@code confidence} is what is asked of Mercer. */
    static List<Set<Claim>> run(double rate, int runs, double confidence) {
        return Workers.allCores().map(runs, run -> new RareEvents(rate, run).test(confidence));
    }

    static long count(List<Set<Claim>> runs, Claim claim) {
        return runs.stream().filter(failed -> failed.contains(claim)).count();
    }

    /** Whether no kind of claim is false more often than the default δ allows. */
    static boolean valid(List<Set<Claim>> runs) {
        return Stream.of(Claim.values()).allMatch(claim -> count(runs, claim) <= Scorecard.allowed(runs.size()));
    }

    /** Where a is {@code even}, it takes equally spaced quantiles, which leaves the truth little error of its own. */
    private Table draw(int rows, boolean even) {
        double[][] cells = new double[rows][];
        for (int row = 0; row < rows; row++) {
            double a = even ? NORMAL.inverseCumulativeProbability((row + 0.5) / rows) : random.nextGaussian();
            cells[row] = new double[] {a, random.nextGaussian(), a + random.nextGaussian() > cut ? 1 : 0};
        }
        return Table.of(List.of("a", "b", "y"), cells);
    }

    private Set<Claim> test(double confidence) {
        Table training = draw(TRAINING_ROWS, false);
        Trainer trainer = Mercer.trainer()
                .target("y")
                .positive("1")
                .method(Method.LINEAR)
                .degree(2)
                .confidence(confidence)
                .threads(1)
                .test(draw(HELD_OUT_ROWS, false));
        Model model = trainer.recall(0.8).fit(training);
        Predictions predicted = model.predict(fresh, ONE_THREAD);
        double auc = auc(predicted);
        record(
                Claim.AUC,
                auc < model.assessment().ranking().orElseThrow().aucAtLeast().orElseThrow());
        testDecisions(
                model,
                trainer.precision(Math.min(4 * rate, 0.4 + 0.8 * rate)).fit(training),
                trainer.costs(1, MISS_COST).fit(training),
                predicted);
        if (model.assessment().coverage().perClass()) {
            double ofEvents = share(row -> predicted.inSet(row, 1), row -> chances[row]);
            record(
                    Claim.CLASS_COVERAGE,
                    Math.min(ofEvents, share(row -> predicted.inSet(row, 0), row -> 1 - chances[row]))
                            < model.assessment().coverage().level());
        }
        double error = Trial.mean(FRESH_ROWS, row -> wrong(predicted, row));
        boolean claimsHold = !failed.contains(Claim.AUC)
                && !failed.contains(Claim.RECALL)
                && error <= ((Certificate.Guarantee) model.certificate()).bound();

        Table later = draw(HELD_OUT_ROWS, false);
        testSubgroups(model.evaluate(later, false, ONE_THREAD).by("a"), predicted);
        Model rival = trainer.degree(3).fit(training.select(Indices.range(0, TRAINING_ROWS / 2)));
        Predictions rivals = rival.predict(fresh, ONE_THREAD);
        Terms terms = new Terms(
                empty(), empty(), empty(), empty(), empty(), false, Delta.ofConfidence(confidence), ONE_THREAD);
        Function<Measure.Bounded, Comparison> compared =
                measure -> Contest.of(Contender.of(model), Contender.of(rival), later, terms.withMeasure(measure))
                        .comparison()
                        .orElseThrow();
        record(Claim.COMPARE_BRIER, misses(compared.apply(new Measure.Brier()), brier(predicted) - brier(rivals)));
        record(Claim.COMPARE_AUC, misses(compared.apply(new Measure.Auc()), auc - auc(rivals)));
        record(Claim.NO_FALSE_ALARM, claimsHold && alarms(model, confidence));
        return failed;
    }

    /** The three models differ only in their thresholds. */
    private void testDecisions(Model forRecall, Model forPrecision, Model forCosts, Predictions predicted) {
        Function<Model, Decision> of = model -> model.assessment().decision().orElseThrow();
        Function<Model, IntPredicate> flags = model -> {
            double threshold = of.apply(model).threshold();
            return row -> predicted.probability(row, 1) >= threshold;
        };
        record(
                Claim.RECALL,
                share(flags.apply(forRecall), row -> chances[row])
                        < of.apply(forRecall).bound().orElseThrow());
        double precision = IntStream.range(0, FRESH_ROWS)
                .filter(flags.apply(forPrecision))
                .mapToDouble(row -> chances[row])
                .average()
                .orElse(1);
        record(Claim.PRECISION, precision < of.apply(forPrecision).bound().orElseThrow());
        IntPredicate cheaper = flags.apply(forCosts);
        double cost = Trial.mean(FRESH_ROWS, row -> cheaper.test(row) ? 1 - chances[row] : MISS_COST * chances[row]);
        record(Claim.COST, cost > of.apply(forCosts).bound().orElseThrow());
    }

    /** Each band's name ends with its upper edge, but for the last. */
    private void testSubgroups(List<Subgroup> bands, Predictions predicted) {
        double[] cells = fresh.numbers("a").values();
        double low = Double.NEGATIVE_INFINITY;
        for (Subgroup band : bands) {
            double from = low;
            double to = band.value().contains("up to")
                    ? Double.parseDouble(band.value().replaceAll(".* ", ""))
                    : Double.POSITIVE_INFINITY;
            int[] rows = Indices.where(FRESH_ROWS, row -> from < cells[row] && cells[row] <= to);
            double error = Trial.mean(rows.length, i -> wrong(predicted, rows[i]));
            double covered = Trial.mean(
                    rows.length,
                    i -> (predicted.inSet(rows[i], 1) ? chances[rows[i]] : 0)
                            + (predicted.inSet(rows[i], 0) ? 1 - chances[rows[i]] : 0));
            record(
                    Claim.SUBGROUPS,
                    error > band.bound().orElseThrow()
                            || covered < band.coverageAtLeast().orElseThrow());
            low = to;
        }
    }

    private boolean alarms(Model model, double confidence) {
        return Lifetime.withState(state -> {
            OptionalDouble none = OptionalDouble.empty();
            Watch watch = new Watch(
                    model, state, none, none, Optional.of(Delta.ofConfidence(confidence)), false, false, ONE_THREAD);
            return Stream.generate(() -> draw(HELD_OUT_ROWS, false))
                    .limit(BATCHES)
                    .anyMatch(batch -> watch.feedInputs(batch).alarmed()
                            || watch.feed(batch).alarmed());
        });
    }

    private double wrong(Predictions predicted, int row) {
        return predicted.code(row) == 1 ? 1 - chances[row] : chances[row];
    }

    private double brier(Predictions predicted) {
        return Trial.mean(
                FRESH_ROWS,
                row -> Math.pow(predicted.probability(row, 1) - chances[row], 2) + chances[row] * (1 - chances[row]));
    }

    /** Each row is an event by its chance, and another row by the rest. */
    private double auc(Predictions predicted) {
        SortedMap<Double, double[]> byScore = new TreeMap<>();
        for (int row = 0; row < FRESH_ROWS; row++) {
            double[] kinds = byScore.computeIfAbsent(predicted.probability(row, 1), score -> new double[2]);
            kinds[0] += 1 - chances[row];
            kinds[1] += chances[row];
        }
        double others = 0;
        double won = 0;
        for (double[] kinds : byScore.values()) {
            won += kinds[1] * (others + kinds[0] / 2);
            others += kinds[0];
        }
        return won / others / (FRESH_ROWS - others);
    }

    private static double share(IntPredicate chosen, IntToDoubleFunction weight) {
        return Trial.mean(FRESH_ROWS, row -> chosen.test(row) ? weight.applyAsDouble(row) : 0)
                / Trial.mean(FRESH_ROWS, weight);
    }

    private static boolean misses(Comparison comparison, double difference) {
        return difference < comparison.difference().lower()
                || difference > comparison.difference().upper();
    }

    private void record(Claim claim, boolean isFalse) {
        if (isFalse) {
            failed.add(claim);
        }
    }
}

package dev.mercer.bench.validity;

import static java.util.Optional.empty;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Comparison;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure;
import dev.mercer.kernel.Gaussian;
import dev.mercer.model.Assessment;
import dev.mercer.model.Contender;
import dev.mercer.model.Contest;
import dev.mercer.model.Mercer;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import dev.mercer.model.Task;
import dev.mercer.model.Terms;
import dev.mercer.model.Trainer;
import dev.mercer.model.Watch;
import dev.mercer.numeric.Workers;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.tuning.Effort;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A model's life under a {@link HiddenLaw}: it is fitted, certified, compared and watched, and each claim is set against
 * the population that it names.
 *
 * @param made the claims that were made; an estimate is none
 * @param failed those of them that were false
 */
record Lifetime(Set<Claim> made, Set<Claim> failed) {
    private static final int TABLE_ROWS = 700;
    private static final int FRESH_ROWS = 10_000;
    private static final int BATCHES = 2;
    private static final int BATCH_ROWS = 1500;

    /** The runs take all the cores between them. */
    private static final Workers ONE_THREAD = Workers.inline();

    /** The limit that is watched lies this far above the measured truth, to allow for the error of measuring it. */
    private static final double LIMIT_MARGIN = 1.04;

    enum Claim {
        FIT_ERROR,
        FIT_COVERAGE,
        FIT_CLASSES,
        CERTIFY_ERROR,
        CERTIFY_COVERAGE,
        COMPARE,
        NO_FALSE_ALARM
    }

    /** What is done to each table, and whether its rows are then vouched for. */
    record Handling(UnaryOperator<Table> cleaning, boolean vouched) {
        static final Handling DEFAULT = new Handling(UnaryOperator.identity(), false);
    }

    static List<Lifetime> run(HiddenLaw law, int runs, Handling handling) {
        return Workers.allCores().map(runs, run -> of(law, run, handling));
    }

    static long count(List<Lifetime> lives, Function<Lifetime, Set<Claim>> which, Claim claim) {
        return lives.stream().filter(life -> which.apply(life).contains(claim)).count();
    }

    /** Whether no kind of claim is false more often than δ allows. */
    static boolean valid(List<Lifetime> lives) {
        return Stream.of(Claim.values())
                .allMatch(claim -> count(lives, Lifetime::failed, claim) <= Scorecard.allowed(lives.size()));
    }

    private static Lifetime of(HiddenLaw law, int run, Handling handling) {
        Lifetime life = new Lifetime(EnumSet.noneOf(Claim.class), EnumSet.noneOf(Claim.class));
        HiddenLaw.Population population = law.population(new SplittableRandom(run));
        boolean vouched = handling.vouched;
        Trainer trainer =
                Mercer.trainer().target("y").independent(vouched).seed(run).threads(1);
        Table training = handling.cleaning.apply(population.table(TABLE_ROWS));
        int trained = population.patients();
        Model model = trainer.effort(Effort.QUICK).holdout(0.4).fit(training);
        Model rival = trainer.kernel(new Gaussian())
                .lengthScale(2)
                .lambda(1e-3)
                .centres(60)
                .holdout(0)
                .fit(training);

        boolean known = model.certificate() instanceof Certificate.Guarantee guarantee
                && guarantee.knownUnit().isPresent();
        Table fresh = population.fresh(FRESH_ROWS);
        Predictions predicted = model.predict(fresh, ONE_THREAD);
        Table claimed = known ? population.ofPatients(FRESH_ROWS, 0, trained) : fresh;
        Predictions ofClaimed = known ? model.predict(claimed, ONE_THREAD) : predicted;
        life.test(model.assessment(), ofClaimed, claimed, Claim.FIT_ERROR, Claim.FIT_COVERAGE);

        Table later = handling.cleaning.apply(population.table(TABLE_ROWS));
        Assessment certified = model.evaluate(later, vouched, ONE_THREAD).assess();
        life.test(certified, predicted, fresh, Claim.CERTIFY_ERROR, Claim.CERTIFY_COVERAGE);

        Terms terms = new Terms(empty(), empty(), empty(), empty(), empty(), vouched, Delta.DEFAULT, ONE_THREAD);
        Contest contest = Contest.of(Contender.of(model), Contender.of(rival), later, terms);
        contest.comparison().ifPresent(comparison -> {
            Measure measure = comparison.measure();
            double rivalLoss = meanLoss(measure, rival.predict(fresh, ONE_THREAD), fresh);
            life.record(Claim.COMPARE, isFalse(comparison, meanLoss(measure, predicted, fresh) - rivalLoss));
        });

        if (model.certificate() instanceof Certificate.Guarantee guarantee) {
            double loss = meanLoss(guarantee.measure(), ofClaimed, claimed);
            double limit = model.task() == Task.REGRESSION ? Math.sqrt(LIMIT_MARGIN * loss) : LIMIT_MARGIN * loss;
            Supplier<Table> batch = () -> handling.cleaning.apply(
                    known ? population.ofPatients(BATCH_ROWS, 0, trained) : population.table(BATCH_ROWS));
            life.record(Claim.NO_FALSE_ALARM, alarms(model, limit, batch, vouched));
        }
        return life;
    }

    private void test(Assessment claims, Predictions predictions, Table fresh, Claim error, Claim coverage) {
        if (claims.certificate() instanceof Certificate.Guarantee) {
            Trial trial = Trial.of(claims, predictions, fresh);
            record(error, trial.errorFailed());
            if (claims.coverage().guaranteed()) {
                record(coverage, trial.coverageFailed());
            }
            if (error == Claim.FIT_ERROR && !claims.classes().isEmpty()) {
                record(Claim.FIT_CLASSES, trial.classesFailed());
            }
        }
    }

    private static boolean isFalse(Comparison comparison, double trueDifference) {
        Comparison.Winner loser = trueDifference > 0 ? Comparison.Winner.FIRST : Comparison.Winner.SECOND;
        return trueDifference < comparison.difference().lower()
                || trueDifference > comparison.difference().upper()
                || comparison.winner() == loser;
    }

    private void record(Claim claim, boolean isFalse) {
        made.add(claim);
        if (isFalse) {
            failed.add(claim);
        }
    }

    /** The error rate, or the mean of the capped squared errors, from the predictions alone. */
    private static double meanLoss(Measure measure, Predictions predictions, Table rows) {
        NumberColumn truth = rows.numbers("y");
        if (measure instanceof Measure.CappedRmse capped) {
            IntToDoubleFunction error = row -> Math.abs(truth.get(row) - predictions.value(row));
            return Trial.mean(rows.rows(), row -> Math.pow(Math.min(error.applyAsDouble(row), capped.cap()), 2));
        }
        return Trial.mean(rows.rows(), row -> predictions.label(row).equals(truth.text(row)) ? 0 : 1);
    }

    private static boolean alarms(Model model, double limit, Supplier<Table> batch, boolean vouched) {
        return withState(state -> {
            Watch watch = new Watch(
                    model,
                    state,
                    OptionalDouble.of(limit),
                    OptionalDouble.empty(),
                    Optional.empty(),
                    false,
                    vouched,
                    ONE_THREAD);
            return Stream.generate(batch)
                    .limit(BATCHES)
                    .anyMatch(rows ->
                            watch.feedInputs(rows).alarmed() || watch.feed(rows).alarmed());
        });
    }

    /** Runs a monitor on a state file that is then deleted. */
    static boolean withState(Predicate<Path> alarms) {
        try {
            Path folder = Files.createTempDirectory("mercer-validity");
            Path state = folder.resolve("state");
            boolean alarmed = alarms.test(state);
            for (Path file : List.of(state, folder.resolve(".state.lock"), folder)) {
                Files.delete(file);
            }
            return alarmed;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package dev.mercer.bench.validity;

import dev.mercer.certificate.Basis;
import dev.mercer.certificate.Delta;
import dev.mercer.model.Mercer;
import dev.mercer.model.Model;
import dev.mercer.model.Trainer;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Table;
import dev.mercer.tuning.Effort;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * {@code Simulation [RUNS [CERTIFICATE [LAW…]]]} prints one Markdown row for each law, and exits with 1 if a guarantee
 * fails more often than δ allows.
 */
public final class Simulation {
    private static final int FRESH_UNITS = 10_000;

    /** Few rows train, which is quick and overfits most; many are held out, where a bound has the least slack. */
    private static final int TRAINING_ROWS = 200;

    private static final int HELD_OUT_ROWS = 500;
    private static final int MEAN_GROUP_SIZE = 4;

    private Simulation() {}

    /** {@code pipeline} fits a table, given a trainer that knows the table's columns. */
    static Scorecard run(Law law, int runs, Basis basis, BiFunction<Trainer, Table, Model> pipeline) {
        int units = (TRAINING_ROWS + HELD_OUT_ROWS) / (law == Law.GROUPED ? MEAN_GROUP_SIZE : 1);
        Trainer quick = law.describe(Mercer.trainer()).effort(Effort.QUICK).threads(1);
        Trainer trainer = basis == Basis.HOLDOUT
                ? quick.holdout((double) HELD_OUT_ROWS / (TRAINING_ROWS + HELD_OUT_ROWS))
                : quick.certificate(basis);
        return new Scorecard(Workers.allCores().map(runs, run -> {
            SplittableRandom random = new SplittableRandom(run);
            Model model = pipeline.apply(trainer.seed(run), law.draw(units, random));
            return Trial.of(model, law.drawFresh(FRESH_UNITS, random));
        }));
    }

    public static void main(String[] args) {
        int runs = args.length > 0 ? Integer.parseInt(args[0]) : 1000;
        Basis basis = args.length > 1 ? Basis.named(args[1]) : Basis.HOLDOUT;
        List<String> named = Stream.of(args).skip(2).toList();
        List<Law> laws = chosen(Law.values(), named);
        List<HiddenLaw> hidden = basis == Basis.HOLDOUT ? chosen(HiddenLaw.values(), named) : List.of();
        boolean rare = basis == Basis.HOLDOUT && (named.isEmpty() || named.contains("RARE_EVENTS"));
        if (laws.size() + hidden.size() + (rare ? 1 : 0) < named.size()) {
            throw new IllegalArgumentException("not all of " + named + " are laws for this certificate");
        }
        boolean valid = true;
        System.out.println(
                "| Law | Runs | Error | Coverage | Later coverage | Relative error | Classes | Allowed | Bound ÷ truth | Width ÷ constant |");
        for (Law law : laws) {
            Scorecard card = run(law, runs, basis, Trainer::fit);
            valid &= card.valid();
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %d | %d | %d | %d | %d | %d | %d | %.3f | %.3f |%n",
                    law,
                    runs,
                    card.count(Trial::errorFailed),
                    card.count(Trial::coverageFailed),
                    card.count(Trial.Extra.LATER_COVERAGE),
                    card.count(Trial.Extra.RELATIVE_ERROR),
                    card.count(Trial::classesFailed),
                    card.allowed(),
                    card.median(Trial::tightness),
                    card.mean(Trial::relativeWidth));
        }
        System.out.println(
                "\nFalse claims, of those made:\n| Law | " + cells(Lifetime.Claim.values(), Enum::name) + " |");
        for (HiddenLaw law : hidden) {
            List<Lifetime> lives = Lifetime.run(law, runs, Lifetime.Handling.DEFAULT);
            valid &= Lifetime.valid(lives);
            System.out.println("| " + law + " | "
                    + cells(
                            Lifetime.Claim.values(),
                            claim -> Lifetime.count(lives, Lifetime::failed, claim) + " of "
                                    + Lifetime.count(lives, Lifetime::made, claim))
                    + " |");
        }
        System.out.println("\nFalse claims:\n| Event rate | " + cells(RareEvents.Claim.values(), Enum::name) + " |");
        for (double rate : rare ? RareEvents.RATES : List.<Double>of()) {
            List<Set<RareEvents.Claim>> failed = RareEvents.run(rate, runs, Delta.DEFAULT.confidence());
            valid &= RareEvents.valid(failed);
            System.out.println("| " + rate + " | "
                    + cells(RareEvents.Claim.values(), claim -> Long.toString(RareEvents.count(failed, claim))) + " |");
        }
        System.exit(valid ? 0 : 1);
    }

    private static <T extends Enum<T>> List<T> chosen(T[] laws, List<String> named) {
        return Stream.of(laws)
                .filter(law -> named.isEmpty() || named.contains(law.name()))
                .toList();
    }

    private static <T> String cells(T[] claims, Function<T, String> cell) {
        return Stream.of(claims).map(cell).collect(Collectors.joining(" | "));
    }
}

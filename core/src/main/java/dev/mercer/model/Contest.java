package dev.mercer.model;

import dev.mercer.certificate.Comparison;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.dependence.Account;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Units;
import dev.mercer.internal.scoring.Answered;
import dev.mercer.internal.scoring.FreshRows;
import dev.mercer.internal.scoring.Readings;
import dev.mercer.internal.scoring.Referee;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Wording;
import dev.mercer.internal.uncertainty.Scored;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Two predictors judged on the same labelled rows. Rows that either Mercer model was trained on are counted and left
 * out, each with its whole group. Where the rows can be read in several ways, a winner wins under each.
 *
 * <pre>{@code
 * Contest contest = Contest.of(Contender.of(model), OutsidePredictions.of(boosted), rows, Terms.defaults());
 * Comparison.Winner winner = contest.winner();
 * }</pre>
 *
 * @param comparison the interval and the winner; empty if the rows can carry no guarantee
 * @param obstacle then, why: it completes "this is an estimate because"
 * @param rows how many rows were scored
 */
public record Contest(
        Measure.Bounded measure,
        Side first,
        Side second,
        Optional<Comparison> comparison,
        Optional<String> obstacle,
        int rows,
        List<Note> remarks) {
    static final Note NEEDS_CAP = Note.of(
            "an RMSE cannot be bounded without a limit on single errors; give %s, chosen"
                    + " before you saw these errors (4 times the RMSE that you expect suits), or the target's %s",
            Setting.CAP, Setting.RANGE);

    /**
     * One predictor's result.
     *
     * @param observed the measure on the scored rows
     * @param error its plain RMSE, or its error rate, on them
     * @param rowsSeenInTraining how many of the rows given it knows as having shaped it
     */
    public record Side(double observed, double error, int rowsSeenInTraining) {}

    public Contest {
        remarks = List.copyOf(remarks);
    }

    /** What a reader of the figures should know. */
    public List<String> notes() {
        return Wording.JAVA.of(remarks);
    }

    /** The better predictor, if the rows prove one better. */
    public Comparison.Winner winner() {
        return comparison.map(Comparison::winner).orElse(Comparison.Winner.UNDECIDED);
    }

    /** The first's observed figure less the second's, where an RMSE is squared. */
    public double difference() {
        double one = first.observed;
        double other = second.observed;
        return isOfClasses(measure) ? one - other : (one - other) * (one + other);
    }

    /**
     * Judges both on {@code rows}, by the terms' measure. Without one, that is the error rate, or the RMSE at the larger of the
     * models' own caps.
     */
    public static Contest of(Contender first, Contender second, Table rows, Terms given) {
        List<Model> models = Stream.of(first, second)
                .flatMap(side -> side instanceof Contender.Fitted fitted ? Stream.of(fitted.model()) : Stream.empty())
                .toList();
        Terms terms = settle(given, models);
        Answered one = answer(first, rows, terms);
        Answered other = answer(second, rows, terms);
        List<Note> notes = new ArrayList<>();
        one.notes().forEach(note -> notes.add(other.notes().contains(note) ? note : Note.of("First: %s", note)));
        other.notes().stream()
                .filter(note -> !one.notes().contains(note))
                .forEach(note -> notes.add(Note.of("Second: %s", note)));
        FreshRows fresh = FreshRows.of(
                List.of(one, other), features(one, models, first, second), terms.independent(), terms.workers());
        notes.addAll(fresh.notes());
        notes.addAll(fresh.onSeenRows(rows.source()));
        Account account =
                terms.time().isPresent() ? fresh.account().obstructed(Account.IN_TIME_ORDER) : fresh.account();
        account.knownUnit()
                .ifPresent(unit -> notes.add(Note.of(
                        "%s seems to name units, so the result is about rows with these same values of it; %s makes it"
                                + " about new ones.",
                        Names.quoted(unit), Setting.GROUP)));

        List<Scored> firsts = new Readings(one.scored(), account).each();
        List<Scored> seconds = new Readings(other.scored(), account).each();
        Response target = one.target();
        Units units = firsts.get(0).units();
        Measure.Bounded measure = measure(terms, target.kind() == Response.Kind.CLASSES, models, units.count());
        Referee referee = new Referee(measure, terms.delta());
        Measure plain = target.plainError();
        Side left = new Side(
                referee.observed(firsts.get(0)), firsts.get(0).outcomes().observed(plain), one.rowsSeen());
        Side right = new Side(
                referee.observed(seconds.get(0)), seconds.get(0).outcomes().observed(plain), other.rowsSeen());
        Optional<Comparison> comparison = IntStream.range(0, account.obstacle().isEmpty() ? firsts.size() : 0)
                .mapToObj(i -> referee.compare(firsts.get(i), seconds.get(i)))
                .reduce(Comparison::or);
        return new Contest(measure, left, right, comparison, account.obstacle(), units.rows(), notes);
    }

    static boolean isOfClasses(Measure measure) {
        return measure instanceof Measure.ErrorRate || isOfProbabilities(measure);
    }

    static boolean isOfProbabilities(Measure measure) {
        return measure instanceof Measure.Brier || measure instanceof Measure.Auc;
    }

    /** The columns in which copies are looked for: the models' inputs, or with no model the table's own. */
    private static List<String> features(Answered rows, List<Model> models, Contender first, Contender second) {
        List<String> inputs = models.stream()
                .flatMap(model -> model.inputs().stream())
                .map(input -> rows.table().column(input.name()).name())
                .distinct()
                .toList();
        if (!inputs.isEmpty()) {
            return inputs;
        }
        List<String> columns = new ArrayList<>(((OutsidePredictions) first).features(rows));
        columns.retainAll(((OutsidePredictions) second).features(rows));
        return columns;
    }

    /** Fills in the terms from the models, which must agree with them and with each other. */
    private static Terms settle(Terms given, List<Model> models) {
        Terms terms = given;
        for (Model model : models) {
            terms = terms.withTarget(
                    agreed("target", terms.target(), model.target().name()));
            agreed("task", terms.task().map(Task::key), model.task().key());
            terms = terms.withTask(model.task());
            if (model.design().group().isPresent()) {
                terms = terms.withGroup(agreed(
                        "group", terms.group(), model.design().group().get().name()));
            }
        }
        return terms;
    }

    private static String agreed(String what, Optional<String> known, String next) {
        if (known.isPresent() && !Names.key(known.get()).equals(Names.key(next))) {
            throw new InputException("both sides must have the same " + what + ", but one has "
                    + Names.quoted(known.get()) + " and the other " + Names.quoted(next));
        }
        return next;
    }

    private static Answered answer(Contender contender, Table rows, Terms terms) {
        terms.time().ifPresent(rows::column);
        return contender instanceof Contender.Fitted fitted
                ? fitted.model().answer(rows, terms.group(), terms.workers())
                : ((OutsidePredictions) contender).answer(rows, terms);
    }

    private static Measure.Bounded measure(Terms terms, boolean classes, List<Model> models, int units) {
        if (classes) {
            Measure.Bounded asked = terms.measure().orElseGet(Measure.ErrorRate::new);
            if (!isOfClasses(asked)) {
                throw InputException.of(
                        "%s and %s are for regression, but the target holds classes; leave them out",
                        Setting.CAP, Setting.RANGE);
            }
            if (isOfProbabilities(asked)
                    && models.stream().anyMatch(model -> model.uncertainty() instanceof Uncertainty.Unknown)) {
                throw InputException.of(
                        "a model that another tool fitted has no probabilities; leave out %s", Setting.METRIC);
            }
            return asked;
        } else if (terms.measure().filter(Contest::isOfClasses).isPresent()) {
            throw InputException.of(
                    "that %s is for classes, but the target holds numbers; leave it out", Setting.METRIC);
        }
        List<Measure.Bounded> own =
                models.stream().flatMap(model -> model.measure(units).stream()).toList();
        if (terms.measure().isPresent() || (own.size() == 2 && own.get(0).equals(own.get(1)))) {
            return terms.measure().orElseGet(() -> own.get(0));
        }
        // One model's range serves as a cap of its width, since clipping would improve the other side.
        return new Measure.CappedRmse(own.stream()
                .mapToDouble(measure -> measure.figure(1))
                .max()
                .orElseThrow(() -> new InputException(NEEDS_CAP)));
    }
}

package dev.mercer.model;

import dev.mercer.certificate.Comparison;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Outcomes;
import dev.mercer.certificate.Units;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Names;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Two predictors judged on the same labelled rows. Rows that either Mercer model was trained on are counted and left
 * out, each with its whole group.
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
        List<String> notes) {
    static final String NEEDS_CAP = "an RMSE cannot be bounded without a limit on single errors; give --cap, chosen"
            + " before you saw these errors (4 times the RMSE that you expect suits), or the target's --range";

    /**
     * One predictor's result.
     *
     * @param observed the measure on the scored rows
     * @param error its plain RMSE, or its error rate, on them
     * @param rowsSeenInTraining how many of the rows given it knows as having shaped it
     */
    public record Side(double observed, double error, int rowsSeenInTraining) {}

    public Contest {
        notes = List.copyOf(notes);
    }

    /** The better predictor, if the rows prove one better. */
    public Comparison.Winner winner() {
        return comparison.map(Comparison::winner).orElse(Comparison.Winner.UNDECIDED);
    }

    /** The first's observed error rate, or mean squared error, less the second's. */
    public double difference() {
        double one = first.observed;
        double other = second.observed;
        return measure instanceof Measure.ErrorRate ? one - other : (one - other) * (one + other);
    }

    /** Judges both on {@code rows}. Without a declared cap or range, the larger of the models' own caps is used. */
    public static Contest of(Contender first, Contender second, Table rows, Terms given) {
        List<Model> models = Stream.of(first, second)
                .flatMap(side -> side instanceof Contender.Fitted fitted ? Stream.of(fitted.model()) : Stream.empty())
                .toList();
        Terms terms = settle(given, models);
        Evaluation one = evaluate(first, rows, terms);
        Evaluation other = evaluate(second, rows, terms);
        List<String> notes = new ArrayList<>();
        one.notes().forEach(note -> notes.add(other.notes().contains(note) ? note : "First: " + note));
        other.notes().stream()
                .filter(note -> !one.notes().contains(note))
                .forEach(note -> notes.add("Second: " + note));
        if (terms.group().isPresent()
                && models.stream().anyMatch(model -> model.design().group().isEmpty())) {
            notes.add("A model that was fitted without --group cannot recognise its groups: a guarantee holds only if"
                    + " these are others.");
        }

        Units units = units(one, other, terms);
        int[] fairToOne = one.fairRows();
        int[] fairToOther = other.fairRows();
        int[] fresh = units.rowsOfUnitsWithout(
                row -> Arrays.binarySearch(fairToOne, row) < 0 || Arrays.binarySearch(fairToOther, row) < 0);
        Optional<String> obstacle = terms.time()
                .map(time -> Design.IN_TIME_ORDER)
                .or(one::fairObstacle)
                .or(other::fairObstacle);
        if (one.rowsSeen() + other.rowsSeen() > 0) {
            notes.add("Of the " + Words.rows(units.rows()) + ", the first model was trained on " + one.rowsSeen()
                    + " and the second on " + other.rowsSeen()
                    + (fresh.length > 0 && fresh.length < units.rows()
                            ? "; the comparison is on " + fresh.length + " others"
                            : "")
                    + ". If they are new and equal old ones only by chance, give --independent.");
        }
        if (fresh.length == 0 || Math.max(one.rowsSeen(), other.rowsSeen()) == units.rows()) {
            obstacle = Optional.of("every row helped to train one of the models; give rows that neither has seen");
            fresh = Scored.where(units.rows(), row -> true);
        }
        Outcomes ofFirst = one.outcomes().in(units).select(fresh);
        Outcomes ofSecond = other.outcomes().in(units).select(fresh);
        boolean classes =
                terms.task().orElseGet(() -> ((OutsidePredictions) first).task(rows, terms)) == Task.CLASSIFICATION;
        Measure.Bounded measure =
                measure(terms, classes, models, ofFirst.units().count());
        Measure plain = classes ? measure : new Measure.PlainRmse();
        return new Contest(
                measure,
                new Side(ofFirst.observed(measure), ofFirst.observed(plain), one.rowsSeen()),
                new Side(ofSecond.observed(measure), ofSecond.observed(plain), other.rowsSeen()),
                obstacle.isPresent()
                        ? Optional.empty()
                        : Optional.of(Comparison.of(measure, ofFirst, ofSecond, terms.delta())),
                obstacle,
                fresh.length,
                notes);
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

    private static Evaluation evaluate(Contender contender, Table rows, Terms terms) {
        terms.time().ifPresent(rows::column);
        return contender instanceof Contender.Fitted fitted
                ? fitted.model().evaluate(rows, terms.independent(), terms.workers())
                : ((OutsidePredictions) contender).evaluate(rows, terms);
    }

    /** The declared groups; or else the copies that either side found, of which the coarser are the safer. */
    private static Units units(Evaluation one, Evaluation other, Terms terms) {
        if (terms.group().isPresent()) {
            String column = Design.filled(one.table(), terms.group().get());
            return Units.ofGroups(Twins.codes(RowHashes.ofGroups(one.table().text(column))));
        }
        Units these = one.outcomes().units();
        Units those = other.outcomes().units();
        return these.count() <= those.count() ? these : those;
    }

    private static Measure.Bounded measure(Terms terms, boolean classes, List<Model> models, int units) {
        if (classes) {
            if (!(terms.measure().orElseGet(Measure.ErrorRate::new) instanceof Measure.ErrorRate)) {
                throw new InputException(
                        "--cap and --range are for regression, but the target holds classes; leave them out");
            }
            return new Measure.ErrorRate();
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

package dev.mercer.internal.dependence;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * How some labelled rows may certify a model: every reading of them that may be true. The larger of several bounds
 * holds in each of their scenarios, at the same confidence.
 *
 * @param scenarios at least one, with the plainest first
 * @param obstacle why no guarantee holds in all of them; it completes "this is an estimate because"
 * @param unit a column that may name units
 * @param otherUnits whether the rows also speak for units that they do not have
 */
public record Account(List<Scenario> scenarios, Optional<String> obstacle, Optional<String> unit, boolean otherUnits) {
    public static final String IN_TIME_ORDER = "the rows are in time order, and the past cannot certify the future";

    private static final String ALL_TRAINED =
            "the model was trained on every one of these rows, so its error on new rows is likely to be larger";
    private static final String ALL_REPEAT =
            "nearly all the rows repeat each other or training rows, and they may be copies";
    private static final String UNRECOGNISABLE =
            "most training rows had near copies, and the model cannot tell whether these are more of them";

    public Account {
        scenarios = List.copyOf(scenarios);
    }

    /** Rows, or groups, that are known to be fair. */
    public static Account plain(Units units) {
        return of(List.of(Scenario.of(Scenario.Kind.ROWS, Indices.range(0, units.rows()), units)));
    }

    /** Each distinct scenario once. One that is too small to bound anything becomes an obstacle. */
    public static Account of(List<Scenario> candidates) {
        Scenario first = candidates.get(0);
        List<Scenario> distinct = new ArrayList<>(List.of(first));
        Optional<String> obstacle = Optional.empty();
        double fewestUnits = Math.min(Scenario.LEAST_UNITS, first.units().count() / 2.0);
        for (Scenario next : candidates.subList(1, candidates.size())) {
            if (next.units().count() < fewestUnits) {
                obstacle = Optional.of(ALL_REPEAT);
            }
            if (next.rows().length > 0 && distinct.stream().noneMatch(next::hasSameSample)) {
                distinct.add(next);
            }
        }
        return new Account(distinct, obstacle, Optional.empty(), false);
    }

    /** Declared groups, some of which may have shaped the model. */
    public static Account ofGroups(Units groups, boolean[] knownByName, Overlap overlap) {
        int[] unnamed = unmarked(groups, knownByName);
        int[] unseen =
                unmarked(groups, overlap.or(new Overlap(knownByName, false)).seen());
        int[] plainest = overlap.mayBeChance() ? unnamed : unseen;
        return plainest.length == 0
                ? plain(groups).obstructed(ALL_TRAINED)
                : of(List.of(
                        Scenario.of(Scenario.Kind.ROWS, plainest, groups),
                        Scenario.of(Scenario.Kind.RECORDS, unseen, groups)));
    }

    /** The rows, ascending, of the groups that have no marked row. */
    private static int[] unmarked(Units groups, boolean[] marks) {
        boolean[] spread = groups.parts().spread(marks);
        return Indices.where(spread.length, row -> !spread[row]);
    }

    /** Rows that may repeat each other, or rows that shaped the model. */
    public static Account ofRows(Records records, Overlap overlap) {
        boolean[] seen = overlap.seen();
        int[] plainest = Indices.where(seen.length, row -> overlap.mayBeChance() || !seen[row]);
        if (plainest.length == 0) {
            return plain(Units.ofRows(seen.length)).obstructed(ALL_TRAINED);
        }
        boolean[] fair = records.partition().spread(seen);
        for (int row = 0; row < fair.length; row++) {
            fair[row] = !fair[row] || records.kindAt(row) == Records.Kind.DOMINANT;
        }
        List<Scenario> scenarios = new ArrayList<>(List.of(Scenario.of(Scenario.Kind.ROWS, plainest)));
        scenarios.addAll(records.scenarios(fair, 0));
        return of(scenarios);
    }

    /**
     * This account, for rows that a column gathers into units. If most are of units that the model may not know, those
     * are a scenario. Unless they are {@code surelyNew}, the claim is only about the rows' own units.
     */
    public Account withUnits(String column, Units units, boolean[] known, boolean surelyNew) {
        int[] plainest = scenarios.get(0).rows();
        int[] others = Indices.filter(plainest, row -> !known[row]);
        boolean mostlyOthers = 2 * others.length >= plainest.length;
        List<Scenario> more = new ArrayList<>(scenarios);
        if (mostlyOthers) {
            more.add(Scenario.of(Scenario.Kind.UNITS, others, units));
        }
        return new Account(more, obstacle, Optional.of(column), mostlyOthers && surelyNew);
    }

    /** This account, for a claim that is only about the values that the column has in these rows. */
    public Account about(Optional<String> column) {
        return new Account(scenarios, obstacle, column, false);
    }

    /** The column to whose present values a claim is confined. */
    public Optional<String> knownUnit() {
        return otherUnits ? Optional.empty() : unit;
    }

    /** This account, with a reason why it carries no guarantee, in place of any other. */
    public Account obstructed(String reason) {
        return new Account(scenarios, Optional.of(reason), unit, otherUnits);
    }

    /** This account, for a model that knows its rows only by their exact cells, though their copies differed. */
    public Account besideNearCopies() {
        return obstacle.isPresent() ? this : obstructed(UNRECOGNISABLE);
    }

    /** Whether the only obstacle is a doubt about copies, so that the first scenario has a guarantee of its own. */
    public boolean onlyInDoubt() {
        return obstacle.filter(List.of(ALL_REPEAT, UNRECOGNISABLE)::contains).isPresent();
    }

    /** The scenario that takes the most rows for dependent, and keeps dominant ones. */
    public Scenario mostDependent() {
        return Collections.max(scenarios, Comparator.comparing(Scenario::kind));
    }
}

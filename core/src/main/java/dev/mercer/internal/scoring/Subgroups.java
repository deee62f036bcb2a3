package dev.mercer.internal.scoring;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Holdout;
import dev.mercer.certificate.Losses;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Outcomes;
import dev.mercer.certificate.Subgroup;
import dev.mercer.internal.dependence.Scenario;
import dev.mercer.internal.ranking.Events;
import dev.mercer.internal.ranking.Roc;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Units;
import dev.mercer.internal.uncertainty.Scored;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.table.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * Judges a model on each value of a column.
 *
 * @param certificate that of all the rows, whose measure and confidence these share
 */
public record Subgroups(Readings readings, Certificate certificate, OptionalInt positive) {
    /** {@code source} names the column's table. */
    public List<Subgroup> by(Column column, String source) {
        Bands bands = Bands.of(column, widestUnits(), source);
        Scenario plainest = readings.scenarios().get(0);
        int[] present = Arrays.stream(plainest.rows())
                .map(row -> bands.codes()[row])
                .distinct()
                .sorted()
                .toArray();
        List<Subgroup> subgroups = new ArrayList<>();
        for (int code : present) {
            List<Scenario> fair = readings.scenarios().stream()
                    .map(each -> each.keeping(row -> bands.codes()[row] == code && !bands.pilot()[row]))
                    .toList();
            Scored shown = readings.in(plainest.keeping(row -> bands.codes()[row] == code));
            subgroups.add(of(bands.names().get(code), shown, fair, present.length));
        }
        return subgroups;
    }

    /** Units for every row of the table, so that a pilot takes whole groups. */
    private Units widestUnits() {
        Scenario widest = readings.account().scenarios().stream()
                .filter(each -> each.units().grouped())
                .findAny()
                .orElse(readings.scenarios().get(0));
        int[] codes = Indices.range(0, readings.all().rows());
        for (int i = 0; i < widest.rows().length; i++) {
            codes[widest.rows()[i]] = widest.rows()[widest.units().parts().leader(i)];
        }
        return Units.ofGroups(Partition.of(codes));
    }

    private Subgroup of(String value, Scored shown, List<Scenario> fair, int values) {
        Uncertainty uncertainty = shown.answers().uncertainty();
        boolean calibrated = !(uncertainty instanceof Uncertainty.Unknown);
        double observed = shown.outcomes().observed(certificate.measure());
        double covered = calibrated ? shown.covered() : Double.NaN;
        OptionalDouble bound = OptionalDouble.empty();
        OptionalDouble coveredAtLeast = OptionalDouble.empty();
        if (certificate instanceof Certificate.Guarantee guarantee) {
            Delta each = guarantee.delta().dividedBy((calibrated ? 2 : 1) * values);
            bound = OptionalDouble.of(Math.max(observed, atMost(guarantee.measure(), Scored::outcomes, fair, each)));
            if (calibrated) {
                coveredAtLeast = OptionalDouble.of(
                        Math.min(covered, 1 - atMost(new Measure.ErrorRate(), Scored::misses, fair, each)));
            }
        }
        double none = Double.NaN;
        if (positive.isEmpty() || !calibrated) {
            return new Subgroup(value, shown.rows(), observed, bound, covered, coveredAtLeast, none, none, none, none);
        }
        Roc roc = Events.of(shown, positive.getAsInt()).roc();
        Optional<Integer> point = uncertainty.cutoff().map(cutoff -> roc.at(cutoff.threshold()));
        return new Subgroup(
                value,
                shown.rows(),
                observed,
                bound,
                covered,
                coveredAtLeast,
                roc.share(),
                roc.auc(),
                point.map(roc::flagged).orElse(none),
                point.map(roc::recall).orElse(none));
    }

    private double atMost(
            Measure.Bounded measure, Function<Scored, Outcomes> outcomes, List<Scenario> fair, Delta delta) {
        double most = 0;
        for (Scenario scenario : fair) {
            if (scenario.rows().length == 0) {
                return measure.figure(1);
            }
            boolean fractional =
                    !(measure instanceof Measure.ErrorRate) || scenario.units().grouped();
            Losses losses = outcomes.apply(readings.in(scenario)).losses(measure);
            most = Math.max(most, Holdout.share(losses, fractional, delta).bound());
        }
        return measure.figure(most);
    }
}

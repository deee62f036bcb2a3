package dev.mercer.internal.ranking;

import dev.mercer.certificate.Decision;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Ranking;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.uncertainty.Cutoff;
import dev.mercer.internal.uncertainty.Scored;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Judges a classifier's probabilities.
 *
 * @param shown the rows whose figures are given
 * @param samples the rows under every reading, of which each bound is the weakest; none if there is no guarantee
 */
public record Ranker(Scored shown, List<Scored> samples, Labels labels) {
    private static final double RISKIEST = 0.1;

    /** Empty unless the rows have both the class and another. */
    public Optional<Ranking> ranking(int code, Delta delta) {
        Roc roc = Events.of(shown, code).roc();
        double auc = roc.auc();
        if (Double.isNaN(auc)) {
            return Optional.empty();
        }
        OptionalDouble bound = samples.stream()
                .mapToDouble(sample -> Math.min(auc, Events.of(sample, code).aucAtLeast(delta)))
                .min();
        return Optional.of(
                new Ranking(labels.get(code), roc.share(), auc, bound, roc.averagePrecision(), roc.recallOf(RISKIEST)));
    }

    /** The bound on a decision that these rows had no say in. */
    public OptionalDouble bound(Cutoff cutoff, Delta delta) {
        return samples.stream()
                .mapToDouble(sample -> Events.of(sample, cutoff.positive()).lossAtMost(cutoff, delta))
                .max()
                .stream()
                .map(cutoff.aim()::figure)
                .findAny();
    }

    public Decision decision(Cutoff cutoff, OptionalDouble bound) {
        Roc roc = Events.of(shown, cutoff.positive()).roc();
        int point = roc.at(cutoff.threshold());
        return new Decision(
                cutoff.aim(),
                labels.get(cutoff.positive()),
                cutoff.threshold(),
                roc.recall(point),
                roc.precision(point),
                roc.flagged(point),
                roc.figure(cutoff.aim(), point),
                bound);
    }
}

package dev.mercer.bench.validity;

import dev.mercer.certificate.Delta;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.BinomialDistribution;

/** The trials of one pipeline on one law. */
record Scorecard(List<Trial> trials) {
    private static final double SIGNIFICANCE = 0.001;

    int count(Predicate<Trial> failure) {
        return (int) trials.stream().filter(failure).count();
    }

    int count(Trial.Extra claim) {
        return count(trial -> trial.othersFailed().contains(claim));
    }

    double median(ToDoubleFunction<Trial> figure) {
        return trials.stream().mapToDouble(figure).sorted().toArray()[trials.size() / 2];
    }

    double mean(ToDoubleFunction<Trial> figure) {
        return trials.stream().mapToDouble(figure).sum() / trials.size();
    }

    int allowed() {
        return allowed(trials.size());
    }

    /** The most failures that a one-sided binomial test accepts of a guarantee at the default δ. */
    static int allowed(int runs) {
        return BinomialDistribution.of(runs, Delta.DEFAULT.value()).inverseSurvivalProbability(SIGNIFICANCE);
    }

    /** Whether every kind of guarantee passes that test. */
    boolean valid() {
        return IntStream.of(
                        count(Trial::errorFailed),
                        count(Trial::coverageFailed),
                        count(Trial::classesFailed),
                        count(Trial.Extra.LATER_COVERAGE),
                        count(Trial.Extra.RELATIVE_ERROR))
                .allMatch(failures -> failures <= allowed());
    }
}

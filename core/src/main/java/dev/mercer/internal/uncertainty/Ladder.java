package dev.mercer.internal.uncertainty;

import dev.mercer.certificate.Conformal;
import dev.mercer.certificate.Coverage;
import dev.mercer.certificate.Delta;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.numeric.InputException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * What a regression keeps of its judging rows, to give intervals at any coverage, and quantiles.
 *
 * @param scores their conformal scores, ascending, under each reading
 * @param fair whether they can carry a guarantee
 * @param own the coverage that the fit was asked for
 */
public record Ladder(List<double[]> scores, boolean fair, Delta delta, Coverage own, Shape quantiles) {
    /** So many training rows' errors steady the quantiles of few held-out ones. */
    private static final int FROM_TRAINING = 300;

    public Ladder {
        scores = List.copyOf(scores);
        if (scores.isEmpty() || scores.stream().anyMatch(sample -> sample.length == 0)) {
            throw new InputException("intervals need the scores of some rows");
        }
    }

    /** {@code training} are training rows, each predicted without its own help; empty if they are the {@code samples}. */
    public static Ladder of(
            List<Scored> samples, Optional<Scored> training, boolean fair, Yardstick yardstick, long seed) {
        List<double[]> scores =
                samples.stream().map(sample -> sample.scores(seed)).toList();
        scores.forEach(Arrays::sort);
        Stream<Scored> pooled = Stream.concat(
                Stream.of(samples.get(0)),
                training
                        .map(rows -> rows.select(
                                Splitter.sample(rows.rows(), FROM_TRAINING, Purpose.CALIBRATION.random(seed, 2))))
                        .stream());
        DoubleStream errors = pooled.flatMapToDouble(
                rows -> DoubleStream.of(((Answers.Numbers) rows.answers()).scaledErrors(rows.actual())));
        return new Ladder(scores, fair, yardstick.delta(), yardstick.coverage(), Shape.of(errors.toArray()));
    }

    boolean guarantees(Coverage coverage) {
        return fair
                && scores.stream().allMatch(sample -> Double.isFinite(Conformal.pacThreshold(sample, coverage, delta)));
    }

    /** Where the rows are too few for the coverage, it covers them all, and as much as the training rows lead one to expect. */
    double threshold(Coverage coverage) {
        double widest = 0;
        for (double[] sample : scores) {
            double found = fair
                    ? Conformal.pacThreshold(sample, coverage, delta)
                    : Conformal.marginalThreshold(sample, coverage);
            double beyond = Arrays.stream(sample)
                    .filter(Double::isFinite)
                    .reduce(Shape.logit((1 + coverage.value()) / 2), Math::max);
            widest = Math.max(widest, Double.isFinite(found) ? found : beyond);
        }
        return widest;
    }
}

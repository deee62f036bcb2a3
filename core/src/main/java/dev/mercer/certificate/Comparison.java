package dev.mercer.certificate;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.InputException;
import java.util.Arrays;
import java.util.OptionalDouble;

/**
 * Two fixed predictors scored on the same units, which played no part in either.
 *
 * @param first the first predictor's observed figure
 * @param second the second's
 * @param difference the first's figure less the second's, where an RMSE is <em>squared</em>; its interval holds with
 *     probability at least 1 − δ
 * @param winner the better predictor, which is named wrongly with probability at most δ
 * @param signTest for error rates on independent rows, the p-value that names the winner. That test is sharper than
 *     the interval, which may still contain 0
 */
public record Comparison(
        Measure.Bounded measure,
        double first,
        double second,
        Difference difference,
        Winner winner,
        OptionalDouble signTest,
        Delta delta,
        int units,
        boolean grouped) {
    /** Undecided does not mean equal. */
    public enum Winner {
        FIRST,
        SECOND,
        UNDECIDED
    }

    /** An observed difference, and a confidence interval for the true one. */
    public record Difference(double observed, double lower, double upper) {
        /** The difference of two mean losses: the betting bound, at δ/2 on each side, for (1 + Xᴬ − Xᴮ)/2. */
        public static Difference of(Losses first, Losses second, Delta delta) {
            if (first.count() != second.count()) {
                throw new InputException(
                        "paired losses must be equally many, got " + first.count() + " and " + second.count());
            }
            double upper = upperBound(first, second, delta.dividedBy(2));
            double lower = -upperBound(second, first, delta.dividedBy(2));
            return new Difference(first.mean() - second.mean(), lower, upper);
        }

        private static double upperBound(Losses first, Losses second, Delta delta) {
            double[] shifted = new double[first.count()];
            Arrays.setAll(shifted, i -> (1 + (first.get(i) - second.get(i))) / 2);
            return 2 * MeanBounds.betting(Losses.of(shifted), delta) - 1;
        }

        private Difference times(double factor) {
            return new Difference(
                    observed * factor,
                    Math.min(lower * factor, upper * factor),
                    Math.max(lower * factor, upper * factor));
        }
    }

    /** Compares outcomes whose rows, and groups, are the same and in the same order. */
    public static Comparison of(Measure.Bounded measure, Outcomes first, Outcomes second, Delta delta) {
        if (!first.units().equals(second.units())) {
            throw new InputException("both predictors must be scored on the same rows, in the same groups");
        }
        return of(
                measure,
                first.losses(measure),
                second.losses(measure),
                first.units().grouped(),
                delta);
    }

    /** Compares the losses of the same independent units, which are {@code grouped} rows or not. */
    public static Comparison of(
            Measure.Bounded measure, Losses ofFirst, Losses ofSecond, boolean grouped, Delta delta) {
        Difference difference = Difference.of(ofFirst, ofSecond, delta);
        OptionalDouble signTest = measure instanceof Measure.ErrorRate && !grouped
                ? OptionalDouble.of(Binomial.signTest(worse(ofFirst, ofSecond), worse(ofSecond, ofFirst)))
                : OptionalDouble.empty();
        boolean decided = signTest.isPresent()
                ? signTest.getAsDouble() <= delta.value()
                : difference.upper() < 0 || difference.lower() > 0;
        Winner ahead = difference.observed() < 0 ? Winner.FIRST : Winner.SECOND;
        Winner winner = decided ? ahead : Winner.UNDECIDED;
        double firstFigure = measure.figure(ofFirst.mean());
        double secondFigure = measure.figure(ofSecond.mean());
        Difference scaled =
                difference.times(measure instanceof Measure.Auc ? -1 : measure.figure(1) * measure.figure(1));
        return new Comparison(
                measure, firstFigure, secondFigure, scaled, winner, signTest, delta, ofFirst.count(), grouped);
    }

    /** This comparison of some of the units, with the figures of them all. The interval grows to hold their difference. */
    public Comparison observing(double ofFirst, double ofSecond) {
        double observed = ofFirst - ofSecond;
        Difference hull =
                new Difference(observed, Math.min(difference.lower, observed), Math.max(difference.upper, observed));
        Winner kept = hull.lower > 0 || hull.upper < 0 ? winner : Winner.UNDECIDED;
        return new Comparison(measure, ofFirst, ofSecond, hull, kept, signTest, delta, units, grouped);
    }

    /** This comparison, with only such claims as hold if either it or the {@code other} is the valid one. */
    public Comparison or(Comparison other) {
        Difference hull = new Difference(
                difference.observed,
                Math.min(difference.lower, other.difference.lower),
                Math.max(difference.upper, other.difference.upper));
        OptionalDouble weaker = signTest.isPresent() && other.signTest.isPresent()
                ? OptionalDouble.of(Math.max(signTest.getAsDouble(), other.signTest.getAsDouble()))
                : OptionalDouble.empty();
        Winner agreed = winner == other.winner ? winner : Winner.UNDECIDED;
        return new Comparison(measure, first, second, hull, agreed, weaker, delta, units, grouped);
    }

    private static int worse(Losses these, Losses those) {
        return Indices.count(these.count(), i -> these.get(i) > those.get(i));
    }
}

package dev.mercer.certificate;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Units;
import dev.mercer.numeric.InputException;
import java.util.function.DoubleBinaryOperator;

/** A predictor's answers on labelled rows, beside the truth. Classes are given as codes. */
public final class Outcomes {
    private final double[] predicted;
    private final double[] actual;
    private final Units units;

    /** Copies the arrays. There must be at least one row, and no missing target. */
    public Outcomes(double[] predicted, double[] actual, Units units) {
        if (predicted.length != actual.length || actual.length != units.rows()) {
            throw new InputException("there are " + predicted.length + " predictions and " + actual.length
                    + " targets for " + units.rows() + " rows; give one of each for every row");
        }
        if (actual.length == 0) {
            throw new InputException("there are no labelled rows to measure the error on");
        }
        for (int row = 0; row < actual.length; row++) {
            if (!Double.isFinite(actual[row])) {
                throw new InputException(
                        "target " + (row + 1) + " is " + actual[row] + "; leave out rows with no target");
            }
        }
        this.predicted = predicted.clone();
        this.actual = actual.clone();
        this.units = units;
    }

    /** Outcomes on independent rows. */
    public static Outcomes of(double[] predicted, double[] actual) {
        return new Outcomes(predicted, actual, Units.ofRows(actual.length));
    }

    public Units units() {
        return units;
    }

    public double predicted(int row) {
        return predicted[row];
    }

    public double actual(int row) {
        return actual[row];
    }

    /** The same outcomes, with the rows gathered into other units. */
    public Outcomes in(Units others) {
        return new Outcomes(predicted, actual, others);
    }

    /** The outcomes of the listed rows. */
    public Outcomes select(int[] rows) {
        return new Outcomes(Indices.select(predicted, rows), Indices.select(actual, rows), units.select(rows));
    }

    /** Each unit's mean loss. */
    public Losses losses(Measure.Bounded measure) {
        return Losses.of(unitMeans(measure::loss));
    }

    /** Each unit's share of errors that pass the cap. */
    public Losses beyondCap(Measure.CappedRmse measure) {
        return Losses.of(unitMeans((guess, truth) -> measure.passed(guess, truth) ? 1 : 0));
    }

    /** The measure on these rows, with every unit weighted equally. */
    public double observed(Measure measure) {
        double sum = 0;
        for (double loss : unitMeans(measure::loss)) {
            sum += loss;
        }
        return measure.figure(sum / units.count());
    }

    private double[] unitMeans(DoubleBinaryOperator loss) {
        double[] rowLosses = new double[actual.length];
        for (int row = 0; row < actual.length; row++) {
            rowLosses[row] = loss.applyAsDouble(predicted[row], actual[row]);
        }
        return units.parts().means(rowLosses);
    }
}

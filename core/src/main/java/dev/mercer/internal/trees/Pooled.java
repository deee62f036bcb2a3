package dev.mercer.internal.trees;

import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.Predictor;

/**
 * The classes' probabilities, as a weighted geometric mean of two opinions. A plain mean would let the noise in the scores
 * of least squares drown the differences between small probabilities.
 *
 * @param scores near each class's probability, but possibly below 0
 * @param logOdds of each class after the first, against the first
 * @param weight that of the log odds
 */
public record Pooled(Predictor scores, Predictor logOdds, double weight) implements Predictor {
    /** A score s counts as (s + √(s² + this²))/2, which is positive. */
    public static final double SOFTNESS = 0.1;

    public Pooled {
        if (logOdds.outputs() != scores.outputs() - 1) {
            throw new InputException(logOdds.outputs() + " log odds do not suit " + scores.outputs() + " classes");
        }
    }

    @Override
    public int outputs() {
        return scores.outputs();
    }

    @Override
    public Matrix predict(Points points, Workers workers) {
        return pool(logOdds(scores.predict(points, workers)), 1 - weight, logOdds.predict(points, workers), weight);
    }

    /** The probabilities from a weighted sum of two matrices of log odds. */
    public static Matrix pool(Matrix first, double ofFirst, Matrix second, double ofSecond) {
        Matrix sum = first.times(ofFirst);
        sum.add(ofSecond, second);
        return probabilities(sum);
    }

    /** The log odds that some scores stand for. */
    public static Matrix logOdds(Matrix scores) {
        Matrix logOdds = new Matrix(scores.rows(), scores.columns() - 1);
        for (int row = 0; row < scores.rows(); row++) {
            for (int c = 1; c < scores.columns(); c++) {
                logOdds.set(row, c - 1, arsinh(scores.get(row, c) / SOFTNESS) - arsinh(scores.get(row, 0) / SOFTNESS));
            }
        }
        return logOdds;
    }

    /** The logarithm of x + √(x² + 1), in a form that keeps its digits below 0. */
    private static double arsinh(double x) {
        double size = Math.min(Math.abs(x), 1e150);
        return Math.copySign(StrictMath.log(size + Math.sqrt(size * size + 1)), x);
    }

    public static Matrix probabilities(Matrix logOdds) {
        Matrix chances = new Matrix(logOdds.rows(), logOdds.columns() + 1);
        for (int row = 0; row < logOdds.rows(); row++) {
            probabilities(logOdds, row, chances);
        }
        return chances;
    }

    /** The same for one row. */
    public static void probabilities(Matrix logOdds, int row, Matrix chances) {
        double top = 0;
        for (int c = 0; c < logOdds.columns(); c++) {
            top = Math.max(top, logOdds.get(row, c));
        }
        double total = 0;
        for (int c = 0; c < chances.columns(); c++) {
            double below = (c == 0 ? 0 : logOdds.get(row, c - 1)) - top;
            chances.set(row, c, below == 0 ? 1 : Math.exp(below));
            total += chances.get(row, c);
        }
        for (int c = 0; c < chances.columns(); c++) {
            chances.set(row, c, chances.get(row, c) / total);
        }
    }
}

package dev.mercer.internal.search.words;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.ridge.ConjugateGradients;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Splitter.Split;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.numeric.Workers;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Ridge regression on sparse rows, solved for the columns' weights, so that a step costs only the rows' entries. The
 * first {@code terms} columns have a penalty that is chosen by cross-validation, and any others a light one.
 */
@SuppressWarnings("ArrayRecordComponent")
record WordRidge(SparsePoints rows, int terms, Matrix targets, double[] weights) {
    /** For rows of length about 1. Each solve starts from the one before. */
    private static final double[] PENALTIES = {100, 30, 10, 3, 1, 0.3, 0.1};
    /** A penalty that leaves the terms no say. */
    private static final double PROHIBITIVE = 1e12;

    private static final double PENALTY_OF_OTHERS = 1;
    /** A solve ends with a step that gains under this share of the targets' squares. */
    private static final double TOLERANCE = 1e-6;

    private static final int MOST_STEPS = 200;
    /** The terms must lower the error by this many standard errors. */
    private static final double LEAST_EVIDENCE = 2;

    /** The terms' weights from all the rows, and from the kept rows of each fold. */
    record Tuned(Matrix whole, List<Matrix> ofFolds) {}

    /** One penalty's solution for each fold, and each row's squared error where it was held out. */
    private record Trial(double penalty, List<Matrix> solutions, double[] errors) {
        double error() {
            return Arrays.stream(errors).sum();
        }
    }

    /** Empty if the terms predict the held-out rows no better than chance would. */
    Optional<Tuned> tune(List<Split> folds, Workers workers) {
        Matrix zero = new Matrix(rows.columns(), targets.columns());
        Trial without = trial(PROHIBITIVE, folds, Collections.nCopies(folds.size(), zero), workers);
        Trial best = without;
        for (double penalty : PENALTIES) {
            Trial next = trial(penalty, folds, best.solutions, workers);
            if (!(next.error() < best.error())) {
                break;
            }
            best = next;
        }
        Matrix gains = Matrix.ofColumn(without.errors).minus(Matrix.ofColumn(best.errors));
        if (!(without.error() - best.error() > LEAST_EVIDENCE * Math.sqrt(gains.squaredNorm()))) {
            return Optional.empty();
        }
        Matrix whole = solve(Indices.range(0, rows.rows()), best.penalty, best.solutions.get(0));
        return Optional.of(new Tuned(
                Matrices.rows(whole, 0, terms),
                best.solutions.stream()
                        .map(each -> Matrices.rows(each, 0, terms))
                        .toList()));
    }

    private Trial trial(double penalty, List<Split> folds, List<Matrix> starts, Workers workers) {
        double[] errors = new double[rows.rows()];
        List<Matrix> solutions = workers.map(folds.size(), fold -> {
            Matrix solution = solve(folds.get(fold).kept(), penalty, starts.get(fold));
            for (int row : folds.get(fold).heldOut()) {
                for (int output = 0; output < targets.columns(); output++) {
                    errors[row] += weights[row] * Math.pow(dot(row, solution, output) - targets.get(row, output), 2);
                }
            }
            return solution;
        });
        return new Trial(penalty, solutions, errors);
    }

    /** Solves (XᵀWX + Λ)w = XᵀWy for the {@code kept} rows. */
    Matrix solve(int[] kept, double penalty, Matrix start) {
        double[] penalties = new double[rows.columns()];
        Arrays.setAll(penalties, column -> column < terms ? penalty : PENALTY_OF_OTHERS);
        double[] diagonal = penalties.clone();
        Matrix right = new Matrix(rows.columns(), targets.columns());
        double squares = 0;
        for (int row : kept) {
            for (int entry = rows.start(row); entry < rows.start(row + 1); entry++) {
                diagonal[rows.column(entry)] += weights[row] * rows.value(entry) * rows.value(entry);
            }
            for (int output = 0; output < targets.columns(); output++) {
                add(row, weights[row] * targets.get(row, output), right, output);
                squares += weights[row] * Math.pow(targets.get(row, output), 2);
            }
        }
        double[] inverse = Matrices.map(diagonal, entry -> 1 / entry);
        ConjugateGradients solver = new ConjugateGradients(
                start.copy(), right.minus(product(kept, penalties, start)), residual -> residual.scaledRows(inverse));
        for (int step = 0; step < MOST_STEPS; step++) {
            Workers.checkInterrupted();
            if (solver.step(direction -> product(kept, penalties, direction)) <= TOLERANCE * squares) {
                break;
            }
        }
        return solver.solution();
    }

    private Matrix product(int[] kept, double[] penalties, Matrix vectors) {
        Matrix product = vectors.scaledRows(penalties);
        for (int row : kept) {
            for (int output = 0; output < vectors.columns(); output++) {
                add(row, weights[row] * dot(row, vectors, output), product, output);
            }
        }
        return product;
    }

    private double dot(int row, Matrix vectors, int output) {
        double sum = 0;
        for (int entry = rows.start(row), end = rows.start(row + 1); entry < end; entry++) {
            sum += rows.value(entry) * vectors.get(rows.column(entry), output);
        }
        return sum;
    }

    private void add(int row, double factor, Matrix sums, int output) {
        double[] cells = sums.data();
        for (int entry = rows.start(row), end = rows.start(row + 1); entry < end; entry++) {
            cells[rows.column(entry) * sums.columns() + output] += factor * rows.value(entry);
        }
    }
}

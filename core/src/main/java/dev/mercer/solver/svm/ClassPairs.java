package dev.mercer.solver.svm;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.svm.Decomposition.Solution;
import dev.mercer.internal.svm.Dual;
import dev.mercer.internal.svm.SvmTraining;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import java.util.Arrays;
import java.util.Optional;

/** The two-class problems of one against one, in the order (0, 1), (0, 2), …, (1, 2), …. */
final class ClassPairs {
    private final int rows;
    private final int[][] members;
    private final int[] firsts;
    private final int[] seconds;

    ClassPairs(int[] labels, int classes) {
        rows = labels.length;
        for (int label : labels) {
            if (label < 0 || label >= classes) {
                throw new InputException("a class must be from 0 to " + (classes - 1) + ", got " + label);
            }
        }
        members = new int[classes][];
        Arrays.setAll(members, c -> Indices.where(rows, row -> labels[row] == c));
        firsts = new int[classes * (classes - 1) / 2];
        seconds = new int[firsts.length];
        for (int a = 0, pair = 0; a < classes; a++) {
            for (int b = a + 1; b < classes; b++, pair++) {
                firsts[pair] = a;
                seconds[pair] = b;
            }
        }
    }

    int count() {
        return firsts.length;
    }

    /** The rows in the largest problem. */
    int largest() {
        int largest = 0;
        for (int pair = 0; pair < count(); pair++) {
            largest = Math.max(largest, members[firsts[pair]].length + members[seconds[pair]].length);
        }
        return largest;
    }

    /** The first class's rows with target 1, then the second's with target −1. */
    Dual dual(int pair, double cost, double[] weights) {
        int[] first = members[firsts[pair]];
        int[] second = members[seconds[pair]];
        int[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        double[] targets = new double[both.length];
        double[] lower = new double[both.length];
        double[] upper = new double[both.length];
        for (int i = 0; i < both.length; i++) {
            targets[i] = i < first.length ? 1 : -1;
            (i < first.length ? upper : lower)[i] = targets[i] * cost * weights[both[i]];
        }
        return new Dual(both, targets, lower, upper, 0);
    }

    SupportVectorClassifier assemble(Kernel kernel, Points points, Solution[] solutions, SvmTraining training) {
        int others = members.length - 1;
        Matrix coefficients = new Matrix(rows, others);
        boolean[] supports = new boolean[rows];
        double[] intercepts = new double[count()];
        for (int pair = 0; pair < count(); pair++) {
            double[] beta = solutions[pair].beta();
            int[] first = members[firsts[pair]];
            scatter(beta, 0, first, coefficients, seconds[pair] - 1, supports);
            scatter(beta, first.length, members[seconds[pair]], coefficients, firsts[pair], supports);
            intercepts[pair] = solutions[pair].intercept();
        }
        int[] counts = new int[members.length];
        Arrays.setAll(counts, c -> Indices.filter(members[c], row -> supports[row]).length);
        int[] byClass = Arrays.stream(members).flatMapToInt(Arrays::stream).toArray();
        int[] support = Indices.filter(byClass, row -> supports[row]);
        Points vectors = points.select(support);
        return new SupportVectorClassifier(
                kernel, vectors, counts, coefficients.select(support), intercepts, Optional.of(training));
    }

    private static void scatter(
            double[] beta, int from, int[] rows, Matrix coefficients, int column, boolean[] supports) {
        for (int i = 0; i < rows.length; i++) {
            if (beta[from + i] != 0) {
                coefficients.set(rows[i], column, beta[from + i]);
                supports[rows[i]] = true;
            }
        }
    }
}

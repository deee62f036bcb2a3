package dev.mercer.internal.ridge;

import dev.mercer.numeric.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Preconditioned conjugate gradients on G·x = b, a step at a time. The columns advance together, each at its own rate. */
public final class ConjugateGradients {
    private final UnaryOperator<Matrix> preconditioner;
    private final Matrix solution;
    private Matrix residual;
    private final List<Step> earlier = new ArrayList<>();
    private int remembered;

    @SuppressWarnings("ArrayRecordComponent")
    private record Step(Matrix direction, Matrix product, double[] curvatures) {}

    /** Starts from {@code start}, which it updates in place, and whose residual b − G·start is given. */
    public ConjugateGradients(Matrix start, Matrix residual, UnaryOperator<Matrix> preconditioner) {
        this.preconditioner = preconditioner;
        this.solution = start;
        this.residual = residual.copy();
    }

    /**
     * Keeps each direction conjugate to the first {@code steps} as well as to the last. Rounding then neither delays the
     * solve nor grows, so that sums taken in another order end at the same solution.
     */
    public void remember(int steps) {
        remembered = steps;
    }

    public Matrix solution() {
        return solution;
    }

    public double residualNorm() {
        return Math.sqrt(residual.squaredNorm());
    }

    /** Replaces the residual, which drifts under rounding, by one computed afresh. */
    public void correct(Matrix trueResidual) {
        residual = trueResidual;
    }

    /** Takes one step, and returns how much xᵀGx − 2bᵀx fell, summed over the columns. */
    public double step(UnaryOperator<Matrix> operator) {
        Matrix direction = preconditioner.apply(residual);
        // Conjugating against the last product itself tolerates a rounded preconditioner and a corrected residual.
        for (int i = earlier.size() - 1; i >= 0; i--) {
            Step old = earlier.get(i);
            addColumns(direction, ratios(direction.columnDots(old.product), old.curvatures), -1, old.direction);
        }
        Matrix product = operator.apply(direction);
        double[] curvatures = direction.columnDots(product);
        if (earlier.size() > remembered) {
            earlier.remove(remembered);
        }
        earlier.add(new Step(direction, product, curvatures));
        double[] slopes = direction.columnDots(residual);
        double[] lengths = ratios(slopes, curvatures);
        addColumns(solution, lengths, 1, direction);
        addColumns(residual, lengths, -1, product);
        double fall = 0;
        for (int o = 0; o < lengths.length; o++) {
            fall += lengths[o] * slopes[o];
        }
        return fall;
    }

    private static double[] ratios(double[] tops, double[] bottoms) {
        double[] ratios = new double[tops.length];
        Arrays.setAll(ratios, o -> bottoms[o] > 0 ? tops[o] / bottoms[o] : 0);
        return ratios;
    }

    private static void addColumns(Matrix target, double[] factors, int sign, Matrix source) {
        double[] to = target.data();
        double[] from = source.data();
        for (int first = 0; first < to.length; first += factors.length) {
            for (int o = 0; o < factors.length; o++) {
                to[first + o] += sign * factors[o] * from[first + o];
            }
        }
    }
}

package dev.mercer.internal.loops;

import static dev.mercer.internal.loops.DoubleSimdLoops.LANES;
import static dev.mercer.internal.loops.DoubleSimdLoops.MASKS;
import static dev.mercer.internal.loops.DoubleSimdLoops.SPECIES;
import static dev.mercer.internal.loops.DoubleSimdLoops.load;
import static dev.mercer.internal.loops.DoubleSimdLoops.multiplyAdd;

import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.DoubleVector;

/** The distance loops on the Vector API; {@link Specialiser} makes a copy for each term. */
final class DoubleSimdDistances implements Distances<double[]> {
    private static final Term TERM = Specialiser.term(MethodHandles.lookup());
    private static final boolean SQUARE = TERM == Term.SQUARE;
    private static final boolean ABSOLUTE = TERM == Term.ABSOLUTE;
    private static final boolean MISMATCH = TERM == Term.MISMATCH;

    private static DoubleVector add(DoubleVector sum, DoubleVector a, DoubleVector b, DoubleVector weight) {
        if (SQUARE) {
            DoubleVector difference = a.sub(b);
            return multiplyAdd(difference, difference, sum);
        } else if (ABSOLUTE) {
            return sum.add(a.sub(b).abs());
        } else if (MISMATCH) {
            return MASKS
                    ? sum.add(weight).blend(sum, a.eq(b))
                    : multiplyAdd(a.sub(b).abs().min(1), weight, sum);
        }
        return multiplyAdd(a, b, sum);
    }

    private static DoubleVector addSlope(DoubleVector sum, DoubleVector a, DoubleVector b, DoubleVector factor) {
        if (SQUARE) {
            return multiplyAdd(a.sub(b), factor.add(factor), sum);
        } else if (ABSOLUTE && !MASKS) {
            return multiplyAdd(a.sub(b).mul(Double.MAX_VALUE).min(1).max(-1), factor, sum);
        } else if (ABSOLUTE) {
            return sum.add(factor.blend(factor.neg(), a.lt(b))).blend(sum, a.eq(b));
        } else if (MISMATCH) {
            return add(sum, a, b, factor);
        }
        return multiplyAdd(b, factor, sum);
    }

    private static DoubleVector initial(double[] tile, int index) {
        return MISMATCH ? load(tile, index) : DoubleVector.zero(SPECIES);
    }

    private static DoubleVector broadcast(double[] array, int index) {
        return DoubleVector.broadcast(SPECIES, array[index]);
    }

    @Override
    public void four(double[] rows, int[] chosen, Panel<double[]> panel, int from, int width, double[] tile) {
        int columns = panel.columns();
        double[] cells = panel.cells();
        double[] weights = panel.weights();
        int row0 = chosen[0] * columns;
        int row1 = chosen[1] * columns;
        int row2 = chosen[2] * columns;
        int row3 = chosen[3] * columns;
        for (int j = 0; j < width; j += 2 * LANES) {
            int strip = (from + j) * columns;
            DoubleVector left0 = initial(tile, j);
            DoubleVector right0 = initial(tile, j + LANES);
            DoubleVector left1 = initial(tile, width + j);
            DoubleVector right1 = initial(tile, width + j + LANES);
            DoubleVector left2 = initial(tile, 2 * width + j);
            DoubleVector right2 = initial(tile, 2 * width + j + LANES);
            DoubleVector left3 = initial(tile, 3 * width + j);
            DoubleVector right3 = initial(tile, 3 * width + j + LANES);
            for (int c = 0; c < columns; c++) {
                DoubleVector left = load(cells, strip + c * 2 * LANES);
                DoubleVector right = load(cells, strip + c * 2 * LANES + LANES);
                DoubleVector weight = MISMATCH ? broadcast(weights, c) : left;
                DoubleVector cell = broadcast(rows, row0 + c);
                left0 = add(left0, cell, left, weight);
                right0 = add(right0, cell, right, weight);
                cell = broadcast(rows, row1 + c);
                left1 = add(left1, cell, left, weight);
                right1 = add(right1, cell, right, weight);
                cell = broadcast(rows, row2 + c);
                left2 = add(left2, cell, left, weight);
                right2 = add(right2, cell, right, weight);
                cell = broadcast(rows, row3 + c);
                left3 = add(left3, cell, left, weight);
                right3 = add(right3, cell, right, weight);
            }
            left0.intoArray(tile, j);
            right0.intoArray(tile, j + LANES);
            left1.intoArray(tile, width + j);
            right1.intoArray(tile, width + j + LANES);
            left2.intoArray(tile, 2 * width + j);
            right2.intoArray(tile, 2 * width + j + LANES);
            left3.intoArray(tile, 3 * width + j);
            right3.intoArray(tile, 3 * width + j + LANES);
        }
    }

    @Override
    public void one(double[] rows, int row, Panel<double[]> panel, int from, int width, double[] tile) {
        int columns = panel.columns();
        double[] cells = panel.cells();
        double[] weights = panel.weights();
        for (int j = 0; j < width; j += 2 * LANES) {
            int strip = (from + j) * columns;
            DoubleVector leftSum = initial(tile, j);
            DoubleVector rightSum = initial(tile, j + LANES);
            for (int c = 0; c < columns; c++) {
                DoubleVector cell = broadcast(rows, row * columns + c);
                DoubleVector weight = MISMATCH ? broadcast(weights, c) : cell;
                leftSum = add(leftSum, cell, load(cells, strip + c * 2 * LANES), weight);
                rightSum = add(rightSum, cell, load(cells, strip + c * 2 * LANES + LANES), weight);
            }
            leftSum.intoArray(tile, j);
            rightSum.intoArray(tile, j + LANES);
        }
    }

    @Override
    public void slopes(double[] rows, int row, Panel<double[]> panel, int width, double[] factors, double[] sums) {
        int columns = panel.columns();
        double[] cells = panel.cells();
        for (int c = 0; c < columns; c++) {
            DoubleVector cell = broadcast(rows, row * columns + c);
            DoubleVector leftSum = DoubleVector.zero(SPECIES);
            DoubleVector rightSum = leftSum;
            for (int j = 0; j < width; j += 2 * LANES) {
                int first = j * columns + c * 2 * LANES;
                leftSum = addSlope(leftSum, cell, load(cells, first), load(factors, j));
                rightSum = addSlope(rightSum, cell, load(cells, first + LANES), load(factors, j + LANES));
            }
            leftSum.add(rightSum).intoArray(sums, c * LANES);
        }
    }
}

package dev.mercer.solver.linear;

import dev.mercer.internal.loops.Lapack;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.core.DD;

/** The design matrix A and targets Y of weighted rows. A is never stored: each pass computes its rows afresh. */
final class DesignMatrix {
    /** Rows are cut into at most this many slices, whatever the thread count, so that sums keep their order. */
    private static final int MAX_SLICES = 8;

    private final Basis basis;
    private final Points points;
    private final Matrix targets;
    private final double[] weights;
    private final Workers workers;
    private final int blockRows;
    private final int slices;

    /** Aᵀ(Y − AW) and each output's sum of squared residuals, both weighted. */
    @SuppressWarnings("ArrayRecordComponent")
    record Residuals(PreciseMatrix correlations, double[] squares) {}

    DesignMatrix(Basis basis, Points points, Matrix targets, double[] weights, Resources resources) {
        int rows = points.rows();
        if (rows < 1 || basis.size() < 1 || targets.rows() != rows || weights.length != rows) {
            throw new InputException("least squares needs a term to fit, and a target and a weight for each row; got "
                    + basis.size() + " terms, " + rows + " rows, " + targets.rows() + " targets and " + weights.length
                    + " weights");
        }
        Bases.requireSize(basis.size());
        long width = (long) basis.size() + targets.columns();
        long needed = LeastSquares.bytes(basis.size(), targets.columns());
        if (needed > resources.memoryBytes()) {
            throw InputException.of(
                    "least squares on %s terms needs %s MB of working memory and has %s MB; raise %s, or use a lower"
                            + " %s or fewer columns",
                    basis.size(), needed >> 20, resources.memoryBytes() >> 20, Setting.MEMORY, Setting.DEGREE);
        }
        this.basis = basis;
        this.points = points;
        this.targets = targets;
        this.weights = weights;
        this.blockRows = (int) Math.max(1024, width);
        this.slices = Math.max(1, Math.min(MAX_SLICES, rows / (4 * blockRows)));
        this.workers = needed * slices <= resources.memoryBytes() ? resources.workers() : Workers.inline();
    }

    Basis basis() {
        return basis;
    }

    int rows() {
        return points.rows();
    }

    int outputs() {
        return targets.columns();
    }

    double totalWeight() {
        return Arrays.stream(weights).sum();
    }

    /** A, with each row times the root of its weight. */
    Matrix matrix() {
        return Matrices.columns(block(0, rows()), 0, basis.size());
    }

    /** The triangle R of [A Y] = QR, which holds all that least squares needs of the rows. */
    Matrix triangle() {
        return workers.map(slices, this::triangleOfSlice).stream()
                .reduce((top, bottom) -> Lapack.triangle(Matrices.stack(top, bottom)))
                .orElseThrow();
    }

    private Matrix triangleOfSlice(int slice) {
        Matrix triangle = new Matrix(0, basis.size() + outputs());
        for (int from = start(slice), end = start(slice + 1); from < end; from += blockRows) {
            Workers.checkInterrupted();
            triangle = Lapack.triangle(Matrices.stack(triangle, block(from, Math.min(end, from + blockRows))));
        }
        return triangle;
    }

    private int start(int slice) {
        return (int) ((long) rows() * slice / slices);
    }

    private Matrix block(int from, int to) {
        int size = basis.size();
        Matrix block = new Matrix(to - from, size + outputs());
        for (int i = from; i < to; i++) {
            double[] values = basis.values(points.row(i));
            double root = Math.sqrt(weights[i]);
            for (int j = 0; j < block.columns(); j++) {
                double value = root * (j < size ? values[j] : targets.get(i, j - size));
                if (!(Math.abs(value) < 1e150)) {
                    throw InputException.of(
                            "row %s gives %s for %s, which least squares cannot square; rescale the columns or lower %s",
                            i + 1, value, j < size ? "term " + (j + 1) : "the target", Setting.DEGREE);
                }
                block.set(i - from, j, value);
            }
        }
        return block;
    }

    /** The residuals of coefficients W, computed in double-double arithmetic. */
    Residuals residuals(PreciseMatrix coefficients) {
        List<Residuals> parts = workers.map(slices, slice -> residuals(coefficients, start(slice), start(slice + 1)));
        Residuals total = parts.get(0);
        for (Residuals part : parts.subList(1, slices)) {
            total.correlations.add(part.correlations.rounded());
            total.correlations.add(part.correlations.remainders());
            Arrays.setAll(total.squares, k -> total.squares[k] + part.squares[k]);
        }
        return total;
    }

    private Residuals residuals(PreciseMatrix coefficients, int from, int to) {
        Residuals sums = new Residuals(new PreciseMatrix(new Matrix(basis.size(), outputs())), new double[outputs()]);
        double[] remainders = new double[basis.size()];
        for (int i = from; i < to; i++) {
            Workers.checkInterrupted();
            double[] values = basis.values(points.row(i), remainders);
            for (int k = 0; k < outputs(); k++) {
                DD residual =
                        evaluate(values, remainders, coefficients, k).negate().add(targets.get(i, k));
                sums.squares[k] += weights[i] * residual.hi() * residual.hi();
                DD weighted = residual.multiply(weights[i]);
                for (int j = 0; j < values.length; j++) {
                    if (values[j] != 0) {
                        sums.correlations.add(
                                j, k, DD.ofSum(values[j], remainders[j]).multiply(weighted));
                    }
                }
            }
        }
        return sums;
    }

    private static DD evaluate(double[] values, double[] remainders, PreciseMatrix coefficients, int output) {
        // Two doubles, not a DD, are carried round the loop, so that the compiler allocates nothing.
        double high = 0;
        double low = 0;
        for (int j = 0; j < values.length; j++) {
            if (values[j] != 0) {
                DD term = DD.ofSum(values[j], remainders[j]).multiply(coefficients.get(j, output));
                DD sum = DD.ofSum(high, term.hi());
                high = sum.hi();
                low += sum.lo() + term.lo();
            }
        }
        return DD.ofSum(high, low);
    }
}

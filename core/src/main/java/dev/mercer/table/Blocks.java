package dev.mercer.table;

import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.table.Encoded.Surprise;
import java.util.Arrays;
import java.util.List;

/** Fits and applies the encoding of a sparse block, in time and memory that follow its entries. */
final class Blocks {
    /** Up to this width, or from this share of filled cells, dense rows are faster and cost little. */
    private static final int NARROW = 32;

    private static final double WELL_FILLED = 0.2;

    private Blocks() {}

    static Encoding.Block fit(SparseColumn column, boolean standardise) {
        SparsePoints points = column.points();
        int width = Math.max(points.columns(), 1);
        int entries = points.start(points.rows());
        boolean dense = width <= NARROW || entries >= WELL_FILLED * points.rows() * width;
        Matrix scaling = standardise ? scaling(points, width, dense) : new Matrix(0, 2);
        Encoding.Block block = new Encoding.Block(0, column.firstIndex(), width, dense, scaling, 0, false);
        double largest = 0;
        for (int entry = 0; entry < entries; entry++) {
            largest = Math.max(largest, Math.abs(block.encode(points.column(entry), points.value(entry))));
        }
        return new Encoding.Block(0, column.firstIndex(), width, dense, scaling, largest, false);
    }

    /** Centring would fill a sparse block, and changes no distance, so only a dense one is centred. */
    private static Matrix scaling(SparsePoints points, int width, boolean centred) {
        int rows = points.rows();
        double[] means = new double[width];
        double[] squares = new double[width];
        int[] stored = new int[width];
        for (int entry = 0; entry < points.start(rows); entry++) {
            means[points.column(entry)] += points.value(entry) / rows;
            stored[points.column(entry)]++;
        }
        for (int entry = 0; entry < points.start(rows); entry++) {
            double gap = points.value(entry) - means[points.column(entry)];
            squares[points.column(entry)] += gap * gap;
        }
        Matrix scaling = new Matrix(width, 2);
        for (int j = 0; j < width; j++) {
            double deviation = Math.sqrt((squares[j] + (rows - stored[j]) * means[j] * means[j]) / rows);
            boolean varies = deviation > rows * Math.ulp(means[j]) && Double.isFinite(deviation);
            scaling.set(j, 0, centred ? means[j] : 0);
            scaling.set(j, 1, varies ? deviation : 1);
        }
        return scaling;
    }

    static Encoded encode(Encoding.Block block, SparseColumn column) {
        SparsePoints points = column.points();
        int rows = points.rows();
        int[] starts = new int[rows + 1];
        int[] indices = new int[points.start(rows)];
        int own = block.overflow() ? block.width() - 1 : block.width();
        double[] values = new double[indices.length];
        double[] outside = new double[rows];
        int kept = 0;
        int rowsWithUnknown = 0;
        int unknownIndex = 0;
        for (int row = 0; row < rows; row++) {
            boolean hasUnknown = false;
            double rest = 0;
            for (int entry = points.start(row); entry < points.start(row + 1); entry++) {
                int j = points.column(entry) + column.firstIndex() - block.firstIndex();
                if (j >= 0 && j < own) {
                    indices[kept] = j;
                    values[kept] = block.encode(j, points.value(entry));
                    double beyond = Math.abs(values[kept++]) - block.largest();
                    outside[row] = beyond > 0 ? Math.max(outside[row], beyond / block.largest()) : outside[row];
                } else if (block.overflow()) {
                    rest = Math.hypot(rest, points.value(entry));
                } else {
                    hasUnknown = true;
                    unknownIndex = j + block.firstIndex();
                }
            }
            if (rest > 0) {
                indices[kept] = own;
                values[kept++] = rest;
            }
            rowsWithUnknown += hasUnknown ? 1 : 0;
            starts[row + 1] = kept;
        }
        SparsePoints encoded = kept == values.length
                ? new SparsePoints(block.width(), starts, indices, values)
                : new SparsePoints(block.width(), starts, Arrays.copyOf(indices, kept), Arrays.copyOf(values, kept));
        Surprise unknown =
                new Surprise(column.name(), Surprise.Kind.SPARSE_FEATURE, rowsWithUnknown, "feature " + unknownIndex);
        return new Encoded(
                block.dense() ? dense(block, encoded) : encoded,
                outside,
                new Encoded.Surprises(rowsWithUnknown == 0 ? List.of() : List.of(unknown)));
    }

    private static Points dense(Encoding.Block block, SparsePoints encoded) {
        double[] zeros = new double[block.width()];
        for (int j = 0; j < zeros.length; j++) {
            zeros[j] = block.encode(j, 0);
        }
        Matrix cells = new Matrix(encoded.rows(), zeros.length);
        for (int row = 0; row < encoded.rows(); row++) {
            System.arraycopy(zeros, 0, cells.data(), row * zeros.length, zeros.length);
            for (int entry = encoded.start(row); entry < encoded.start(row + 1); entry++) {
                cells.set(row, encoded.column(entry), encoded.value(entry));
            }
        }
        return Points.of(cells);
    }
}

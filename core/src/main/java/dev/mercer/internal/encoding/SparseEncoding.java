package dev.mercer.internal.encoding;

import dev.mercer.internal.columns.Fence;
import dev.mercer.internal.encoding.Encoded.Surprise;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.table.Column;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Fits and applies the encoding of a sparse block, in time and memory that follow its entries. */
final class SparseEncoding {
    /** Up to this width, or from this share of filled cells, dense rows are faster and cost little. */
    private static final int NARROW = 32;

    private static final double WELL_FILLED = 0.2;

    /** Past this width, a block that leaves most features unused keeps columns only for the others. */
    private static final int WIDE = 1 << 16;

    /** The features of a sparse block are judged together though their scales differ, so a jump must be longer. */
    private static final double POOLED_JUMP = 1000;

    private SparseEncoding() {}

    static Encoding.Block fit(Table table, Column.Sparse column, boolean standardise) {
        Optional<Encoding.Used> used = used(column.points());
        int width = used.map(some -> some.places().length)
                .orElse(Math.max(column.points().columns(), 1));
        Matrix none = new Matrix(0, 2);
        Encoding.Block block =
                new Encoding.Block(0, column.firstIndex(), width, false, none, 0, false, used, Optional.empty());
        SparsePoints points = used.isEmpty()
                ? column.points()
                : (SparsePoints) encode(block, table, column).points();
        int entries = points.start(points.rows());
        boolean dense = width <= NARROW || entries >= WELL_FILLED * points.rows() * width;
        Optional<Matrix> fences = fences(points, dense);
        if (fences.isPresent()) {
            block = new Encoding.Block(0, column.firstIndex(), width, false, none, 0, false, used, fences);
            points = (SparsePoints) encode(block, table, column).points();
        }
        Matrix scaling = standardise ? scaling(points, width, dense) : none;
        block = new Encoding.Block(0, column.firstIndex(), width, dense, scaling, 0, false, used, fences);
        double largest = 0;
        for (int entry = 0; entry < entries; entry++) {
            largest = Math.max(largest, Math.abs(block.encode(points.column(entry), points.value(entry))));
        }
        return new Encoding.Block(0, column.firstIndex(), width, dense, scaling, largest, false, used, fences);
    }

    private static Optional<Encoding.Used> used(SparsePoints points) {
        if (points.columns() <= WIDE) {
            return Optional.empty();
        }
        BitSet present = new BitSet();
        // A block with no entries still needs a column.
        present.set(0, points.start(points.rows()) == 0);
        for (int entry = 0; entry < points.start(points.rows()); entry++) {
            present.set(points.column(entry));
        }
        return present.cardinality() > points.columns() / 2
                ? Optional.empty()
                : Optional.of(
                        new Encoding.Used(points.columns(), present.stream().toArray()));
    }

    /** Empty unless some entry is wild. An absent cell never is, so zero stands inside every fence. */
    private static Optional<Matrix> fences(SparsePoints points, boolean dense) {
        SparsePoints features = dense ? points.transposed() : points;
        Matrix fences = new Matrix(dense ? features.rows() : 1, 3);
        boolean wild = false;
        for (int j = 0; j < fences.rows(); j++) {
            int from = features.start(j);
            int count = features.start(dense ? j + 1 : features.rows()) - from;
            double[] values = new double[count + (dense && count == points.rows() ? 0 : 1)];
            Arrays.setAll(values, i -> i < count ? features.value(from + i) : 0);
            Optional<Bulk> bulk = Bulk.of(values, dense ? EncoderFit.WILD_JUMP : POOLED_JUMP);
            Fence own = bulk.map(found -> found.fence(EncoderFit.BELIEVED_REACH * found.reach()))
                    .orElse(new Fence(-Double.MAX_VALUE, Double.MAX_VALUE));
            Fence fence = new Fence(Math.min(own.low(), 0), Math.max(own.high(), 0));
            wild |= Arrays.stream(values).anyMatch(fence::excludes);
            fences.set(j, 0, fence.low());
            fences.set(j, 1, fence.high());
            boolean mostlyFilled = dense && count > points.rows() / 2;
            fences.set(j, 2, mostlyFilled ? bulk.map(Bulk::middle).orElse(0.0) : 0);
        }
        return wild ? Optional.of(fences) : Optional.empty();
    }

    static List<Surprise> wildCells(Encoding.Block block, Table table, Column.Sparse column) {
        SparsePoints points = column.points();
        WildCells cells = new WildCells(table, column.name());
        for (int row = 0; block.fences().isPresent() && row < points.rows(); row++) {
            for (int entry = points.start(row); entry < points.start(row + 1); entry++) {
                int feature = points.column(entry) + column.firstIndex();
                int j = block.column(feature);
                if (j >= 0 && block.believed(j, points.value(entry)) != points.value(entry)) {
                    cells.add(row, feature + ":" + NumberColumn.format(points.value(entry)));
                }
            }
        }
        return cells.surprises();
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

    static Encoded encode(Encoding.Block block, Table table, Column.Sparse column) {
        SparsePoints points = column.points();
        int rows = points.rows();
        int[] starts = new int[rows + 1];
        int[] indices = new int[points.start(rows)];
        double[] values = new double[indices.length];
        double[] outside = new double[rows];
        int kept = 0;
        int rowsWithUnknown = 0;
        int unknownIndex = 0;
        for (int row = 0; row < rows; row++) {
            boolean hasUnknown = false;
            double rest = 0;
            for (int entry = points.start(row); entry < points.start(row + 1); entry++) {
                int feature = points.column(entry) + column.firstIndex();
                int j = block.column(feature);
                if (j >= 0) {
                    indices[kept] = j;
                    values[kept] = block.encode(j, points.value(entry));
                    double beyond = Math.abs(values[kept++]) - block.largest();
                    outside[row] = beyond > 0 ? Math.max(outside[row], beyond / block.largest()) : outside[row];
                } else if (block.overflow()) {
                    rest = Math.hypot(rest, points.value(entry));
                } else {
                    hasUnknown = true;
                    unknownIndex = feature;
                }
            }
            if (rest > 0) {
                indices[kept] = block.width() - 1;
                values[kept++] = rest;
            }
            rowsWithUnknown += hasUnknown ? 1 : 0;
            starts[row + 1] = kept;
        }
        SparsePoints encoded = kept == values.length
                ? new SparsePoints(block.width(), starts, indices, values)
                : new SparsePoints(block.width(), starts, Arrays.copyOf(indices, kept), Arrays.copyOf(values, kept));
        List<Surprise> surprises = new ArrayList<>(wildCells(block, table, column));
        if (rowsWithUnknown > 0) {
            surprises.add(new Surprise(
                    column.name(), Surprise.Kind.SPARSE_FEATURE, rowsWithUnknown, "feature " + unknownIndex));
        }
        return new Encoded(block.dense() ? dense(block, encoded) : encoded, outside, new Encoded.Surprises(surprises));
    }

    private static Points dense(Encoding.Block block, SparsePoints encoded) {
        double[] zeros = new double[block.width()];
        Arrays.setAll(zeros, j -> block.encode(j, 0));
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

package dev.mercer.internal.dependence;

import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.SplitMix;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.table.Column;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.TextColumn;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** 64-bit hashes of cells, which are the same in every process. Saved models hold some: they cannot change. */
public final class CellHashes {

    /** The last bits of a number do not survive every program that rewrites a file. */
    private static final int IGNORED_BITS = 16;

    /** A column names its rows if this share of its cells differ, which leaves room for a few entered twice. */
    private static final double DISTINCT_SHARE = 0.95;

    private CellHashes() {}

    /** A number's bits, but for the last few. */
    public static long rounded(double value) {
        return (Double.doubleToRawLongBits(value + 0.0) + (1L << (IGNORED_BITS - 1))) >>> IGNORED_BITS;
    }

    /** A number's share of its row's hash, which is the sum of these. Zeros add nothing, so sparse rows stay cheap. */
    public static long ofNumber(int column, double value) {
        return value == 0 ? 0 : SplitMix.mix(rounded(value) + (column + 1L) * SplitMix.GOLDEN_GAMMA);
    }

    public static long ofRow(SparsePoints points, int row) {
        long hash = 0;
        for (int entry = points.start(row); entry < points.start(row + 1); entry++) {
            hash += ofNumber(points.column(entry), points.value(entry));
        }
        return hash;
    }

    /** A key for each cell, equal where the cells are. */
    static long[] of(Column column) {
        if (column instanceof TextColumn text) {
            return of(text, SplitMix::ofText);
        }
        long[] keys = new long[column.rows()];
        Arrays.setAll(keys, keys(column));
        return keys;
    }

    private static IntToLongFunction keys(Column column) {
        if (column instanceof Column.Continuous numbers) {
            return row -> numbers.missing(row) ? -1 : rounded(numbers.get(row));
        } else if (column instanceof Column.Sparse block) {
            return row -> ofRow(block.points(), row);
        }
        long[] keys = of(column);
        return row -> keys[row];
    }

    /** Each cell's hash, worked out once for each label; 0 for a missing cell. */
    static long[] of(TextColumn text, ToLongFunction<String> hash) {
        long[] labels = new long[text.labels().size()];
        long[] keys = new long[text.rows()];
        for (int row = 0; row < keys.length; row++) {
            if (!text.missing(row)) {
                int code = text.code(row);
                labels[code] = labels[code] == 0 ? hash.applyAsLong(text.text(row)) : labels[code];
                keys[row] = labels[code];
            }
        }
        return keys;
    }

    /** A key for each row, equal where all the columns are. */
    static long[] of(List<Column> columns, int rows) {
        long[] keys = new long[rows];
        for (Column column : columns) {
            IntToLongFunction cells = keys(column);
            for (int row = 0; row < rows; row++) {
                keys[row] = SplitMix.mix(keys[row] + SplitMix.GOLDEN_GAMMA + cells.applyAsLong(row));
            }
        }
        return keys;
    }

    /** The rows, parted by their cells. */
    static Partition partition(Column column) {
        return Partition.of(of(column));
    }

    /** Nearly the number of different cells, and never more, at a small part of the cost of parting them. */
    static int leastDistinct(Column column) {
        IntToLongFunction keys = keys(column);
        int places = (int) Math.min(8L * column.rows(), Integer.MAX_VALUE);
        BitSet taken = new BitSet(places);
        for (int row = 0; row < column.rows(); row++) {
            taken.set(SplitMix.place(SplitMix.mix(keys.applyAsLong(row)), places));
        }
        return taken.cardinality();
    }

    static boolean areDistinct(Column column) {
        return repeatAtMost(of(column), column.rows() - (int) Math.ceil(DISTINCT_SHARE * column.rows()));
    }

    /** Whether no more than {@code most} keys equal an earlier one. Where many do, the first few show it. */
    static boolean repeatAtMost(long[] keys, int most) {
        int few = (int) Math.min(2L * most + 1, keys.length);
        return few - Partition.of(Arrays.copyOf(keys, few)).count() <= most
                && keys.length - Partition.of(keys).count() <= most;
    }

    static boolean vary(Column column) {
        IntToLongFunction keys = keys(column);
        return IntStream.range(1, column.rows()).anyMatch(row -> keys.applyAsLong(row) != keys.applyAsLong(0));
    }

    /** Whether the column's cells could be names: text, or whole numbers. */
    static boolean mayName(Column column) {
        return column instanceof TextColumn || areWhole(column);
    }

    /** Whether the column holds numbers with no fractions. */
    static boolean areWhole(Column column) {
        if (!(column instanceof NumberColumn numbers)) {
            return false;
        }
        for (int row = 0; row < numbers.rows(); row++) {
            if (!numbers.missing(row) && numbers.get(row) != Math.rint(numbers.get(row))) {
                return false;
            }
        }
        return true;
    }
}

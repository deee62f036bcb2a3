package dev.mercer.model;

import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.table.Column;
import dev.mercer.table.Encoder;
import dev.mercer.table.Names;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;

/**
 * 64-bit hashes by which a row, or a group, is known again. A row is hashed as the model sees it, with its target, so
 * spelling, column order and unused columns have no say. Saved models hold these hashes: the functions cannot change.
 */
final class RowHashes {
    static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;

    /** The last bits of a number do not survive every program that rewrites a file. */
    private static final int IGNORED_BITS = 16;

    private RowHashes() {}

    static long[] of(Table rows, Encoder encoder, Target target) {
        return of(
                encoder.encode(rows),
                target,
                target.values(rows),
                rows.column(target.field().name()));
    }

    /** {@code values} are the target's numbers or codes, and {@code column} the cells that they came from. */
    static long[] of(Points points, Target target, double[] values, Column column) {
        long[] hashes = new long[points.rows()];
        long[] labels = new long[target.outputs()];
        for (int code = 0; code < labels.length && target.classes().isPresent(); code++) {
            labels[code] = ofText(target.classes().get().get(code));
        }
        for (int row = 0; row < hashes.length; row++) {
            long answer = target.classes().isEmpty()
                    ? rounded(values[row])
                    : values[row] < 0 ? ofText(column.text(row)) : labels[(int) values[row]];
            hashes[row] = mix(ofFeatures(points, row) + answer);
        }
        return hashes;
    }

    /** Each row's hash of the name of its group. */
    static long[] ofGroups(TextColumn names) {
        long[] known = new long[names.labels().size()];
        long[] hashes = new long[names.rows()];
        for (int row = 0; row < hashes.length; row++) {
            int code = names.code(row);
            known[code] = known[code] == 0 ? ofText(names.text(row)) : known[code];
            hashes[row] = known[code];
        }
        return hashes;
    }

    /** One number for a set of rows, whatever their order. */
    static long fingerprint(long[] hashes) {
        long sum = 0;
        for (long hash : hashes) {
            sum += hash;
        }
        return sum;
    }

    private static long ofFeatures(Points points, int row) {
        long hash = 0;
        if (points instanceof DensePoints dense) {
            double[] cells = dense.values().data();
            for (int column = 0, columns = dense.columns(); column < columns; column++) {
                hash += ofCell(column, cells[row * columns + column]);
            }
        } else if (points instanceof SparsePoints sparse) {
            for (int entry = sparse.start(row); entry < sparse.start(row + 1); entry++) {
                hash += ofCell(sparse.column(entry), sparse.value(entry));
            }
        }
        return hash;
    }

    private static long ofCell(int column, double value) {
        return value == 0 ? 0 : mix(rounded(value) + (column + 1L) * GOLDEN_GAMMA);
    }

    private static long rounded(double value) {
        return (Double.doubleToRawLongBits(value + 0.0) + (1L << (IGNORED_BITS - 1))) >>> IGNORED_BITS;
    }

    private static long ofText(String text) {
        String key = Names.key(text);
        long hash = GOLDEN_GAMMA;
        for (int i = 0; i < key.length(); i++) {
            hash = mix(hash + key.charAt(i));
        }
        return hash;
    }

    /** The finaliser of SplitMix64. */
    static long mix(long value) {
        long z = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }
}

package dev.mercer.internal.dependence;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.SplitMix;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.table.Column;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * 64-bit hashes by which a row, or a group, is known again. A row is hashed as the model sees it, with its target, so
 * spelling, column order and unused columns have no say. Saved models hold these hashes: the functions cannot change.
 */
public final class RowHashes {
    /** Longer text is no number, and an exponent of more digits would spell a huge one. */
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,40}(\\.\\d{0,40})?(e[-+]?\\d{1,2})?");

    private RowHashes() {}

    public static long[] of(Table rows, TableEncoder encoder, Response target) {
        Points points = encoder.encode(rows);
        return of(
                points, target, target.values(rows), rows.column(target.field().name()));
    }

    /** {@code values} are the target's numbers or codes, and {@code column} the cells that they came from. */
    public static long[] of(Points points, Response target, double[] values, Column column) {
        long[] hashes = ofFeatures(points);
        IntToLongFunction answer = target.match(numbers -> row -> CellHashes.rounded(values[row]), classes -> {
            long[] labels = classes.labels().list().stream()
                    .mapToLong(RowHashes::ofText)
                    .toArray();
            return row -> values[row] < 0 ? ofText(column.text(row)) : labels[(int) values[row]];
        });
        for (int row = 0; row < hashes.length; row++) {
            hashes[row] = SplitMix.mix(hashes[row] + answer.applyAsLong(row));
        }
        return hashes;
    }

    /** Each row's hash of the name of its group. A number is one name, however it is spelled. */
    public static long[] ofGroups(Column names) {
        return ofNames(names, RowHashes::plain);
    }

    /** The rows, parted by the name of their group. */
    public static Partition groups(Column names) {
        return Partition.of(ofGroups(names));
    }

    /** {@link #ofGroups}, and then the other hashes that format 1 may hold for the same groups. */
    public static List<long[]> ofSpellings(Column names) {
        return List.of(ofGroups(names), ofNames(names, name -> name), ofNames(names, name -> plain(name) + ".0"));
    }

    private static String plain(String name) {
        String key = Names.key(name).replace(',', '.');
        return NUMBER.matcher(key).matches()
                ? new BigDecimal(key).stripTrailingZeros().toPlainString()
                : name;
    }

    private static long[] ofNames(Column column, UnaryOperator<String> spelling) {
        return CellHashes.of(TextColumn.from(column), name -> ofText(spelling.apply(name)));
    }

    /** One number for a set of rows, whatever their order. */
    public static long fingerprint(long[] hashes) {
        return Arrays.stream(hashes).sum();
    }

    /** Each row's hash without its target. */
    public static long[] ofFeatures(Points points) {
        long[] hashes = new long[points.rows()];
        for (int row = 0; row < hashes.length; row++) {
            if (points instanceof DensePoints dense) {
                double[] cells = dense.values().data();
                for (int column = 0, columns = dense.columns(); column < columns; column++) {
                    hashes[row] += CellHashes.ofNumber(column, cells[row * columns + column]);
                }
            } else if (points instanceof SparsePoints sparse) {
                hashes[row] = CellHashes.ofRow(sparse, row);
            }
        }
        return hashes;
    }

    private static long ofText(String text) {
        return SplitMix.ofText(Names.key(text));
    }
}

package dev.mercer.internal.dependence;

import dev.mercer.internal.sampling.Indices;

/**
 * What is known of further rows, of which a table is a uniform sample.
 *
 * @param factor how many times as many rows there are in all
 * @param copies for each row of the table, its exact copies among the further rows; empty if there are none
 */
@SuppressWarnings("ArrayRecordComponent")
public record Beyond(double factor, int[] copies) {
    public static final Beyond NOTHING = new Beyond(1, new int[0]);

    int copiesOf(int row) {
        return copies.length == 0 ? 0 : copies[row];
    }

    public Beyond select(int[] rows) {
        return copies.length == 0 ? this : new Beyond(factor, Indices.select(copies, rows));
    }
}

package dev.mercer.table;

import dev.mercer.numeric.SparsePoints;

/**
 * A block of numbered features, most of them zero.
 *
 * @param firstIndex the number that the file gives to the first of {@code points}' columns: 0 or 1
 */
public record SparseColumn(String name, SparsePoints points, int firstIndex) implements Column {
    /** The name of the block in a table read from a LIBSVM file. */
    public static final String FEATURES = "features";

    /** The name of the target in a table read from a LIBSVM file. */
    public static final String LABEL = "label";

    /** The name of the spare column that a LIBSVM file's {@code qid:} gives, which is the table's group by default. */
    public static final String QUERY = "qid";

    @Override
    public Field field() {
        return new Field(name, ColumnType.SPARSE);
    }

    @Override
    public int rows() {
        return points.rows();
    }

    @Override
    public boolean missing(int row) {
        return false;
    }

    @Override
    public String text(int row) {
        StringBuilder text = new StringBuilder();
        for (int entry = points.start(row); entry < points.start(row + 1); entry++) {
            text.append(text.isEmpty() ? "" : " ").append(points.column(entry) + firstIndex);
            text.append(':').append(NumberColumn.format(points.value(entry)));
        }
        return text.toString();
    }

    @Override
    public SparseColumn select(int[] rows) {
        return new SparseColumn(name, points.select(rows), firstIndex);
    }
}

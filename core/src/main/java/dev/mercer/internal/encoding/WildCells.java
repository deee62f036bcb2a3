package dev.mercer.internal.encoding;

import dev.mercer.internal.encoding.Encoded.Surprise;
import dev.mercer.table.Column;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoublePredicate;

/** Counts the cells of one column that are wild, and names the first few. */
public final class WildCells {
    private static final int MOST_NAMED = 5;

    private final Table table;
    private final String column;
    private final List<String> named = new ArrayList<>();
    private int rows;
    private int lastRow = -1;

    WildCells(Table table, String column) {
        this.table = table;
        this.column = column;
    }

    public static WildCells of(Table table, Column.Continuous values, DoublePredicate wild) {
        WildCells cells = new WildCells(table, values.field().name());
        for (int row = 0; row < values.rows(); row++) {
            if (wild.test(values.get(row))) {
                cells.add(row, ((Column) values).text(row));
            }
        }
        return cells;
    }

    /** Cells come in the order of their rows. */
    void add(int row, String cell) {
        if (row != lastRow && rows++ < MOST_NAMED) {
            named.add(cell + " in row " + table.rowNumber(row));
        }
        lastRow = row;
    }

    /** The number of rows that have one. */
    public int rows() {
        return rows;
    }

    /** Such as {@code -9999 in row 7, 1234 in row 12 of data.csv}. */
    public String listed() {
        return String.join(", ", named) + " of " + table.source()
                + (rows > MOST_NAMED ? ", and " + (rows - MOST_NAMED) + " more" : "");
    }

    List<Surprise> surprises() {
        return rows == 0 ? List.of() : List.of(new Surprise(column, Surprise.Kind.WILD_VALUE, rows, listed()));
    }
}

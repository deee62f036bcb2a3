package dev.mercer.internal.dependence;

import dev.mercer.internal.sampling.Partition;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The columns in which rows of one record agree: the features, less any that give each copy its own name or stamp. */
public record RecordKey(List<String> columns, String target) {
    /** Stamps hide copies if rows that agree in the other features agree this often in the target too. */
    private static final double AGREEMENT = 0.9;

    /** A column tells records apart if it has a value for at least one row in this many. */
    private static final int FINE_ROWS = 50;

    /** Rows agree in one such column by chance, and hardly in two. */
    private static final int LEAST_FINE_COLUMNS = 2;

    public RecordKey {
        columns = List.copyOf(columns);
    }

    public static RecordKey of(Observations rows) {
        List<String> features = new ArrayList<>();
        List<String> unstamped = new ArrayList<>();
        for (Column column : rows.featureColumns()) {
            boolean text = column.type() == ColumnType.TEXT;
            boolean stamp = (text || column.type() == ColumnType.DATE || CellHashes.areWhole(column))
                    && CellHashes.areDistinct(column);
            if (!stamp) {
                unstamped.add(column.name());
            }
            if (!(stamp && text)) {
                features.add(column.name());
            }
        }
        RecordKey narrow = new RecordKey(unstamped, rows.target());
        boolean fewStamps = unstamped.size() < features.size() && 2 * unstamped.size() >= features.size();
        return fewStamps && narrow.showsCopies(rows.table()) ? narrow : new RecordKey(features, rows.target());
    }

    private boolean showsCopies(Table rows) {
        int repeats = rows.rows() - Partition.of(ofFeatures(rows)).count();
        int copies = rows.rows() - Partition.of(ofRows(rows)).count();
        if (copies == 0 || copies < AGREEMENT * repeats) {
            return false;
        }
        int fine = Math.max(rows.rows() / FINE_ROWS, Scenario.LEAST_UNITS);
        Stream<Partition> values = withTarget(rows).stream().map(CellHashes::partition);
        return values.filter(parts -> parts.count() >= fine).count() >= LEAST_FINE_COLUMNS;
    }

    /** A key for each row, equal within a record. */
    public long[] ofFeatures(Table rows) {
        return CellHashes.of(in(rows), rows.rows());
    }

    /** A key for each row, equal for exact copies, which have the same target too. */
    public long[] ofRows(Table rows) {
        return CellHashes.of(withTarget(rows), rows.rows());
    }

    List<Column> in(Table rows) {
        return columns.stream().map(rows::column).toList();
    }

    List<Column> withTarget(Table rows) {
        List<Column> found = new ArrayList<>(in(rows));
        found.add(rows.column(target));
        return found;
    }
}

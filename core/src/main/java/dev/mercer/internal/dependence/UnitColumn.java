package dev.mercer.internal.dependence;

import dev.mercer.table.Column;
import dev.mercer.table.TextColumn;
import java.util.Optional;

/** Finds a column that may say which patient, customer or device each row is about, though no one said so. */
public final class UnitColumn {
    /** With fewer values, a column lists kinds of thing, and new rows will be of those kinds. */
    private static final int LEAST_NAMED = 10;

    private static final int LEAST_UNNAMED = 20;
    private static final int LARGEST_UNNAMED = 50;

    /** Where fewer rows than this share their value, most are about new units already. */
    private static final double LEAST_REPEATED = 0.25;

    /** Units have about equally many rows, which natural categories do not: this bounds variance ÷ mean. */
    private static final double MOST_DISPERSION = 2;

    private UnitColumn() {}

    /** The likeliest such column: one that is named so, and then the one with the most values. */
    public static Optional<Column> find(Observations rows) {
        Optional<Column> best = Optional.empty();
        long bestScore = 0;
        for (Column column : rows.otherColumns()) {
            boolean named = ColumnNames.namesUnit(column.name());
            if (column instanceof TextColumn || (named && Cells.areWhole(column))) {
                Partition units = Partition.of(Cells.of(column));
                long score = units.count() + (named ? (long) rows.rows() : 0);
                boolean likely = units.repeatedRows() >= LEAST_REPEATED * rows.rows()
                        && (named ? units.count() >= LEAST_NAMED : areManyAndEven(units));
                if (likely && score > bestScore) {
                    best = Optional.of(column);
                    bestScore = score;
                }
            }
        }
        return best;
    }

    private static boolean areManyAndEven(Partition units) {
        double size = (double) units.rows() / units.count();
        double dispersion = units.collisionRate() * units.rows() - size;
        return units.count() >= LEAST_UNNAMED && size >= 2 && size <= LARGEST_UNNAMED && dispersion <= MOST_DISPERSION;
    }
}

package dev.mercer.internal.io.types;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.io.cells.DateSpelling;
import dev.mercer.internal.io.cells.NumberSpelling;
import dev.mercer.internal.io.cells.Spelling;
import dev.mercer.internal.io.rows.Row;
import dev.mercer.internal.io.source.Request;
import dev.mercer.table.ColumnType;
import java.util.Locale;
import java.util.Set;

/** The sentences about cells that cannot be read as they stand. */
final class Complaints {
    private Complaints() {}

    static String unreadable(String cell, Spelling spelling, ColumnPlan plan, Request request) {
        String quoted = Names.quoted(cell);
        String remedies = request.schema() != null
                ? ", which this column held in training. Correct the cell, or count it as empty with --missing "
                        + quoted
                : ", unlike the rest of its column. Correct the cell, count it as empty with --missing " + quoted
                        + (plan.isTarget() ? ", or " : ", leave the column out with --drop or --features, or ")
                        + "read the column as text with --categorical " + Names.quoted(plan.name());
        if (spelling instanceof DateSpelling dates) {
            if (dates.hasOtherZone(cell)) {
                return quoted + " is unlike the " + ColumnType.DATE.describe(dates.written())
                        + " before it. Give every time an offset, or none";
            }
            return quoted
                    + (readsInSomeNotation(cell, new DateSpelling(false))
                            ? " has its day and month in another order than the rest of its column, or than --date-order says."
                                    + " Write the dates as 2020-12-31"
                            : " is not a date" + remedies);
        } else if (readsInSomeNotation(cell, new NumberSpelling())) {
            return quoted + " has another decimal mark or unit than the rest of its column, or than --decimal says."
                    + " Write the column's numbers in one way";
        }
        String lower = cell.toLowerCase(Locale.ROOT);
        String what = Census.isCensored(cell)
                ? " is a bound and not a number"
                : lower.endsWith("inf") || lower.endsWith("infinity") ? " is not a finite number" : " is not a number";
        return quoted + what + remedies;
    }

    private static boolean readsInSomeNotation(String cell, Spelling spelling) {
        for (Notation notation : spelling.notations()) {
            if (!Double.isNaN(spelling.read(cell, notation))) {
                return true;
            }
        }
        return false;
    }

    static String ambiguous(Survey survey, ColumnType type) {
        int code = survey.ambiguous();
        StringBuilder readings = new StringBuilder();
        for (Notation notation : survey.best()) {
            readings.append(readings.isEmpty() ? "" : " or ");
            readings.append(Row.format(type, survey.values(notation)[code]));
            readings.append(
                    switch (notation) {
                        case DECIMAL_COMMA -> " (--decimal ,)";
                        case DAY_FIRST -> " (--date-order dmy)";
                        case MONTH_FIRST -> " (--date-order mdy)";
                        case YEAR_FIRST -> " (--date-order ymd)";
                        case DECIMAL_POINT, PLAIN -> " (--decimal .)";
                    });
        }
        return Names.quoted(survey.cell(code)) + " is ambiguous, and no other cell settles it: it may be " + readings;
    }

    static void noteUnit(String column, String unit, Set<String> notes) {
        if (unit.equals("%")) {
            notes.add("Column " + Names.quoted(column) + " has percent signs: 12% is read as 0.12.");
        } else if (NumberSpelling.isWord(unit)) {
            notes.add("Column " + Names.quoted(column) + " is read as numbers of " + Names.quoted(unit) + ".");
        }
    }
}

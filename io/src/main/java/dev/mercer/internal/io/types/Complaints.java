package dev.mercer.internal.io.types;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.io.source.Row;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.table.ColumnType;
import dev.mercer.table.NumberColumn;
import java.util.Locale;

/** The sentences about cells that cannot be read as they stand. */
final class Complaints {
    private Complaints() {}

    static Note unreadable(String cell, Spelling spelling, ColumnPlan plan, Request request) {
        String quoted = Names.quoted(cell);
        Note.Mention missing = Setting.MISSING.is(quoted);
        Note dropping = plan.role() == ColumnPlan.Role.TARGET
                ? Note.of("")
                : Note.of("leave the column out with %s or %s, ", Setting.DROPPED, Setting.ONLY);
        Note remedies = request.schema() != null
                ? Note.of(
                        ", which this column held in training. Correct the cell, or count it as empty with %s", missing)
                : Note.of(
                        ", unlike the rest of its column. Correct the cell, count it as empty with %s,"
                                + " %sor read the column as text with %s",
                        missing, dropping, Setting.CATEGORICAL.is(Names.quoted(plan.name())));
        if (spelling instanceof DateSpelling dates && dates.hasOtherZone(cell)) {
            return Note.of(
                    "%s is unlike the %s before it. Give every time an offset, or none",
                    quoted, ColumnType.DATE.describe(dates.written()));
        } else if (spelling instanceof DateSpelling) {
            return readsInSomeNotation(cell, new DateSpelling())
                    ? Note.of(
                            "%s has its day and month in another order than the rest of its column, or than %s says."
                                    + " Write the dates as 2020-12-31",
                            quoted, Setting.DATE_ORDER)
                    : Note.of("%s is not a date%s", quoted, remedies);
        } else if (spelling instanceof DurationSpelling) {
            return Note.of("%s is not a duration%s", quoted, remedies);
        } else if (readsInSomeNotation(cell, new NumberSpelling())) {
            return Note.of(
                    "%s has another decimal mark or unit than the rest of its column, or than %s says."
                            + " Write the column's numbers in one way",
                    quoted, Setting.DECIMAL);
        }
        String lower = cell.toLowerCase(Locale.ROOT);
        String what = Census.isCensored(cell) || cell.endsWith("+")
                ? " is a bound and not a number"
                : lower.endsWith("inf") || lower.endsWith("infinity") ? " is not a finite number" : " is not a number";
        return Note.of("%s%s%s", quoted, what, remedies);
    }

    private static boolean readsInSomeNotation(String cell, Spelling spelling) {
        return spelling.notations().stream().anyMatch(notation -> !Double.isNaN(spelling.read(cell, notation)));
    }

    static Note ambiguous(Survey survey, ColumnType type) {
        int code = survey.ambiguous();
        Note readings = survey.best().stream()
                .map(notation ->
                        Note.of("%s (%s)", Row.format(type, survey.values(notation)[code]), choosing(notation)))
                .reduce((one, other) -> Note.of("%s or %s", one, other))
                .orElseThrow();
        return Note.of(
                "%s is ambiguous, and no other cell settles it: it may be %s",
                Names.quoted(survey.cell(code)), readings);
    }

    private static Note.Mention choosing(Notation notation) {
        return switch (notation) {
            case DECIMAL_POINT, PLAIN -> Setting.DECIMAL.is(".");
            case DECIMAL_COMMA -> Setting.DECIMAL.is(",");
            case DAY_FIRST -> Setting.DATE_ORDER.is("dmy");
            case MONTH_FIRST -> Setting.DATE_ORDER.is("mdy");
            case YEAR_FIRST -> Setting.DATE_ORDER.is("ymd");
        };
    }

    static void noteUnit(String column, Spelling spelling, boolean elapsed, Notation notation, Request request) {
        String name = Names.quoted(column);
        if (elapsed) {
            request.note("Column %s holds durations, which are read as seconds.", name);
        } else if (spelling instanceof NumberSpelling numbers) {
            String abbreviated = numbers.abbreviated();
            if (abbreviated != null) {
                String value = NumberColumn.format(numbers.read(abbreviated, notation));
                request.note("In column %s, %s is read as %s.", name, Names.quoted(abbreviated), value);
            } else if (numbers.unit().equals("%")) {
                request.note("Column %s has percent signs: 12% is read as 0.12.", name);
            } else if (NumberSpelling.isWord(numbers.unit())) {
                request.note("Column %s is read as numbers of %s.", name, Names.quoted(numbers.unit()));
            }
        }
    }

    static void noteDigitDates(String column, Request request) {
        String name = Names.quoted(column);
        request.note(
                "The digits in column %s are read as dates; %s keeps them numbers.", name, Setting.AS_WRITTEN.is(name));
    }
}

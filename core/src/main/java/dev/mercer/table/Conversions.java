package dev.mercer.table;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.columns.Unit;
import dev.mercer.numeric.InputException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Turns Java values into columns, and columns into the type asked of them. Only plain spellings are read here. */
final class Conversions {
    private Conversions() {}

    static Column cell(String name, @Nullable Object value) {
        if (value instanceof Number number) {
            return NumberColumn.of(name, number.doubleValue());
        } else if (value instanceof Temporal time) {
            try {
                return new DateColumn(name, new double[] {seconds(time)}, Notation.PLAIN, Optional.of(unit(time)));
            } catch (DateTimeException e) {
                throw new InputException(Names.quoted(name) + " holds " + time + ", which is not a date", e);
            }
        }
        return TextColumn.of(name, value == null ? "" : value.toString());
    }

    static NumberColumn numbers(Table table, Column column) {
        if (column instanceof NumberColumn numbers) {
            return numbers;
        }
        double[] values = parse(table, column, "a number", Conversions::number);
        return new NumberColumn(column.name(), values, Notation.PLAIN);
    }

    private static double number(String cell) {
        return cell.equalsIgnoreCase("true")
                ? 1
                : cell.equalsIgnoreCase("false") ? 0 : new BigDecimal(cell).doubleValue();
    }

    static DateColumn dates(Table table, Column column) {
        if (column instanceof DateColumn dates) {
            return dates;
        }
        Set<Unit> units = new HashSet<>();
        double[] seconds = parse(table, column, "a date such as 2020-12-31", cell -> {
            Temporal time = iso(cell);
            units.add(unit(time));
            return seconds(time);
        });
        if (units.size() > 1) {
            throw new InputException("column " + Names.quoted(column.name()) + " of " + table.source()
                    + " has times with an offset and times with none; write them all in one way");
        }
        return new DateColumn(
                column.name(), seconds, Notation.PLAIN, units.stream().findAny());
    }

    private static double[] parse(Table table, Column column, String expected, ToDoubleFunction<String> parser) {
        double[] values = new double[column.rows()];
        for (int row = 0; row < values.length; row++) {
            String cell = column.text(row).strip();
            try {
                values[row] = cell.isEmpty() ? Double.NaN : parser.applyAsDouble(cell);
            } catch (NumberFormatException | DateTimeException e) {
                throw new InputException(
                        table.where(row, column.name()) + ": " + Names.quoted(cell) + " is not " + expected, e);
            }
        }
        return values;
    }

    private static Temporal iso(String cell) {
        int time = cell.indexOf('T');
        if (time < 0) {
            return LocalDate.parse(
                    cell, cell.contains("-") ? DateTimeFormatter.ISO_LOCAL_DATE : DateTimeFormatter.BASIC_ISO_DATE);
        }
        boolean zoned = cell.endsWith("Z") || cell.indexOf('+', time) > 0 || cell.indexOf('-', time) > 0;
        return zoned ? OffsetDateTime.parse(cell) : LocalDateTime.parse(cell);
    }

    private static Unit unit(Temporal time) {
        return time instanceof LocalDate || time instanceof LocalDateTime ? Unit.NONE : Unit.UTC;
    }

    private static double seconds(Temporal time) {
        if (time instanceof LocalDate day) {
            return (double) day.toEpochDay() * DateColumn.SECONDS_PER_DAY;
        }
        Instant instant = time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(time);
        return instant.getEpochSecond() + instant.getNano() / 1e9;
    }
}

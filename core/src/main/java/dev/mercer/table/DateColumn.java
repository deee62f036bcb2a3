package dev.mercer.table;

import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.columns.Unit;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Optional;

/** A column of dates and times, as seconds from 1970-01-01T00:00. A time with no zone counts as UTC. */
public final class DateColumn extends Column.Continuous implements Column {
    public static final int SECONDS_PER_DAY = 86_400;

    /** Takes over {@code seconds}, which the caller must not change afterwards. NaN is a missing cell. */
    public DateColumn(String name, double[] seconds, Notation notation) {
        this(name, seconds, notation, Optional.empty());
    }

    /** The same, from a source that says whether the times have an offset. */
    public DateColumn(String name, double[] seconds, Notation notation, Optional<Unit> unit) {
        super(new Field(name, ColumnType.DATE, notation, unit), seconds);
    }

    /** The starts of the given days. */
    public static DateColumn of(String name, LocalDate... days) {
        double[] seconds = new double[days.length];
        Arrays.setAll(seconds, i -> (double) days[i].toEpochDay() * SECONDS_PER_DAY);
        return new DateColumn(name, seconds, Notation.PLAIN);
    }

    /** ISO 8601 text to the microsecond, with no time of day at midnight; empty for NaN. */
    public static String format(double seconds) {
        if (Double.isNaN(seconds)) {
            return "";
        }
        double whole = Math.floor(seconds);
        Instant instant = Instant.ofEpochSecond((long) whole, Math.round((seconds - whole) * 1e6) * 1000);
        LocalDateTime time = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
        return seconds % SECONDS_PER_DAY == 0 ? time.toLocalDate().toString() : time.toString();
    }

    @Override
    public String text(int row) {
        return format(get(row));
    }

    @Override
    public DateColumn select(int[] rows) {
        return new DateColumn(name(), gather(rows), field().notation(), field().unit());
    }
}

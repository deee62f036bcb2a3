package dev.mercer.internal.io.types;

import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.columns.Unit;
import dev.mercer.table.DateColumn;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lengths of time, in seconds, as programs write them: {@code 1 days 01:34:24}, {@code 25:34:24}, {@code 1.01:34:24},
 * {@code 1h 34m} and {@code P1DT1H34M}. Months and years have no one length.
 */
final class DurationSpelling implements Spelling {
    private static final int LONGEST = 64;

    private final Set<String> units = new HashSet<>();
    private boolean certain;

    @Override
    public List<Notation> notations() {
        return List.of(Notation.PLAIN);
    }

    @Override
    public boolean notationMattered() {
        return false;
    }

    @Override
    public Unit written() {
        return Unit.ELAPSED;
    }

    /** Whether some cell so far was neither a time of day nor a number with a unit. */
    boolean isCertain() {
        return certain;
    }

    /** Whether the cells so far had different units, as {@code 45 s} and {@code 2 min} do, or a singular and a plural. */
    boolean mixesUnits() {
        return units.size() > 1;
    }

    @Override
    public double read(String cell, Notation notation) {
        boolean negative = cell.startsWith("-");
        int at = negative ? 1 : 0;
        if (cell.equals("0")) {
            return 0;
        } else if (at == cell.length() || cell.length() > LONGEST) {
            return Double.NaN;
        } else if (!NumberSpelling.isDigit(cell.charAt(at))) {
            return cell.charAt(at) == 'P' && Patterns.ISO.matcher(cell).matches() ? iso(cell) : Double.NaN;
        }
        double seconds = 0;
        int parts = 0;
        String unit = "";
        for (Matcher part = Patterns.PART.matcher(cell);
                part.region(at, cell.length()).lookingAt();
                at = part.end()) {
            unit = part.group(2);
            seconds += Double.parseDouble(part.group(1)) * secondsIn(unit);
            parts++;
        }
        // Python's -1 day, 23:00:00 is an hour less than nothing: the sign stops before the clock.
        seconds = negative ? -seconds : seconds;
        if (at < cell.length()) {
            seconds += clock(cell.substring(parts == 0 ? 0 : at));
            parts++;
        }
        if (!Double.isNaN(seconds)) {
            boolean pastADay = seconds < 0 || seconds > DateColumn.SECONDS_PER_DAY;
            certain |= parts > 1 || (unit.isEmpty() && pastADay);
            units.add(unit);
        }
        return seconds;
    }

    private double iso(String cell) {
        try {
            Duration duration = Duration.parse(cell);
            certain = true;
            return (double) duration.getSeconds() + duration.getNano() / 1e9;
        } catch (DateTimeParseException e) {
            return Double.NaN;
        }
    }

    private static double clock(String text) {
        Matcher clock = Patterns.CLOCK.matcher(text);
        if (!clock.matches()) {
            return Double.NaN;
        }
        double hours = 24 * number(clock.group(2)) + number(clock.group(3));
        double seconds = 3600 * hours + 60 * number(clock.group(4)) + number(clock.group(5));
        return clock.group(1).equals("-") ? -seconds : seconds;
    }

    private static double number(@Nullable String digits) {
        return digits == null ? 0 : Double.parseDouble(digits.replace(',', '.'));
    }

    /** A lone capital is left alone: 3D and 12M are other things. */
    private static double secondsIn(String unit) {
        return switch (unit.length() == 1 ? unit : unit.toLowerCase(Locale.ROOT)) {
            case "w", "week", "weeks" -> 7 * DateColumn.SECONDS_PER_DAY;
            case "d", "day", "days" -> DateColumn.SECONDS_PER_DAY;
            case "h", "hr", "hrs", "hour", "hours" -> 3600;
            case "m", "min", "mins", "minute", "minutes" -> 60;
            case "s", "sec", "secs", "second", "seconds" -> 1;
            case "ms" -> 1e-3;
            case "us", "µs", "μs" -> 1e-6;
            case "ns" -> 1e-9;
            default -> Double.NaN;
        };
    }

    /** Held apart, so that a file with no such cell never compiles them. */
    private static final class Patterns {
        static final Pattern PART = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(\\p{L}+)[, ]*");
        static final Pattern CLOCK =
                Pattern.compile("([-+]?)(?:(\\d+)\\.(?=.*:.*:))?(\\d+):([0-5]\\d)(?::([0-5]\\d(?:[.,]\\d+)?))?");
        static final Pattern ISO = Pattern.compile("-?P[-.\\dDTHMS]+");
    }
}

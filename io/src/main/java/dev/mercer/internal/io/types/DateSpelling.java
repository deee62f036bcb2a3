package dev.mercer.internal.io.types;

import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.columns.Unit;
import dev.mercer.table.DateColumn;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Dates and times in their usual spellings, as seconds from 1970. It scans by hand, since trying a list of
 * {@code DateTimeFormatter}s on each cell costs an exception a try and loads the locale data.
 */
final class DateSpelling implements Spelling {
    private static final List<Notation> NOTATIONS =
            List.of(Notation.DAY_FIRST, Notation.MONTH_FIRST, Notation.YEAR_FIRST);

    /** English, German, French and Spanish. A word names a month if it is three or more letters of that one alone. */
    private static final List<String> MONTHS = List.of(
            " january januar janvier enero",
            " february februar février febrero",
            " march märz mrz mars marzo",
            " april avril abril",
            " may mai mayo",
            " june juni juin junio",
            " july juli juillet julio",
            " august août agosto",
            " september septembre septiembre",
            " october oktober octobre octubre",
            " november novembre noviembre",
            " december dezember décembre diciembre");

    private static final String WEEKDAYS = " monday tuesday wednesday thursday friday saturday sunday";
    private static final List<String> FILLERS = List.of("t", "st", "nd", "rd", "th", "of", "de", "at", "年", "月", "日");
    private static final List<String> UNIVERSAL = List.of("z", "utc", "gmt");
    private static final int LONGEST = 64;

    /** A year of two digits is in the 1900s from this one on. */
    private static final int CENTURY_PIVOT = 50;

    private final int[] numbers = new int[3];
    private final int[] lengths = new int[3];
    private String cell = "";
    private int at;
    private int count;
    private int month;

    /** Where the month's name starts. */
    private int named;

    private boolean quarter;
    private char separator;
    private boolean mattered;

    /** Whether the last cell had an offset, and whether the column's times do; null until there is a time of day. */
    private @Nullable Unit lastZone;

    private @Nullable Unit zone;

    @Override
    public List<Notation> notations() {
        return NOTATIONS;
    }

    @Override
    public boolean notationMattered() {
        return mattered;
    }

    @Override
    public Unit written() {
        return zone == null ? Unit.NONE : zone;
    }

    /** The first time of day decides whether all of them have an offset, since a mixture has no one meaning. */
    @Override
    public double read(String text, Notation notation) {
        double seconds = readAnyZone(text, notation);
        if (Double.isNaN(seconds) || lastZone == null) {
            return seconds;
        }
        zone = zone == null ? lastZone : zone;
        return zone.equals(lastZone) ? seconds : Double.NaN;
    }

    /** Whether a cell is a time that has an offset where the column's have none, or the reverse. */
    boolean hasOtherZone(String text) {
        boolean isTime = NOTATIONS.stream().anyMatch(notation -> !Double.isNaN(readAnyZone(text, notation)));
        return isTime && lastZone != null && zone != null && !zone.equals(lastZone);
    }

    /** As {@link #read}, whatever the other cells were. */
    double readAnyZone(String written, Notation notation) {
        String text = DigitDates.separated(written);
        cell = text;
        lastZone = null;
        at = 0;
        count = 0;
        month = 0;
        named = 0;
        quarter = false;
        separator = 0;
        mattered = false;
        if (text.length() > LONGEST || !scanDate()) {
            return Double.NaN;
        }
        int year = cell.length() - 4;
        boolean lacksYear = month > 0 && count == 1 && at < year;
        if (lacksYear && cell.charAt(year - 1) == ' ' && NumberSpelling.isDigit(cell.charAt(year))) {
            // C's ctime puts the year after the time.
            return readAnyZone(text.substring(year) + " " + text.substring(named, year - 1), notation);
        }
        boolean dated = count > 0 || month > 0;
        if (at == cell.length()) {
            return dated ? day(notation) * DateColumn.SECONDS_PER_DAY : Double.NaN;
        }
        return (dated ? day(notation) * DateColumn.SECONDS_PER_DAY : 0) + scanTime(dated);
    }

    /** Whether the last cell was a time with no day. */
    boolean wasUndated() {
        return count == 0 && month == 0;
    }

    /** Collects the numbers and the month's name up to the time of day, or the end. */
    private boolean scanDate() {
        while (at < cell.length()) {
            int start = at;
            char c = cell.charAt(at);
            if (NumberSpelling.isDigit(c)) {
                int number = number();
                if (peek() == ':') {
                    at = start;
                    return true;
                } else if (count == 3 || at - start > 4) {
                    return false;
                }
                separator = count == 0 ? peek() : separator;
                numbers[count] = number;
                lengths[count++] = at - start;
            } else if (Character.isLetter(c)) {
                if (!takeWord(word(), start)) {
                    return false;
                }
            } else if (start == 0 || ("-/.,".indexOf(c) < 0 && !Character.isSpaceChar(c))) {
                return false;
            } else {
                at++;
            }
        }
        return true;
    }

    private boolean takeWord(String word, int start) {
        if (word.equals("q") && month == 0 && peek() >= '1' && peek() <= '4') {
            month = 3 * number() - 2;
            quarter = true;
            return month <= 12;
        } else if (word.length() < 3) {
            return count > 0 && FILLERS.contains(word);
        }
        String prefix = " " + word;
        int match = 0;
        for (int i = 0; i < MONTHS.size(); i++) {
            match = !MONTHS.get(i).contains(prefix) ? match : match == 0 ? i + 1 : -1;
        }
        if (match > 0 && month == 0) {
            month = match;
            named = start;
            return true;
        }
        return start == 0 && WEEKDAYS.contains(prefix);
    }

    /** The days from 1970 that the collected parts stand for, or NaN. */
    private double day(Notation notation) {
        if (month > 0) {
            // Jan-15 is a month in spreadsheets, which write a day as 15-Jan.
            boolean shortYear = cell.length() == 6 && named == 0 && cell.charAt(3) == '-';
            if (count == 1 && (lengths[0] == 4 || shortYear)) {
                return day(year(0), month, 1);
            }
            int year = lengths[0] == 4 ? 0 : 1;
            return count == 2 && !quarter ? day(year(year), month, small(1 - year)) : Double.NaN;
        } else if (count == 1) {
            return Double.NaN;
        } else if (count == 2) {
            int year = lengths[0] == 4 ? 0 : 1;
            boolean valid = lengths[year] == 4 && lengths[1 - year] == 2 && "-/年".indexOf(separator) >= 0;
            return valid && numbers[year] / 400 >= 4 ? day(numbers[year], numbers[1 - year], 1) : Double.NaN;
        } else if ("-/.年".indexOf(separator) < 0) {
            return Double.NaN;
        } else if (lengths[0] == 4) {
            return day(numbers[0], small(1), small(2));
        } else if (lengths[2] == 2 && separator == '.' && lengths[0] + lengths[1] < 4) {
            return Double.NaN; // 1.2.10 is a version.
        }
        mattered = true;
        return switch (notation) {
            case MONTH_FIRST -> day(year(2), small(0), small(1));
            case YEAR_FIRST -> day(year(0), small(1), small(2));
            default -> day(year(2), small(1), small(0));
        };
    }

    private int year(int part) {
        if (lengths[part] == 2) {
            return numbers[part] + (numbers[part] < CENTURY_PIVOT ? 2000 : 1900);
        }
        return lengths[part] == 4 ? numbers[part] : 0;
    }

    private int small(int part) {
        return lengths[part] <= 2 ? numbers[part] : 0;
    }

    private static double day(int year, int month, int day) {
        boolean valid = year > 0 && month >= 1 && month <= 12 && day >= 1;
        return valid && day <= Month.of(month).length(Year.isLeap(year))
                ? (double) LocalDate.of(year, month, day).toEpochDay()
                : Double.NaN;
    }

    /** The seconds in the rest of the cell, less its zone's offset. With no date, the hours may pass 24. */
    private double scanTime(boolean dated) {
        int start = at;
        int hours = number();
        int minutes = at - start <= 4 ? sixtieths() : -1;
        int whole = peek() == ':' ? sixtieths() : 0;
        double fraction = 0;
        if (peek() == '.' || peek() == ',') {
            int point = at++;
            number();
            fraction = at > point + 1 ? Double.parseDouble("0." + cell.substring(point + 1, at)) : Double.NaN;
        }
        skipSpaces();
        String word = word();
        if ((word.equals("am") || word.equals("pm")) && hours <= 12) {
            hours = hours % 12 + (word.equals("pm") ? 12 : 0);
            skipSpaces();
            word = word();
        }
        // Abbreviations such as CST name several zones, so such a time counts as the clock showed it.
        boolean zoned =
                word.isEmpty() || UNIVERSAL.contains(word) || (dated && word.length() <= 4 && word.endsWith("t"));
        lastZone = at < cell.length() || UNIVERSAL.contains(word) ? Unit.UTC : Unit.NONE;
        double offset = zoned ? offset() : Double.NaN;
        boolean valid = minutes >= 0 && whole >= 0 && at == cell.length() && (hours <= 24 || !dated);
        return valid && (dated || offset == 0) ? 3600.0 * hours + 60 * minutes + whole - offset + fraction : Double.NaN;
    }

    private double offset() {
        if (peek() != '+' && peek() != '-') {
            return 0;
        }
        int sign = cell.charAt(at++) == '-' ? -1 : 1;
        int start = at;
        int number = number();
        int length = at - start;
        int hours = length == 4 ? number / 100 : number;
        int minutes = length == 4 ? number % 100 : peek() == ':' ? sixtieths() : 0;
        return length > 0 && length <= 4 && hours <= 14 && minutes >= 0
                ? sign * (3600.0 * hours + 60 * minutes)
                : Double.NaN;
    }

    /** A colon and two digits, or -1. */
    private int sixtieths() {
        int start = ++at;
        int number = number();
        return at - start == 2 && number <= 60 ? number : -1;
    }

    private int number() {
        int number = 0;
        while (NumberSpelling.isDigit(peek())) {
            number = Math.min(10 * number + (cell.charAt(at++) - '0'), 100_000_000);
        }
        return number;
    }

    private String word() {
        int start = at;
        while (Character.isLetter(peek())) {
            at++;
        }
        return cell.substring(start, at).toLowerCase(Locale.ROOT);
    }

    private void skipSpaces() {
        while (Character.isSpaceChar(peek())) {
            at++;
        }
    }

    private char peek() {
        return at < cell.length() ? cell.charAt(at) : 0;
    }
}

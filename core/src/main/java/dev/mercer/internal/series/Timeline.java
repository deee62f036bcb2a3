package dev.mercer.internal.series;

import static dev.mercer.table.DateColumn.SECONDS_PER_DAY;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.InputException;
import dev.mercer.table.NumberColumn;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * A series' calendar. It counts time in steps, from 0 at the latest row.
 *
 * @param latest the latest row's time: a number, or seconds from 1970
 * @param step the usual time from one row to the next, in what is {@code counted}
 * @param even whether the rows keep to whole steps, apart from gaps
 * @param day where months are counted, the day of the month on which the rows fall; 31 for its last
 * @param closed the ascending steps, within a week from the latest row, at which no week has a row
 */
public record Timeline(Counted counted, double latest, double step, boolean even, int day, List<Integer> closed) {
    private static final double WEEK = 7.0 * SECONDS_PER_DAY;
    private static final double YEAR = 365.2425 * SECONDS_PER_DAY;
    private static final int MONTHS_IN_YEAR = 12;
    private static final int LONGEST_MONTH = 31;

    /** A time this near a whole step is on it, as the 15th of every month is. */
    private static final double NEAR = 0.12;

    /** The share of rows that must keep to a rule. */
    private static final double MOSTLY = 0.9;

    private static final int WEEKS_TO_KNOW_CLOSED = 3;
    private static final int MOST_STEPS_IN_WEEK = 10_080;

    /** What a step is a count of. */
    public enum Counted {
        NUMBERS,
        SECONDS,
        MONTHS,
        /** Months that are written as one number, such as 202407. */
        NUMBERED_MONTHS
    }

    private record Span(String name, double seconds) {
        static final List<Span> ALL = List.of(
                new Span("week", WEEK),
                new Span("day", SECONDS_PER_DAY),
                new Span("hour", 3600),
                new Span("minute", 60),
                new Span("second", 1));
    }

    public Timeline {
        closed = List.copyOf(closed);
        if (!(step > 0 && day >= 1 && day <= LONGEST_MONTH && closed.size() < Math.max(WEEK / step, 1))) {
            throw new InputException("a calendar needs a positive step, a day of the month, and a step that is open");
        }
    }

    /** The calendar of some series, each of whose times ascend. At least one has two that differ. */
    public static Timeline of(List<double[]> series, boolean dates) {
        double[] times = series.stream().flatMapToDouble(Arrays::stream).toArray();
        double latest = Arrays.stream(times).max().orElseThrow();
        if (!dates && isNumberedMonths(times)) {
            double[] months = gaps(series.stream()
                    .map(own -> Matrices.map(own, Timeline::numberedMonths))
                    .toList());
            return new Timeline(Counted.NUMBERED_MONTHS, latest, months[months.length / 10], true, 1, List.of());
        }
        double[] gaps = gaps(series);
        if (dates && gaps[gaps.length / 10] >= 27 * SECONDS_PER_DAY && mostlyWhole(monthsFrom(latest, times))) {
            double[] months = gaps(series.stream()
                    .map(own -> Matrices.map(monthsFrom(latest, own), Math::rint))
                    .toList());
            return new Timeline(
                    Counted.MONTHS, latest, months[months.length / 10], true, day(latest, times), List.of());
        }
        double rough = gaps[gaps.length / 10];
        double[] single =
                Arrays.stream(gaps).filter(gap -> Math.rint(gap / rough) == 1).toArray();
        double mean = Arrays.stream(single).average().orElseThrow();
        boolean even = 4 * single.length >= gaps.length && mostlyWhole(Matrices.map(gaps, gap -> gap / mean));
        double step = rounded(even ? mean : gaps[gaps.length / 2], dates, even ? 0.005 : 0.3);
        Timeline open = new Timeline(dates ? Counted.SECONDS : Counted.NUMBERS, latest, step, even, 1, List.of());
        return new Timeline(open.counted, latest, step, even, 1, open.neverMet(times));
    }

    /** Only the turn of a year tells them from a count. */
    private static boolean isNumberedMonths(double[] times) {
        return Arrays.stream(times)
                        .allMatch(time -> time > 180_000
                                && time < 220_000
                                && time % 1 == 0
                                && time % 100 >= 1
                                && time % 100 <= MONTHS_IN_YEAR)
                && Arrays.stream(times).anyMatch(time -> Math.abs(time - times[0]) > MONTHS_IN_YEAR);
    }

    private static double numberedMonths(double time) {
        return MONTHS_IN_YEAR * Math.floor(time / 100) + time % 100 - 1;
    }

    /** The latest row's day, unless its month was too short for the day that the others keep to. */
    private static int day(double latest, double[] times) {
        int own = date(latest).getDayOfMonth();
        int[] days = Arrays.stream(times)
                .mapToInt(time -> atMonthEnd(time) ? LONGEST_MONTH : date(time).getDayOfMonth())
                .sorted()
                .toArray();
        return atMonthEnd(latest) ? Math.max(own, days[days.length / 2]) : own;
    }

    /** The ascending distances between neighbours that differ. */
    private static double[] gaps(List<double[]> series) {
        DoubleStream.Builder gaps = DoubleStream.builder();
        for (double[] times : series) {
            for (int i = 1; i < times.length; i++) {
                if (times[i] > times[i - 1]) {
                    gaps.add(times[i] - times[i - 1]);
                }
            }
        }
        return gaps.build().sorted().toArray();
    }

    private static boolean mostlyWhole(double[] values) {
        return Indices.count(values.length, i -> Math.abs(values[i] - Math.rint(values[i])) < NEAR)
                >= MOSTLY * values.length;
    }

    /** A whole number of days or hours, or a twelfth of a year, if the step is within a share of one. */
    private static double rounded(double step, boolean dates, double tolerance) {
        DoubleStream plain = dates
                ? Span.ALL.stream().skip(1).mapToDouble(span -> Math.rint(step / span.seconds) * span.seconds)
                : DoubleStream.of(step < 1 ? 1 / Math.rint(1 / step) : Math.rint(step));
        return plain.filter(near -> Math.abs(near - step) <= tolerance * step)
                .findFirst()
                .orElse(BigDecimal.valueOf(step).round(new MathContext(9)).doubleValue());
    }

    /** Weekends, or the hours at which a shop is shut. */
    private List<Integer> neverMet(double[] times) {
        double slots = WEEK / step;
        double weeks = (latest - Arrays.stream(times).min().orElseThrow()) / WEEK;
        if (counted != Counted.SECONDS
                || !even
                || slots != Math.rint(slots)
                || slots > MOST_STEPS_IN_WEEK
                || weeks < WEEKS_TO_KNOW_CLOSED) {
            return List.of();
        }
        boolean[] met = new boolean[(int) slots];
        for (double time : times) {
            met[Math.floorMod(Math.round(steps(time)), met.length)] = true;
        }
        int[] never = Indices.where(met.length, slot -> !met[slot]);
        boolean full = times.length >= MOSTLY * MOSTLY * weeks * (met.length - never.length);
        return full ? Arrays.stream(never).boxed().toList() : List.of();
    }

    private static LocalDate date(double seconds) {
        long days = (long) Math.floor(seconds / SECONDS_PER_DAY);
        return LocalDate.ofEpochDay(Math.max(LocalDate.MIN.toEpochDay(), Math.min(LocalDate.MAX.toEpochDay(), days)));
    }

    private static boolean atMonthEnd(double seconds) {
        return date(seconds).plusDays(1).getDayOfMonth() == 1;
    }

    private static double[] monthsFrom(double origin, double[] times) {
        double start = months(origin);
        return Matrices.map(times, time -> months(time) - start);
    }

    private static double months(double seconds) {
        LocalDate date = date(seconds);
        double days = date.getDayOfMonth() + seconds / SECONDS_PER_DAY - date.toEpochDay();
        return (double) MONTHS_IN_YEAR * date.getYear() + date.getMonthValue() + days / date.lengthOfMonth();
    }

    /** How many steps a time lies after the latest row. */
    public double steps(double time) {
        double since = switch (counted) {
            case NUMBERS, SECONDS -> time - latest;
            case MONTHS -> months(time) - months(latest);
            case NUMBERED_MONTHS -> numberedMonths(time) - numberedMonths(latest);
        };
        double steps = since / step;
        return even && Math.abs(steps - Math.rint(steps)) < NEAR ? Math.rint(steps) + 0.0 : steps;
    }

    /** The time that lies some steps after the latest row, with no more digits than it needs. */
    public double time(double steps) {
        if (counted == Counted.MONTHS) {
            LocalDate last = date(latest);
            LocalDate month = last.plusMonths(Math.round(steps * step));
            LocalDate then = month.withDayOfMonth(Math.min(day, month.lengthOfMonth()));
            return latest + (double) (then.toEpochDay() - last.toEpochDay()) * SECONDS_PER_DAY;
        } else if (counted == Counted.NUMBERED_MONTHS) {
            double months = Math.rint(numberedMonths(latest) + steps * step);
            return 100 * Math.floor(months / MONTHS_IN_YEAR) + months % MONTHS_IN_YEAR + 1;
        }
        int decimals = Math.max(BigDecimal.valueOf(latest).scale(), 3 - (int) Math.floor(Math.log10(step)));
        return BigDecimal.valueOf(latest + steps * step)
                .setScale(decimals, RoundingMode.HALF_EVEN)
                .doubleValue();
    }

    /** The times of the next rows after some step. */
    public double[] after(double steps, int count) {
        double[] times = new double[count];
        long next = (long) Math.floor(steps + NEAR);
        for (int i = 0; i < count; i++) {
            do {
                next++;
            } while (!closed.isEmpty()
                    && Collections.binarySearch(closed, Math.floorMod(next, (int) Math.rint(WEEK / step))) >= 0);
            times[i] = time((double) next);
        }
        return times;
    }

    /** The periods, in steps and shortest first, at which this calendar leads one to expect a season. */
    public List<Double> periods() {
        List<Double> spans = switch (counted) {
            case NUMBERS -> List.of();
            case SECONDS -> List.of((double) SECONDS_PER_DAY, WEEK, YEAR);
            case MONTHS, NUMBERED_MONTHS -> List.of((double) MONTHS_IN_YEAR);
        };
        return spans.stream()
                .map(span -> span / step)
                .filter(period -> period >= 2)
                .toList();
    }

    /** Some steps in words, such as {@code 12 months}, {@code 1 week} or {@code 30 steps}. */
    public String words(double steps) {
        double length = steps * step;
        if (counted == Counted.MONTHS || counted == Counted.NUMBERED_MONTHS) {
            return step % MONTHS_IN_YEAR == 0 ? count(length / MONTHS_IN_YEAR, "year") : count(length, "month");
        } else if (counted == Counted.NUMBERS) {
            return count(steps, "step");
        } else if (Math.abs(length / YEAR - 1) < 1e-9) {
            return count(1, "year");
        }
        Span unit = Span.ALL.stream()
                .filter(span -> span.seconds <= step)
                .findFirst()
                .orElse(Span.ALL.get(Span.ALL.size() - 1));
        return count(length / unit.seconds, unit.name);
    }

    private static String count(double amount, String unit) {
        double shown = Math.rint(amount * 100) / 100;
        return shown == Math.rint(shown)
                ? Words.count((long) shown, unit)
                : NumberColumn.format(shown) + " " + unit + "s";
    }
}

package dev.mercer.internal.series;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.table.DateColumn;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimelineTest {
    private static List<String> next(Stream<LocalDateTime> times, int count) {
        double[] seconds = times.mapToDouble(time -> (double) time.toEpochSecond(ZoneOffset.UTC))
                .toArray();
        return Arrays.stream(Timeline.of(List.of(seconds), true).after(0, count))
                .mapToObj(DateColumn::format)
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "2022-01-01, 1, 14, 2023-03-01 2023-04-01",
        "2022-01-31, 1, 14, 2023-03-31 2023-04-30",
        "2023-01-31, 1, 12, 2024-01-31 2024-02-29",
        "2022-01-30, 1, 14, 2023-03-30 2023-04-30",
        "2022-01-28, 1, 14, 2023-03-28 2023-04-28",
        "2021-03-31, 3, 11, 2023-12-31 2024-03-31",
        "2010-07-15, 12, 9, 2019-07-15 2020-07-15"
    })
    void monthsKeepTheirDayOrTheirEndAcrossAGap(LocalDate first, long months, int rows, String expected) {
        Stream<LocalDateTime> times = IntStream.range(0, rows)
                .filter(row -> row != 4)
                .mapToObj(row -> first.plusMonths(row * months).atStartOfDay());
        assertThat(next(times, 2)).containsExactly(expected.split(" ", -1));
    }

    @Test
    void fourWeeksAreNoMonth() {
        assertThat(next(
                        IntStream.range(0, 20)
                                .mapToObj(row -> LocalDate.of(2020, 1, 6)
                                        .plusWeeks(4L * row)
                                        .atStartOfDay()),
                        2))
                .containsExactly("2021-07-19", "2021-08-16");
    }

    @Test
    void weekendsAndClosingHoursArePassedOver() {
        Stream<LocalDateTime> open = IntStream.range(0, 28 * 24)
                .mapToObj(LocalDate.of(2024, 1, 1).atStartOfDay()::plusHours)
                .filter(time -> time.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) < 0)
                .filter(time -> time.getHour() == 9 || time.getHour() == 10 || time.getHour() == 11);
        assertThat(next(open, 4))
                .containsExactly("2024-01-29T09:00", "2024-01-29T10:00", "2024-01-29T11:00", "2024-01-30T09:00");
    }

    @Test
    void numbersGoOnWithoutStrayDigits() {
        double[] tenths = IntStream.range(0, 30).mapToDouble(row -> row / 10.0).toArray();
        assertThat(Timeline.of(List.of(tenths), false).after(0, 3)).containsExactly(3.0, 3.1, 3.2);
        assertThat(Timeline.of(List.of(new double[] {1990, 1995, 2000, 2010, 2015}), false)
                        .after(0, 2))
                .containsExactly(2020, 2025);
    }

    @Test
    void aYearAndMonthWrittenAsOneNumberCountsMonths() {
        double[] months = IntStream.range(0, 23)
                .mapToDouble(row -> 100 * (2022 + Math.floorDiv(row, 12)) + row % 12 + 1)
                .toArray();
        Timeline timeline = Timeline.of(List.of(months), false);
        assertThat(timeline.after(0, 2)).containsExactly(202312, 202401);
        assertThat(timeline.steps(202212)).isEqualTo(-11);
        assertThat(timeline.periods()).containsExactly(12.0);
    }
}

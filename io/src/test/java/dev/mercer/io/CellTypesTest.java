package dev.mercer.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.io.ReadOptions.DateOrder;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Schema;
import dev.mercer.table.Table;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Numbers, dates and labels, in their spellings. */
class CellTypesTest extends TableFiles {
    /** A file whose column x has these cells, which are joined by ampersands. */
    private static String table(String cells) {
        return "n,x\n1,\"" + cells.replace("&", "\"\n1,\"") + "\"\n";
    }

    private Column column(String cells) {
        return read(table(cells)).column("x");
    }

    private static String counting(int rows) {
        return IntStream.range(0, rows).mapToObj(i -> i + ".5").collect(Collectors.joining("&"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1e3&-.5&+2.&1.5E-1             | 1000&-0.5&2&0.15
            1,5&2&-0,25                    | 1.5&2&-0.25
            1,234&0,567                    | 1.234&0.567
            1,234&5,678.5                  | 1234&5678.5
            1,234&1,234,567                | 1234&1234567
            1.234&1.234,5                  | 1234&1234.5
            1.234&5.678                    | 1.234&5.678
            1 234,5&12 345                 | 1234.5&12345
            1'234.5&1’000                  | 1234.5&1000
            12,34,567&1,000                | 1234567&1000
            $1,234&-$5&$-6&($7)&8          | 1234&-5&-6&-7&8
            1.234,50 €&−3 €&EUR 0          | error
            1.234,50 €&−3 €                | 1234.5&-3
            12.3%&7 %&0                    | 0.123&0.07&0
            $ 5.00&$ -   &'7               | 5&0&7
            3.682,10-&1,5                  | -3682.1&1.5
            1.5D+02&2                      | 150&2
            12 kg&7.5 kg                   | 12&7.5
            １２．５&3                      | 12.5&3
            1&NA&?&nan&#N/A&&-&#DIV/0!&2   | 1&&&&&&&&2
            1,5&2.5&3,5                    | error
            $1&€2&$3                       | error
            12%&13%&14                     | error
            1&2&inf                        | error
            1&2&1e999                      | error
            1&2&3x                         | error
            1&2&0x1F                       | error
            1&2&3d                         | error
            $565K&$1.2M&$950&($2bn)        | 565000&1200000&950&-2000000000
            1,2 Mio. €&565 k€              | 1200000&565000
            950&12.5k&7&1.1M               | 950&12500&7&1100000
            950&12.5k&7&1.1m&3             | 950&12500&7&1100000&3
            1.2 million&3 billion          | 1200000&3000000000
            300 K&273 K                    | 300&273
            1&2&5m                         | error
            0&1&2&3+                       | error
            1 days 01:34:24&0 days 00:00:01.500000&-1 days +23:00:00 | 92064&1.5&-3600
            1:34:24&1 day, 1:34:24&2 days, 0:00:00 | 5664&92064&172800
            25:34:24&01:00:00&-0:30:00     | 92064&3600&-1800
            1.01:34:24&00:10:00            | 92064&600
            1h34m24s&45m&2h 5min&0         | 5664&2700&7500&0
            P1DT1H34M24S&PT0.5S            | 92064&0.5
            1h 5m&2h 10m&soon              | error
            """)
    void readsNumbers(String written, String expected) {
        if (expected.equals("error")) {
            assertThat(refusal(table(written))).contains("column 'x'", "row ");
        } else {
            assertThat(column(written).type()).isEqualTo(ColumnType.NUMBER);
            assertThat(String.join("&", cells(column(written)))).isEqualTo(expected);
        }
    }

    @Test
    void readsEveryDoubleToItsLastBit() {
        Random random = new Random(1);
        List<String> written = IntStream.range(0, 20_000)
                .mapToObj(i -> i % 2 == 0
                        ? Double.toString(random.nextGaussian() * Math.pow(10, random.nextInt(600) - 300))
                        : random.nextInt(1_000_000) + "." + Math.abs(random.nextLong() >> (1 + random.nextInt(60))))
                .toList();
        assertThat(read(table(String.join("&", written))).numbers("x").values())
                .containsExactly(
                        written.stream().mapToDouble(Double::parseDouble).toArray());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2020-01-31                    | 2020-01-31
            2020/1/31                     | 2020-01-31
            31/01/2020                    | 2020-01-31
            1/31/2020                     | 2020-01-31
            1/31/20                       | 2020-01-31
            31/01/20                      | 2020-01-31
            03.04.2020                    | 2020-04-03
            31 Jan 2020                   | 2020-01-31
            31-JAN-65                     | 1965-01-31
            Friday, January 31st, 2020    | 2020-01-31
            3. März 2020                  | 2020-03-03
            2020年1月31日                  | 2020-01-31
            2020-03                       | 2020-03-01
            Mar 2020                      | 2020-03-01
            Mar-20                        | 2020-03-01
            Tue Mar  3 10:00:00 EST 2020  | 2020-03-03T10:00
            2020-Q3                       | 2020-07-01
            2020-01-31 14:05              | 2020-01-31T14:05
            1/31/2020 12:05:09 AM         | 2020-01-31T00:05:09
            2020-01-31T14:05:09.25Z       | 2020-01-31T14:05:09.250
            2020-01-31 14:05:00+05:30     | 2020-01-31T08:35
            2020-01-31 14:05:00-08        | 2020-01-31T22:05
            20200131                      | 2020-01-31
            20200131.0                    | 2020-01-31
            20200131140509                | 2020-01-31T14:05:09
            20200131T140509Z              | 2020-01-31T14:05:09
            20200131 14:05                | 2020-01-31T14:05
            2:30 pm                       | 1970-01-01T14:30
            """)
    void readsDates(String written, String expected) {
        assertThat(column(written).type()).isEqualTo(ColumnType.DATE);
        assertThat(column(written).text(0)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "May&June",
                "1.2.10&1.3.11",
                "18-25&26-35",
                "<=50K&>50K",
                "1st&2nd&3rd",
                "A1&B2&7",
                "5A&6A",
                "14K&18K",
                "34B&36B&34C",
                "1M&3M&1Y"
            })
    void leavesAsTextWhatOnlyResemblesAValue(String written) {
        assertThat(column(written).type()).isEqualTo(ColumnType.TEXT);
        assertThat(String.join("&", cells(column(written)))).isEqualTo(written);
    }

    @Test
    void refusesWhatIsAmbiguousUntilAnOptionSettlesIt() {
        String numbers = "n,x\n0.5,\"1,234\"\n1.5,\"5,678\"\n";
        assertThat(refusal(numbers))
                .contains(
                        "row 2",
                        "column 'x'",
                        "'1,234'",
                        "1234 (ReadOptions.withDecimal('.'))",
                        "1.234 (ReadOptions.withDecimal(','))");
        assertThat(read(numbers, ReadOptions.DEFAULTS.withDecimal('.'))
                        .numbers("x")
                        .get(0))
                .isEqualTo(1234);
        assertThat(read(table("1,234"), ReadOptions.DEFAULTS.withDecimal(','))
                        .numbers("x")
                        .get(0))
                .isEqualTo(1.234);
        assertThat(refusal("n;x\n1;1.234\n2;5.678\n")).contains("'1.234'", "withDecimal");

        String dates = table("03/04/2020&05/06/2020");
        assertThat(refusal(dates))
                .contains("column 'x'", "'03/04/2020'", "2020-04-03 (ReadOptions.withDateOrder(DateOrder.DMY))");
        assertThat(read(dates, ReadOptions.DEFAULTS.withDateOrder(DateOrder.MDY))
                        .column("x")
                        .text(0))
                .isEqualTo("2020-03-04");
        assertThat(refusal(table("21-01-31"))).contains("withDateOrder(DateOrder.YMD)");
        assertThat(refusal(table("13/01/2020&14/01/2020&01/15/2020"))).contains("row 4", "another order");
        assertThat(refusal(table("2020-01-31&2020-02-30&2020-03-01"))).contains("'2020-02-30' is not a date");
    }

    @Test
    void letsOtherColumnsSettleANotation() {
        assertThat(read("a;b;c\n0,5;1,234;1.234\n").columns().stream().map(c -> c.text(0)))
                .containsExactly("0.5", "1.234", "1234");
        assertThat(read("a,b\n0.5,\"1,234\"\n1.5,999\n").numbers("b").values()).containsExactly(1234, 999);
        assertThat(read("a,b\n25/04/2020,03/04/2020\n").column("b").text(0)).isEqualTo("2020-04-03");
    }

    @Test
    void letsALateCellSettleANotation() {
        String whole = IntStream.range(0, 3000).mapToObj(Integer::toString).collect(Collectors.joining("&"));
        assertThat(column(whole + "&1,234&" + whole + "&0,5").text(3000)).isEqualTo("1.234");
        assertThat(column("03/04/2020&".repeat(3000) + "04/25/2020").text(0)).isEqualTo("2020-03-04");
        assertThat(column("&".repeat(3000) + "a").text(3000)).isEqualTo("a");
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 100, 5000})
    void namesOneBadCellAmongNumbers(int rows) {
        assertThat(refusal(table(counting(rows) + "&12..5&7")))
                .contains("data.csv, row " + (rows + 2) + ", column 'x': '12..5' is not a number");
        assertThat(refusal(table("12..5&" + counting(rows)))).contains("row 2, column 'x': '12..5'");
    }

    @Test
    void namesLaboratoryBoundsAndTheRemedies() {
        String text = table("0.3&<0.05&<0.05&<0.05&0.7");
        assertThat(refusal(text))
                .contains("row 3", "'<0.05'", "withMissing(List.of(\"<0.05\"))", "withCategorical", "withOnly()");
        assertThat(cells(read(text, ReadOptions.DEFAULTS.withMissing(List.of("< 0.05")))
                        .column("x")))
                .containsExactly("0.3", "", "", "", "0.7");
        assertThat(read(text, ReadOptions.DEFAULTS.withCategorical(List.of("x")))
                        .text("x")
                        .labels())
                .hasSize(3);
        assertThat(read(text, ReadOptions.DEFAULTS.withOnly(List.of("n"))).names())
                .containsExactly("n");
        assertThat(read(text, ReadOptions.DEFAULTS.withDropped(List.of("X"))).names())
                .containsExactly("n");
        assertThat(refusal(table("ND&".repeat(60) + counting(20)))).contains("'ND' is not a number");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0&1&2&3+              | 0&1&2&3
            <1&1&20&>20           | 0&1&20&21
            <0.05&0.3&≥ 5         | 0.04&0.3&5
            1&2&3 or more&under 1 | 1&2&3&0
            10&1k+&500&7          | 10&1000&500&7
            2&4&more              | 2&4&more
            2&3&3+                | 2&3&3+
            0&1-2&3+              | 0&1-2&3+
            """)
    void readsAnOpenEndThatRecurs(String written, String expected) {
        Column column = column((written + "&").repeat(5) + "NA");
        assertThat(String.join("&", cells(column))).isEqualTo((expected + "&").repeat(5));
        assertThat(column.type()).isEqualTo(written.equals(expected) ? ColumnType.TEXT : ColumnType.NUMBER);
    }

    @Test
    void saysWhatAnOpenEndBecomesAndKeepsItAsAClass() {
        String late = table(counting(3000) + "&>4000".repeat(5));
        assertThat(read(late).notes()).containsExactly("In column 'x', '>4000' is read as 4001.");
        assertThat(refusal(table(counting(3000) + "&3+"))).contains("row 3002", "'3+' is a bound");
        Table classes = read(table("0&1&2+&".repeat(5) + "0"), ReadOptions.DEFAULTS.withTarget("x"));
        assertThat(classes.text("x").labels()).containsExactly("0", "1", "2+");
    }

    /** The cells of a later file, read for a model of the training cells. */
    private List<String> later(String training, String later) {
        Table trained = read(table(training));
        Schema schema = trained.schema(List.of(trained.column("x").field()), "n");
        return cells(
                Tables.read(file(table(later)), ReadOptions.DEFAULTS, schema).column("x"));
    }

    @Test
    void readsALaterFileAsTheModelExpects() {
        assertThat(later("0&1", "True&False&&yes&0")).containsExactly("1", "0", "", "1", "0");
        assertThat(refusal(() -> later("0&1", "35&False"))).contains("'False' is not a number");
        assertThat(refusal(() -> later("0&1", "F"))).contains("'F' is not a number");
        assertThat(later("0&1&2", "3+")).containsExactly("3");
        assertThat(later("950&7", "1.5k")).containsExactly("1500");
        assertThat(later("300 K&273 K", "280K")).containsExactly("280");
        assertThat(later("1 days 01:00:00", "02:00:00")).containsExactly("7200");
        assertThat(later("2020-01-31", "20210102")).containsExactly("2021-01-02");
    }

    @Test
    void readsTruthsAndDigitsThatComeFromJava() {
        Table row = Table.ofRow(Map.of("member", true, "day", 20_200_131));
        assertThat(row.numbers("member").get(0)).isEqualTo(1);
        assertThat(row.dates("day").text(0)).isEqualTo("2020-01-31");
    }

    @Test
    void saysWhereNaMayBeALabel() {
        Table table = read(table("EU&NA&AS"));
        assertThat(cells(table.column("x"))).containsExactly("EU", "", "AS");
        assertThat(table.notes()).singleElement().asString().contains("'NA' counts as empty", "withCategorical");
        ReadOptions categorical = ReadOptions.DEFAULTS.withCategorical(List.of("x"));
        assertThat(cells(read(table("EU&NA&"), categorical).column("x"))).containsExactly("EU", "NA", "");
        assertThat(cells(read(table("EU&NA"), categorical.withMissing(List.of("NA")))
                        .column("x")))
                .containsExactly("EU", "");
        assertThat(later("EU&AS", "NA")).containsExactly("");
        assertThat(cells(Tables.read(SAMPLES.resolveSibling("regions.parquet")).column("region")))
                .containsExactly("EU", "NA", "");
    }

    @Test
    void findsDurationsAfterManyThatCouldBeTimesOfDay() {
        String clocks = IntStream.range(0, 3000)
                .mapToObj(i -> "0:%02d:%02d&".formatted(i / 60, i % 60))
                .collect(Collectors.joining());
        Column column = column(clocks + "1 day, 0:00:01");
        assertThat(List.of(column.text(61), column.text(3000))).containsExactly("61", "86401");
    }

    @ParameterizedTest
    @CsvSource({"yyyyMMdd, 2020-01-31", "ddMMyyyy, 2020-01-31", "Mddyyyy, 2020-01-31", "yyyyMM, 2020-01-01"})
    void readsDatesInDigitsAlone(String pattern, String first) {
        String days = IntStream.range(0, 200)
                .mapToObj(i -> LocalDate.of(2020, 1, 31).plusDays(11L * i).format(DateTimeFormatter.ofPattern(pattern)))
                .collect(Collectors.joining("&"));
        assertThat(column(days).type()).isEqualTo(ColumnType.DATE);
        assertThat(column(days).text(0)).isEqualTo(first);
        assertThat(refusal(table(days + "&99999999"))).contains("row 202", "'99999999' is not a date");
        for (ReadOptions numbers :
                List.of(ReadOptions.DEFAULTS.withTarget("x"), ReadOptions.DEFAULTS.withAsWritten(List.of("x")))) {
            assertThat(read(table(days), numbers).column("x").type()).isEqualTo(ColumnType.NUMBER);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {201_001, 1_012_000, 20_200_101, 1_700_000_000})
    void leavesAsNumbersWhatIsOnlyNowAndThenADate(long start) {
        String numbers =
                LongStream.range(start, start + 300).mapToObj(Long::toString).collect(Collectors.joining("&"));
        assertThat(column(numbers).type()).isEqualTo(ColumnType.NUMBER);
    }

    @Test
    void takesADeclaredNumberAsMissingInAnySpelling() {
        Table table =
                read(table("-999&" + counting(1000) + "&-999.0"), ReadOptions.DEFAULTS.withMissing(List.of("-999")));
        assertThat(IntStream.range(0, table.rows()).filter(table.column("x")::missing))
                .containsExactly(0, 1001);
    }

    @Test
    void readsTicketNumbersAsText() {
        String tickets = IntStream.range(0, 400)
                .mapToObj(i -> i % 4 == 0 ? "PC " + i : "1" + i)
                .collect(Collectors.joining("&"));
        Table table = read(table(tickets));
        assertThat(table.column("x").type()).isEqualTo(ColumnType.TEXT);
        assertThat(table.notes()).singleElement().asString().contains("'x' is read as text");
    }

    @Test
    void mergesTheSpellingsOfALabel() {
        assertThat(cells(column("Café&CAFÉ&Cafe\u0301&Café&tea")))
                .containsExactly("Café", "Café", "Café", "Café", "tea");
        assertThat(cells(column("yes&TRUE&No&yes&n&No"))).containsExactly("yes", "yes", "No", "yes", "No", "No");
        assertThat(cells(column("None&NA&Na&K"))).containsExactly("None", "", "Na", "K");
        assertThat(cells(column("AA&Aa&aa"))).containsExactly("AA", "Aa", "aa");
        assertThat(cells(column("t&y&n&f"))).containsExactly("t", "y", "n", "f");
        assertThat(read(table("a&A&b"), ReadOptions.DEFAULTS.withCategorical(List.of("x")))
                        .text("x")
                        .labels())
                .hasSize(3);
    }
}

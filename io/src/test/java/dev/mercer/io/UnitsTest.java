package dev.mercer.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.internal.columns.Unit;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.io.types.Captions;
import dev.mercer.table.Table;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A column means at prediction what it meant in training, or is refused. */
class UnitsTest extends TableFiles {
    /** 2022-01-01T15:00Z. */
    private static final double INSTANT = 1_641_049_200;

    private Table column(String cells) {
        return Tables.read(csv(cells));
    }

    /** Column v holds the cells, which are separated by bars. */
    private Path csv(String cells) {
        return file("kind,v\nx," + cells.replace("|", "\nx,") + "\n");
    }

    private static TableEncoder encoder(Table training, String column) {
        return TableEncoder.fit(training.only(List.of(column)), TableEncoder.Scaling.NONE)
                .encoder();
    }

    /** The first value of {@code column} in the later file, as a model of the training table sees it. */
    private static double later(Table training, String column, Path later, ReadOptions options) {
        TableEncoder encoder = encoder(training, column);
        Table rows = Tables.read(later, options, training.schema(encoder.inputs(), ""));
        encoder.encode(rows);
        return rows.continuous(column).get(0);
    }

    private double later(String training, String later) {
        return later(column(training), "v", csv(later), ReadOptions.DEFAULTS);
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {
                "70 kg|80 kg, 154 lb, numbers in 'lb', numbers in 'kg'",
                "70 kg|80 kg, 154, plain numbers, numbers in 'kg'",
                "70|80, 154 lb, numbers in 'lb', plain numbers",
                "45%|50%, 0.45, plain numbers, numbers in '%'",
                "45|50, 45%, numbers in '%', plain numbers",
                "$5|$6|7, €5, numbers in '€', numbers in '$'",
                "2022-01-01 08:00-07:00|2022-01-02 09:00-07:00, 2022-01-01 08:00, times with no offset, times with an offset",
                "2022-01-01T08:00Z|2022-01-02T09:00Z, 2022-01-01, times with no offset, times with an offset",
                "2022-01-01 08:00|2022-01-02 09:00, 2022-01-01 08:00 GMT, times with an offset, times with no offset",
                "2022-01-01|2022-01-02, 2022-01-01T00:00+09:00, times with an offset, times with no offset"
            })
    void anotherUnitIsRefusedByName(String training, String later, String found, String expected) {
        assertThat(refusal(() -> later(training, later)))
                .contains(
                        "data.csv, row 2, column 'v'",
                        "holds " + found,
                        "held " + expected,
                        "withAsWritten(List.of(\"v\"))");
    }

    @ParameterizedTest
    @CsvSource({
        "70 kg|80 kg, 75kg, 75",
        "70 kg|80 kg, 0, 0",
        "70 kg|80 kg, NA, NaN",
        "45%|50%, 12 %, 0.12",
        "$5|$6, 7, 7",
        "5|6, €7, 7",
        "2022-01-01 08:00-07:00|2022-01-02 09:00-07:00, 2022-01-01 17:00+02:00, " + INSTANT,
        "2022-01-01|2022-01-02, 2022-01-01 15:00, " + INSTANT
    })
    void theSameMeaningIsRead(String training, String later, Double expected) {
        assertThat(Double.valueOf(later(training, later))).isEqualTo(expected);
    }

    @Test
    void aUserCanVouchForAColumn() {
        ReadOptions vouched = ReadOptions.DEFAULTS.withAsWritten(List.of("V"));
        assertThat(later(column("45%|50%"), "v", csv("0.3"), vouched)).isEqualTo(0.3);
    }

    @Test
    void aRowOfUnitsUnderTheHeaderCounts() {
        Table training = read("a,v\n(m),(kg)\n1,70\n2,80\n3,90\n");
        assertThat(later(training, "v", file("a,v\n1,75 kg\n"), ReadOptions.DEFAULTS))
                .isEqualTo(75);
        assertThat(later(training, "v", file("a,v\n1,75\n"), ReadOptions.DEFAULTS))
                .isEqualTo(75);
        assertThat(refusal(
                        () -> later(training, "v", file("a,v\n(m),(lb)\n1,154\n2,160\n3,170\n"), ReadOptions.DEFAULTS)))
                .contains("row 3", "'lb'", "'kg'");
    }

    @Test
    void timesWithAndWithoutAnOffsetDoNotMix() {
        assertThat(refusal(() -> column("2022-01-01 08:00-07:00|2022-01-02|2022-01-03 08:00")))
                .contains("row 4", "'2022-01-03 08:00' is unlike the times with an offset");
    }

    @Test
    void parquetSaysWhetherItsTimesHaveAZone() {
        Table clocks = Tables.read(SAMPLES.resolve("clean.csv"));
        Path zoned = SAMPLES.resolve("../zoned.parquet");
        assertThat(refusal(() -> later(clocks, "seen", zoned, ReadOptions.DEFAULTS)))
                .contains("row 1", "with an offset");
        Table instants = Tables.read(zoned);
        assertThat(refusal(
                        () -> later(instants, "seen", SAMPLES.resolve("pandas-plain.parquet"), ReadOptions.DEFAULTS)))
                .contains("holds times with no offset");
        assertThat(later(instants, "seen", file("seen\n2022-01-01 08:00-07:00\n"), ReadOptions.DEFAULTS))
                .isEqualTo(INSTANT);
    }

    @Test
    void aSheetsFormatGivesItsCurrency() {
        Table dollars = Tables.read(SAMPLES.resolve("report.xlsx"));
        assertThat(later(dollars, "price", file("price\n12\n"), ReadOptions.DEFAULTS))
                .isEqualTo(12);
        assertThat(refusal(() -> later(dollars, "price", file("price\n12 EUR\n"), ReadOptions.DEFAULTS)))
                .contains("'EUR'", "'USD'");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "General | '' | false",
                "0.0% | % | true",
                "0.0\"%\" | percent | false",
                "#,##0.00\\ [$€-407];[Red]\\-#,##0.00 | € | false",
                "_($* #,##0.00_);_($* (#,##0.00) | $ | false",
                "[$-409]0.0\" kg\" | kg | false",
                "0.0,\"K\" | '' | false"
            })
    void aNumberFormatShowsAUnit(String format, String sign, boolean telling) {
        assertThat(Captions.ofFormat(164, format)).isEqualTo(new Unit(sign, telling));
    }

    @Test
    void javaTimesAreHeldToTheTrainingFilesToo() {
        TableEncoder encoder = encoder(column("2022-01-01 08:00-07:00|2022-01-01 10:00-07:00"), "v");
        assertThat(encoder.encode(Table.ofRow(Map.of("v", OffsetDateTime.parse("2022-01-01T17:00+02:00"))))
                        .get(0, 0))
                .isEqualTo(-1);
        assertThat(refusal(() -> encoder.encode(Table.ofRow(Map.of("v", LocalDateTime.parse("2022-01-01T08:00"))))))
                .contains("no offset");
    }
}

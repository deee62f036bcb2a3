package dev.mercer.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.internal.io.source.Limits;
import dev.mercer.model.Mercer;
import dev.mercer.model.Method;
import dev.mercer.table.Column;
import dev.mercer.table.Table;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Workbooks, Parquet, gzip and standard input, and the limits on them all. */
class FormatsTest extends TableFiles {
    private final Table clean = Tables.read(SAMPLES.resolve("clean.csv"));

    @Test
    void readsTheCleanSample() {
        assertThat(clean.columns().stream().map(column -> column.type() + " " + column.text(0)))
                .containsExactly(
                        "NUMBER -2799",
                        "NUMBER -22.5149",
                        "NUMBER 6960.01",
                        "TEXT Oslo",
                        "TEXT true",
                        "DATE 1985-03-22",
                        "DATE 2023-05-22T01:03:24",
                        "NUMBER 1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pandas-plain.parquet",
                "pandas-snappy.parquet",
                "pandas-gzip.parquet",
                "pandas-zstd.parquet",
                "pandas-lz4.parquet",
                "pandas-index-category-float.parquet",
                "pages-v2.parquet",
                "with-list.parquet",
                "duckdb.parquet",
                "parts",
                "pandas.xlsx",
                "report.xlsx",
                "merged.xlsx",
                "iso-dates.xlsx",
                "strict.xlsx",
                "polars.parquet"
            })
    void readsWhatOtherProgramsWrite(String name) {
        assertSameCells(Tables.read(SAMPLES.resolve(name)), clean);
        List<Column> some = List.of(clean.column("seen"), clean.column("town"), clean.column("batch"));
        var schema = clean.schema(some.stream().map(Column::field).toList(), "price");
        assertSameCells(Tables.read(SAMPLES.resolve(name), ReadOptions.DEFAULTS, schema), Table.of(some));
    }

    @ParameterizedTest
    @ValueSource(strings = {"clean.csv", "duckdb.parquet", "pandas.xlsx"})
    void readsGzipAndStandardInput(String name) throws IOException {
        byte[] bytes = Files.readAllBytes(SAMPLES.resolve(name));
        ByteArrayOutputStream twoMembers = new ByteArrayOutputStream();
        twoMembers.write(gzip(Arrays.copyOf(bytes, 500)));
        twoMembers.write(gzip(Arrays.copyOfRange(bytes, 500, bytes.length)));
        assertSameCells(Tables.read(file(twoMembers.toByteArray())), clean);
        InputStream before = System.in;
        try {
            System.setIn(new ByteArrayInputStream(bytes));
            assertSameCells(Tables.read(Path.of("-")), clean);
        } finally {
            System.setIn(before);
        }
    }

    @Test
    void choosesASheet() {
        Path report = SAMPLES.resolve("report.xlsx");
        assertSameCells(Tables.read(report, ReadOptions.DEFAULTS.withSheet("sales 2021")), clean);
        assertThat(Tables.read(report, ReadOptions.DEFAULTS.withSheet("2")).rowNumber(0))
                .isEqualTo(4);
        assertThat(refusal(() -> Tables.read(report, ReadOptions.DEFAULTS.withSheet("Sales 2012"))))
                .endsWith("did you mean 'Sales 2021'?");
    }

    @Test
    void readsASheetsElapsedTimesDigitsAndFormulas() {
        Table table = Tables.read(SAMPLES.resolveSibling("cells.xlsx"));
        assertThat(contents(table))
                .containsExactly(
                        "took NUMBER [5664, 92064, 6048000]",
                        "day DATE [2020-01-31, 2020-12-01, 2021-02-03]",
                        "early DATE [1900-02-28, 1900-03-01, 1970-01-01T14:30]",
                        "note TEXT [bold and plain, =1+1, a\rb]");
    }

    @Test
    void tellsATableFromOtherFiles() {
        assertThat(Tables.recognises(SAMPLES.resolve("parts"))).isTrue();
        assertThat(Tables.recognises(SAMPLES.resolve("clean.csv"))).isTrue();
        assertThat(Tables.recognises(file("Dear reader\n"))).isFalse();
    }

    @Test
    void saysWhatAFileIsInstead() throws IOException {
        ByteArrayOutputStream model = new ByteArrayOutputStream();
        Mercer.trainer()
                .target("size")
                .method(Method.LINEAR)
                .fit(clean.only(List.of("size", "count")))
                .save(model);
        assertThat(refusal(() -> Tables.read(file(model.toByteArray())))).contains("is a Mercer model, not a table");
        assertThat(refusal("svm_type c_svc\nkernel_type rbf\n")).contains("is a LIBSVM model, not a table");
        assertThat(refusal("")).endsWith("is empty");
        assertThat(refusal("a,b\n")).endsWith("has no rows of data");
        assertThat(refusal("[{\"a\": 1}]")).contains("JSON");
        assertThat(refusal("<!DOCTYPE html>\n<html>")).contains("web page");
        assertThat(refusal(() -> Tables.read(file(new byte[] {(byte) 0xD0, (byte) 0xCF, 0x11, (byte) 0xE0}))))
                .contains(".xls");
        assertThat(refusal(() -> Tables.read(file(zip("data.csv", new byte[1])))))
                .contains("not an .xlsx");
        assertThat(refusal(() -> Tables.read(folder.resolve("dta.csv"))))
                .contains("no file", "did you mean 'data.csv'?");
        assertThat(refusal(() -> Tables.read(folder))).contains("folder");
        byte[] packed = gzip(Files.readAllBytes(SAMPLES.resolve("clean.csv")));
        assertThat(refusal(() -> Tables.read(file(Arrays.copyOf(packed, packed.length - 9)))))
                .contains("cut short");
    }

    private static byte[] zip(String name, byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry(name));
            zip.write(content);
        }
        return bytes.toByteArray();
    }

    @Test
    void refusesWhatIsPastALimit() throws IOException {
        assertThat(read("1,".repeat(Limits.COLUMNS - 1) + "1\n").columns()).hasSize(Limits.COLUMNS);
        assertThat(refusal("1,".repeat(Limits.COLUMNS) + "1\n")).contains("limit of 100000");
        assertThat(read("a,b\n1," + "x".repeat(Limits.CELL_CHARS)).column("b").text(0))
                .hasSize(Limits.CELL_CHARS);
        assertThat(refusal("a,b\n1," + "x".repeat(Limits.CELL_CHARS + 1))).contains("row 2", "limit of 1000000");
        assertThat(refusal("a,b\n1,\"" + "x\n".repeat(2 * Limits.CELL_CHARS))).contains("row 2", "quote");

        byte[] spaces = (" ".repeat(1 << 16) + "\n").repeat(1100).getBytes(UTF_8);
        assertThat(refusal(() -> Tables.read(file(gzip(spaces))))).contains("unpacks to more than");
        Path workbook = file(zip("[Content_Types].xml", spaces));
        assertThat(refusal(() -> Tables.read(workbook))).contains("unpacks to more than");
    }
}

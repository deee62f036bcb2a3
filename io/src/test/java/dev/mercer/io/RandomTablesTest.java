package dev.mercer.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Column;
import dev.mercer.table.DateColumn;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded properties: any table in any dialect reads back equal, and any damage is at worst an input error. */
class RandomTablesTest extends TableFiles {
    private static final List<String> LABELS =
            List.of("red", "dark blue", "a,b", "c;d", "e|f", "say \"hi\"", "two\nlines", "tab\tbed", "Zürich", "東京");

    @SafeVarargs
    private static <T> T any(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** A way of saving tables, whose numbers and dates are spelled by the JDK's own formatters. */
    private static final class Dialect {
        final Random random;
        final String separator;
        final String lineEnd;
        final String gap;
        final boolean quotesAll;
        final DecimalFormat numbers;
        final DateTimeFormatter dates;

        Dialect(Random random) {
            this.random = random;
            separator = any(random, ",", ";", "\t", "|");
            lineEnd = any(random, "\n", "\r\n", "\r");
            gap = any(random, "", "", " ");
            quotesAll = random.nextInt(4) == 0;
            Locale locale = any(random, Locale.US, Locale.GERMANY, Locale.FRANCE, Locale.forLanguageTag("de-CH"));
            numbers = new DecimalFormat(
                    any(random, "0.####", "0.0000", "#,##0.####", "0.#########E0", "€#,##0.0000;(€#,##0.0000)"),
                    DecimalFormatSymbols.getInstance(locale));
            dates = DateTimeFormatter.ofPattern(
                    any(
                            random,
                            "yyyy-MM-dd",
                            "dd/MM/yyyy",
                            "M/d/yyyy",
                            "dd.MM.yyyy",
                            "d MMM yyyy",
                            "EEEE, MMMM d, yyyy"),
                    Locale.US);
        }

        String cell(Column column, int row) {
            if (column.missing(row)) {
                return any(random, "", "NA", "?", "#N/A");
            } else if (column instanceof NumberColumn) {
                return numbers.format(new BigDecimal(column.text(row)));
            }
            return column instanceof DateColumn ? dates.format(LocalDate.parse(column.text(row))) : column.text(row);
        }

        String line(List<String> cells) {
            return cells.stream()
                    .map(cell -> quotesAll || cell.contains(separator) || cell.contains("\"") || cell.contains("\n")
                            ? '"' + cell.replace("\"", "\"\"") + '"'
                            : cell)
                    .collect(Collectors.joining(separator + gap, "", lineEnd));
        }

        byte[] save(Table table) {
            StringBuilder text = new StringBuilder(any(random, "", "", "Results, final" + lineEnd + lineEnd));
            text.append(line(table.names()));
            for (int row = 0; row < table.rows(); row++) {
                List<String> cells = new ArrayList<>();
                for (Column column : table.columns()) {
                    cells.add(cell(column, row));
                }
                text.append(line(cells)).append(random.nextInt(50) == 0 ? lineEnd : "");
            }
            Charset encoding = any(random, StandardCharsets.UTF_8, StandardCharsets.UTF_16, StandardCharsets.UTF_16LE);
            byte[] bytes = ((encoding.equals(StandardCharsets.UTF_16LE) ? "\uFEFF" : "") + text).getBytes(encoding);
            return random.nextInt(4) == 0 ? gzip(bytes) : bytes;
        }
    }

    /** One row of each column of numbers or dates can be read in one way only, so that no column is ambiguous. */
    private static Table table(Random random) {
        int rows = any(random, 3, 20, 150, 700);
        List<Column> columns = new ArrayList<>();
        for (int j = 0, count = 2 + random.nextInt(6); j < count; j++) {
            int telling = random.nextInt(rows);
            double gaps = j < 2 ? 0 : any(random, 0.0, 0.1, 0.6);
            double[] values = new double[rows];
            String[] labels = new String[rows];
            int kind = random.nextInt(4);
            double step = any(random, 1.0, 100.0, 1000.0, 10_000.0);
            for (int row = 0; row < rows; row++) {
                boolean gap = row != telling && random.nextDouble() < gaps;
                double day = row == telling ? 30 : random.nextInt(40_000) - 15_000;
                double number = row == telling ? 0.25 : (random.nextInt(2_000_000) - 1_000_000) / step;
                values[row] = gap ? Double.NaN : kind == 0 ? day * DateColumn.SECONDS_PER_DAY : number;
                labels[row] = gap ? "" : LABELS.get(random.nextInt(LABELS.size()));
            }
            String name = any(random, "mass ", "Größe_", "price, net ") + j;
            columns.add(
                    kind == 0
                            ? new DateColumn(name, values, Notation.PLAIN)
                            : kind == 1 ? TextColumn.of(name, labels) : NumberColumn.of(name, values));
        }
        return Table.of(columns);
    }

    @Test
    void anyTableInAnyDialectReadsBackEqual() {
        for (int seed = 0; seed < Integer.getInteger("tables", 300); seed++) {
            Random random = new Random(seed * 7919L);
            Table table = table(random);
            byte[] saved = new Dialect(random).save(table);
            try {
                assertThat(contents(Tables.read(file(saved))))
                        .as("seed %d", seed)
                        .isEqualTo(contents(table));
            } catch (InputException e) {
                throw new AssertionError("seed " + seed, e);
            }
        }
    }

    private static byte[] damaged(byte[] whole, Random random) {
        byte[] bytes = whole.clone();
        for (int blows = 1 + random.nextInt(3); blows > 0 && bytes.length > 0; blows--) {
            int at = random.nextInt(bytes.length);
            int end = Math.min(bytes.length, at + 1 + random.nextInt(20));
            switch (random.nextInt(8)) {
                case 0 -> bytes = Arrays.copyOf(bytes, at);
                case 1 -> Arrays.fill(bytes, at, end, any(random, (byte) 0, (byte) -1, (byte) '9'));
                case 2 -> System.arraycopy(bytes, random.nextInt(bytes.length - (end - at) + 1), bytes, at, end - at);
                case 3, 4 -> bytes[at] = (byte) "\",;:\n.-e/ ".charAt(random.nextInt(10));
                default -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
            }
        }
        return bytes;
    }

    @ParameterizedTest
    @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    @ValueSource(
            strings = {
                "clean.csv",
                "dialects",
                "libsvm",
                "arff",
                "report.xlsx",
                "pandas-plain.parquet",
                "pandas-zstd.parquet",
                "duckdb.parquet",
                "pages-v2.parquet"
            })
    void damageIsAtWorstAnInputError(String sample) throws IOException {
        int refused = 0;
        for (int seed = 0; seed < Integer.getInteger("tables", 100); seed++) {
            Random random = new Random(seed * 7919L);
            byte[] whole = switch (sample) {
                case "dialects" -> new Dialect(random).save(table(random));
                case "libsvm" ->
                    "+1 qid:1 1:0.5 3:-1e2 # x\n-1 2:7 10:1\n".repeat(5).getBytes(StandardCharsets.UTF_8);
                case "arff" ->
                    ("@relation r\n@attribute a real\n@attribute b {x,'y z'}\n@data\n" + "1.5,'y z'\n{0 2}\n".repeat(5))
                            .getBytes(StandardCharsets.UTF_8);
                default -> Files.readAllBytes(SAMPLES.resolve(sample));
            };
            try {
                Table read = Tables.read(file(damaged(whole, random)));
                Table features = read.sparse() ? read.without(List.of("label")) : read;
                TableEncoder encoder =
                        TableEncoder.fit(features, TableEncoder.Scaling.NONE).encoder();
                Table typed = Tables.read(
                        file(damaged(whole, random)), ReadOptions.DEFAULTS, read.schema(encoder.inputs(), ""));
                assertThat(encoder.encode(typed).rows()).isEqualTo(typed.rows());
            } catch (InputException e) {
                assertThat(e.getMessage())
                        .as("seed %d", seed)
                        .contains("data.csv")
                        .doesNotContainPattern("\\p{Cntrl}");
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }
}

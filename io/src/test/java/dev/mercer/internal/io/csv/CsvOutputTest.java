package dev.mercer.internal.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.io.ReadOptions;
import dev.mercer.io.TableFiles;
import dev.mercer.table.Table;
import java.io.ByteArrayOutputStream;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvOutputTest extends TableFiles {
    private static String written(String cell) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CsvOutput csv = new CsvOutput(bytes);
        csv.text(cell).endRow();
        csv.flush();
        return bytes.toString(UTF_8).strip();
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+cmd|x", "-2+3", "@SUM(A1)", "\t=A1", " =A1", "-1|=A1", "＝A1"})
    void keepsAFormulaText(String cell) {
        assertThat(written(cell)).isEqualTo("'" + cell);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "+1", "-1.5e-3", "-1|1", "-", "a=b", "007"})
    void leavesOtherCellsAlone(String cell) {
        assertThat(written(cell)).isEqualTo(cell);
    }

    @ParameterizedTest
    @ValueSource(strings = {"de-DE", "tr-TR", "ar-EG"})
    void readsAndWritesTheSameBytesInAnyLocale(String tag) {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            Table table = read(
                    "ID,DAY,TITLE\n1234.5,1 APRIL 2020,\"I, \"\"x\"\"\"\nNIL,2 APRIL 2020,b\n",
                    ReadOptions.DEFAULTS.withTarget("id"));
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            CsvOutput.write(table, bytes);
            assertThat(bytes.toString(UTF_8))
                    .isEqualTo("ID,DAY,TITLE\n1234.5,2020-04-01,\"I, \"\"x\"\"\"\n,2020-04-02,b\n");
        } finally {
            Locale.setDefault(before);
        }
    }
}

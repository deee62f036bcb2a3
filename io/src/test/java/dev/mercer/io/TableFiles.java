package dev.mercer.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mercer.numeric.InputException;
import dev.mercer.table.Column;
import dev.mercer.table.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of the readers share. */
public abstract class TableFiles {
    /** Written by make.py, which lies there too. */
    static final Path SAMPLES = Path.of("src/test/resources/tables");

    @TempDir
    Path folder;

    Path file(byte[] bytes) {
        try {
            return Files.write(folder.resolve("data.csv"), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path file(String text) {
        return file(text.getBytes(UTF_8));
    }

    public Table read(String text) {
        return Tables.read(file(text));
    }

    public Table read(String text, ReadOptions options) {
        return Tables.read(file(text), options);
    }

    String refusal(String text) {
        return refusal(() -> read(text));
    }

    static String refusal(Executable reading) {
        return assertThrows(InputException.class, reading).getMessage();
    }

    static byte[] gzip(byte[] bytes) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    static List<String> cells(Column column) {
        return IntStream.range(0, column.rows()).mapToObj(column::text).toList();
    }

    static List<String> contents(Table table) {
        return table.columns().stream()
                .map(column -> column.name() + " " + column.type() + " " + cells(column))
                .toList();
    }

    static void assertSameCells(Table actual, Table expected) {
        assertThat(contents(actual)).isEqualTo(contents(expected));
    }
}

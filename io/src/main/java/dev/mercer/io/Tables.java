package dev.mercer.io;

import dev.mercer.numeric.InputException;
import dev.mercer.table.Schema;
import dev.mercer.table.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads tables from CSV and TSV files, Excel workbooks, Parquet files or folders, and ARFF and LIBSVM files. The format is told
 * from the contents, text may be gzipped, and the path {@code -} is standard input. Whatever is wrong with a file is an
 * {@link InputException} that names the cell and the remedy.
 */
public final class Tables {
    private Tables() {}

    /** Reads every column, and works out its type. */
    public static Table read(Path path) {
        return read(path, ReadOptions.DEFAULTS);
    }

    public static Table read(Path path, ReadOptions options) {
        return new TableStream(path, options, null, List.of()).readWhole();
    }

    /** Whether this is a file or folder that starts as a table of several columns does. A pipe is not looked into. */
    public static boolean recognises(Path path) {
        if (!Files.isRegularFile(path) && !Files.isDirectory(path)) {
            return false;
        }
        try (TableStream rows = new TableStream(path, ReadOptions.DEFAULTS, null, List.of())) {
            TableStream.Batch first = rows.next();
            return first != null && first.table().columns().size() > 1;
        } catch (InputException e) {
            return false;
        }
    }

    /** Reads a model's columns, with the model's types and under the model's names. */
    public static Table read(Path path, ReadOptions options, Schema schema) {
        return new TableStream(path, options, schema, List.of()).readWhole();
    }

    /** As {@link #read(Path, ReadOptions, Schema)}, a batch at a time, with the {@code keep} columns copied as text. */
    public static TableStream open(Path path, ReadOptions options, Schema schema, List<String> keep) {
        return new TableStream(path, options, schema, keep);
    }
}

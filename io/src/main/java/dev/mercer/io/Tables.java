package dev.mercer.io;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.io.formats.Formats;
import dev.mercer.internal.io.source.Request;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Schema;
import dev.mercer.table.Table;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads tables from CSV and TSV files, Excel workbooks, Parquet files or folders, and LIBSVM files. The format is told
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
        return readAll(path, options, null);
    }

    /** Reads a model's columns, with the model's types and under the model's names. */
    public static Table read(Path path, ReadOptions options, Schema schema) {
        return readAll(path, options, schema);
    }

    /** As {@link #read(Path, ReadOptions, Schema)}, a batch at a time, with the {@code keep} columns copied as text. */
    public static TableStream open(Path path, ReadOptions options, Schema schema, List<String> keep) {
        return new TableStream(path, request(path, options, schema, keep));
    }

    private static Table readAll(Path path, ReadOptions options, @Nullable Schema schema) {
        try (TableStream stream = new TableStream(path, request(path, options, schema, List.of()))) {
            return stream.rest();
        }
    }

    private static Request request(Path path, ReadOptions options, @Nullable Schema schema, List<String> keep) {
        String source = Formats.isStandardInput(path) ? "standard input" : Names.printable(path.toString());
        return new Request(source, options.settings(), schema, List.copyOf(keep), new LinkedHashSet<>());
    }
}

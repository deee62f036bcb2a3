package dev.mercer.io;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.io.arff.ArffRows;
import dev.mercer.internal.io.csv.CsvRows;
import dev.mercer.internal.io.csv.Separators;
import dev.mercer.internal.io.excel.ExcelRows;
import dev.mercer.internal.io.headers.GridBatches;
import dev.mercer.internal.io.libsvm.LibsvmBatches;
import dev.mercer.internal.io.parquet.ParquetRows;
import dev.mercer.internal.io.source.Batches;
import dev.mercer.internal.io.source.Preview;
import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.io.source.RowSource;
import dev.mercer.internal.io.source.Spool;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens a file with the reader that its first bytes call for. A format's library is loaded only if it is used. */
final class Formats {
    private static final int BUFFER_BYTES = 1 << 16;

    private Formats() {}

    static boolean isStandardInput(Path path) {
        return path.toString().equals("-");
    }

    static Batches open(Path path, Request request) throws IOException {
        if (isStandardInput(path)) {
            return open(System.in, null, request);
        } else if (Files.isDirectory(path)) {
            return grid(ParquetRows.ofFolder(path, request), request);
        } else if (!Files.exists(path)) {
            throw new InputException("there is no file " + request.source() + nearest(path));
        }
        InputStream bytes = new FileInputStream(path.toFile());
        try {
            return open(bytes, Files.isRegularFile(path) ? path : null, request);
        } catch (IOException | RuntimeException e) {
            bytes.close();
            throw e;
        }
    }

    private static String nearest(Path path) {
        String[] siblings = path.toAbsolutePath().resolveSibling(".").toFile().list();
        Names names = new Names(siblings == null ? List.of() : List.of(siblings));
        int nearest = names.nearest(String.valueOf(path.getFileName()));
        return nearest == Names.ABSENT
                ? "; check the path"
                : "; did you mean " + Names.quoted(names.list().get(nearest)) + "?";
    }

    /** {@code file} is where the same bytes can be read in any order, if there is such a place. */
    private static Batches open(InputStream raw, @Nullable Path file, Request request) throws IOException {
        InputStream bytes = new BufferedInputStream(raw, BUFFER_BYTES);
        String magic = magic(bytes);
        boolean gzipped = magic.startsWith("\u001f\u008b");
        if (gzipped) {
            bytes = new BufferedInputStream(new Gunzip(bytes, request.source()), BUFFER_BYTES);
            magic = magic(bytes);
        }
        boolean workbook = magic.startsWith("PK\3\4");
        if (workbook || isParquet(magic)) {
            Spool spool = file == null || gzipped ? Spool.copy(bytes) : new Spool(file, false);
            bytes.close();
            try {
                return grid(workbook ? ExcelRows.open(spool, request) : ParquetRows.ofFile(spool, request), request);
            } catch (IOException | RuntimeException e) {
                spool.close();
                throw e;
            }
        }
        refuseOtherFormats(magic, request.source());
        TextDecoder decoder = new TextDecoder(bytes, request);
        try {
            return text(decoder, request);
        } catch (InputException e) {
            throw decoder.explained(e);
        }
    }

    private static String magic(InputStream bytes) throws IOException {
        bytes.mark(8);
        byte[] start = bytes.readNBytes(8);
        bytes.reset();
        return new String(start, StandardCharsets.ISO_8859_1);
    }

    /** A control character follows the mark, as it does not in a header such as {@code PARENT}. */
    private static boolean isParquet(String magic) {
        return (magic.startsWith("PAR1") || magic.startsWith("PARE"))
                && magic.chars().anyMatch(c -> c < ' ' && !Character.isWhitespace(c));
    }

    private static void refuseOtherFormats(String magic, String source) {
        String problem = null;
        if (magic.startsWith("\u0089MERCER")) {
            problem = "a Mercer model, not a table; name the file that holds the rows";
        } else if (magic.equals(LibsvmModels.FIRST_WORD)) {
            problem = "a LIBSVM model, not a table; name the file that holds the rows";
        } else if (magic.startsWith("ARROW1") || magic.startsWith("FEA1")) {
            problem = "an Arrow or Feather file; save the table as Parquet or CSV";
        } else if (magic.startsWith("\u00d0\u00cf\u0011\u00e0")) {
            problem = "an old .xls workbook, or one with a password; save it as .xlsx or CSV";
        } else if (Stream.of("BZh91AY", "\u00fd7zXZ", "(\u00b5/\u00fd").anyMatch(magic::startsWith)) {
            problem = "packed with bzip2, xz or zstd; unpack it first, or pipe it in and give - as the file";
        } else if (magic.startsWith("{\"")
                || magic.startsWith("[{")
                || magic.strip().equals("[\n  {")) {
            problem = "JSON; save the table as CSV or Parquet";
        } else if (magic.startsWith("<?xml") || magic.startsWith("<!DOC") || magic.startsWith("<html")) {
            problem = "a web page or XML; download or save the table itself as CSV";
        } else if (magic.startsWith("%PDF-")) {
            problem = "a PDF; save the table as CSV";
        }
        if (problem != null) {
            throw new InputException(source + " is " + problem);
        }
    }

    private static Batches text(Reader text, Request request) throws IOException {
        Preview preview = Preview.of(text);
        if (preview.isBinary()) {
            throw InputException.of(
                    "%s is not a table: Mercer reads CSV, TSV, .xlsx, Parquet, ARFF and LIBSVM files. If it is text, name"
                            + " its encoding with %s",
                    request.source(), Setting.ENCODING);
        }
        if (ArffRows.recognises(preview.text())) {
            return grid(new ArffRows(preview.whole(), request), request);
        } else if (request.settings().separator == null && LibsvmBatches.recognises(preview.text(), request)) {
            return new LibsvmBatches(preview.whole(), request);
        }
        char separator = Separators.choose(preview, request);
        boolean spaced =
                preview.text().contains(separator + " ") || preview.text().indexOf('"') >= 0;
        return grid(new CsvRows(preview.whole(), separator, spaced, request.source()), request);
    }

    private static Batches grid(RowSource rows, Request request) throws IOException {
        try {
            return new GridBatches(rows, request);
        } catch (IOException | RuntimeException e) {
            rows.close();
            throw e;
        }
    }
}

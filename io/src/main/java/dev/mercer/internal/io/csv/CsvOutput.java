package dev.mercer.internal.io.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.io.types.NumberSpelling;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Column;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Writes CSV that is the same bytes in every locale: UTF-8, commas, points and line feeds. Text that a spreadsheet
 * would run as a formula gets an apostrophe before it. A failure to write is an {@link UncheckedIOException}.
 */
public final class CsvOutput {
    private final CsvWriter writer;
    private final List<String> cells = new ArrayList<>();

    /** Writes to {@code out}, which it buffers and never closes. Call {@link #flush} at the end. */
    public CsvOutput(OutputStream out) {
        writer = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .bufferSize(1 << 16)
                .build(out);
    }

    /** Writes a whole table, with its header. */
    public static void write(Table table, OutputStream out) {
        CsvOutput csv = new CsvOutput(out);
        table.names().forEach(csv::text);
        csv.endRow();
        for (int row = 0; row < table.rows(); row++) {
            for (Column column : table.columns()) {
                csv.cells.add(column instanceof TextColumn ? inert(column.text(row)) : column.text(row));
            }
            csv.endRow();
        }
        csv.flush();
    }

    /** Writes the names of the columns that are copied, and then of our {@code own}, which they may not share. */
    public void header(List<TextColumn> kept, List<String> own) {
        for (TextColumn column : kept) {
            if (own.contains(column.name())) {
                throw new InputException("cannot keep column " + Names.quoted(column.name())
                        + ", since the output has a column of that name; rename it");
            }
            text(column.name());
        }
        own.forEach(this::text);
        endRow();
    }

    public CsvOutput text(String cell) {
        cells.add(inert(cell));
        return this;
    }

    /** A number that reads back exactly: empty for NaN, and {@code inf} or {@code -inf} if it is infinite. */
    public CsvOutput number(double value) {
        cells.add(Double.isInfinite(value) ? (value > 0 ? "inf" : "-inf") : Decimals.text(value));
        return this;
    }

    public void endRow() {
        try {
            writer.writeRecord(cells);
        } catch (UncheckedIOException e) {
            throw failure(Objects.requireNonNull(e.getCause()));
        }
        cells.clear();
    }

    public void flush() {
        try {
            writer.flush();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static UncheckedIOException failure(IOException cause) {
        return new UncheckedIOException("cannot write the output: " + cause.getMessage(), cause);
    }

    private static String inert(String cell) {
        String trimmed = cell.trim();
        boolean formula = !trimmed.isEmpty() && "=+-@＝＋－＠".indexOf(trimmed.charAt(0)) >= 0;
        return formula && !isNumbers(cell) ? "'" + cell : cell;
    }

    /** A sign alone, a number such as -1, and a label set such as -1|1 can run nothing. */
    private static boolean isNumbers(String cell) {
        NumberSpelling numbers = new NumberSpelling();
        for (String part : cell.split("\\|", -1)) {
            if (Double.isNaN(numbers.read(part, Notation.DECIMAL_POINT))
                    && Double.isNaN(numbers.read(part, Notation.DECIMAL_COMMA))) {
                return cell.equals("-") || cell.equals("+");
            }
        }
        return true;
    }
}

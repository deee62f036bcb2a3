package dev.mercer.internal.io.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.mercer.internal.io.source.Limits;
import dev.mercer.internal.io.source.Row;
import dev.mercer.internal.io.source.RowSource;
import dev.mercer.numeric.InputException;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;

/** The rows of delimited text, split by FastCSV straight into a {@link Row}. */
public final class CsvRows extends CsvCallbackHandler<Row> implements RowSource {
    private final Reader text;
    private final char separator;
    private final Iterator<Row> records;
    private Row row;

    /** With {@code spaced}, spaces may stand around quotes, at some cost in speed. */
    public CsvRows(Reader text, char separator, boolean spaced, String source) {
        this.text = text;
        this.separator = separator;
        row = new Row(source);
        records = CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(spaced)
                .allowUnclosedQuote(false)
                .maxBufferSize(2 * Limits.CELL_CHARS)
                .build(this, separator == ' ' ? new TabsAsSpaces(text) : text)
                .iterator();
    }

    @Override
    public boolean next(Row next) throws IOException {
        row = next;
        try {
            return records.hasNext() && records.next() != null;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (CsvParseException e) {
            if (e.getCause() instanceof InputException cause) {
                throw cause;
            } else if (e.getCause() instanceof OutOfMemoryError cause) {
                throw cause;
            } else if (String.valueOf(e.getMessage()).contains("buffer size")) {
                throw row.tooLong();
            }
            throw new InputException(
                    row.where() + ", column " + (row.size() + 1) + ": a quote is not closed, or text follows a closing"
                            + " quote; put the whole cell in quotes, and write each quote inside it twice",
                    e);
        }
    }

    @Override
    public char separator() {
        return separator;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    @Override
    protected void beginRecord(long line) {
        row.start(line);
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
        // Between spaces, the mark that makes a header a comment would be a cell of its own.
        boolean padding = separator == ' '
                && !quoted
                && (length == 0 || (length == 1 && buffer[offset] == '#' && row.size() == 0));
        if (!padding) {
            row.add(buffer, offset, length, quoted);
        }
    }

    @Override
    protected Row buildRecord() {
        return row;
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return row.size();
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {
        throw new IllegalStateException("comments are off");
    }

    @Override
    protected void setEmpty() {
        // The row was emptied when it began.
    }

    private static final class TabsAsSpaces extends FilterReader {
        TabsAsSpaces(Reader text) {
            super(text);
        }

        @Override
        public int read(char[] chars, int offset, int length) throws IOException {
            int count = super.read(chars, offset, length);
            for (int i = offset; i < offset + count; i++) {
                chars[i] = chars[i] == '\t' ? ' ' : chars[i];
            }
            return count;
        }
    }
}

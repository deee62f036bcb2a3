package dev.mercer.internal.io.libsvm;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.io.source.Batches;
import dev.mercer.internal.io.source.Limits;
import dev.mercer.internal.io.types.MissingTokens;
import dev.mercer.internal.io.types.NumberSpelling;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Column;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.TextColumn;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads lines of {@code label [qid:n] index:value ... [# comment]}. */
final class LibsvmParser implements Closeable {
    /** Some lines, with their numbers in the file. {@code queries} is one column, or none if no line has a qid. */
    @SuppressWarnings("ArrayRecordComponent") // Handed over once, and never compared.
    record Rows(NumberColumn labels, Column.Sparse features, List<TextColumn> queries, int[] numbers) {}

    private static final int LONGEST_TOKEN = 512;
    private static final String QUERY = Column.Sparse.QUERY + ":";

    private final Reader text;
    private final String source;
    private final MissingTokens missing;
    private final char[] buffer = new char[1 << 14];
    private final char[] token = new char[LONGEST_TOKEN];
    private int position;
    private int limit;
    private int line;
    private boolean afterReturn;
    private boolean ended;

    private int[] indices = new int[0];
    private double[] values = new double[0];
    private int entries;
    private double label;
    private @Nullable String query;

    LibsvmParser(Reader text, String source, MissingTokens missing) {
        this.text = text;
        this.source = source;
        this.missing = missing;
    }

    /** The next lines, about {@code cells} values' worth, or null at the end. */
    @Nullable
    Rows read(long cells) throws IOException {
        int[] starts = new int[257];
        int[] numbers = new int[256];
        double[] labels = new double[256];
        indices = new int[1024];
        values = new double[1024];
        entries = 0;
        List<@Nullable String> queries = new ArrayList<>();
        int rows = 0;
        while (!ended && entries + (long) Batches.LEAST_ROW_CELLS * rows < cells) {
            if (rows == labels.length) {
                Limits.checkMemory(source, 32L * rows, rows);
                starts = Arrays.copyOf(starts, 2 * rows + 1);
                numbers = Arrays.copyOf(numbers, 2 * rows);
                labels = Arrays.copyOf(labels, 2 * rows);
            }
            if (readLine()) {
                sort(starts[rows]);
                labels[rows] = label;
                queries.add(query);
                numbers[rows++] = line;
                starts[rows] = entries;
            }
        }
        if (rows == 0) {
            return null;
        }
        NumberColumn target = new NumberColumn(Column.Sparse.LABEL, Arrays.copyOf(labels, rows), Notation.PLAIN);
        List<TextColumn> groups = queries.stream().anyMatch(Objects::nonNull)
                ? List.of(TextColumn.of(Column.Sparse.QUERY, queries.toArray(String[]::new)))
                : List.of();
        return new Rows(target, block(Arrays.copyOf(starts, rows + 1)), groups, Arrays.copyOf(numbers, rows));
    }

    private Column.Sparse block(int[] starts) {
        int first = 1;
        int last = 0;
        for (int entry = 0; entry < entries; entry++) {
            first = Math.min(first, indices[entry]);
            last = Math.max(last, indices[entry]);
        }
        indices = Arrays.copyOf(indices, entries);
        values = Arrays.copyOf(values, entries);
        for (int entry = 0; entry < entries; entry++) {
            indices[entry] -= first;
        }
        return new Column.Sparse(
                Column.Sparse.FEATURES, new SparsePoints(last + 1 - first, starts, indices, values), first);
    }

    /** Reads one line; false if it was empty or a comment. */
    private boolean readLine() throws IOException {
        line++;
        label = Double.NaN;
        query = null;
        int tokens = 0;
        int length = 0;
        boolean comment = false;
        while (true) {
            int c = position < limit || fill() ? buffer[position++] : '\n';
            boolean secondHalf = afterReturn && c == '\n' && !ended;
            afterReturn = c == '\r';
            comment |= c == '#';
            if (c > ' ' && !comment) {
                if (length == token.length) {
                    throw fault(length, "is too long to be a label or an index:value pair");
                }
                token[length++] = (char) c;
                continue;
            }
            if (length > 0) {
                take(length, tokens++ == 0);
                length = 0;
            }
            if ((c == '\n' || c == '\r') && !secondHalf) {
                return tokens > 0;
            }
        }
    }

    private boolean fill() throws IOException {
        Workers.checkInterrupted();
        position = 0;
        limit = text.read(buffer);
        ended = limit < 0;
        return !ended;
    }

    private void take(int length, boolean first) {
        int colon = 0;
        long index = 0;
        for (; colon < length && NumberSpelling.isDigit(token[colon]); colon++) {
            index = Math.min(10 * index + (token[colon] - '0'), Integer.MAX_VALUE);
        }
        if (colon > 0 && colon < length && token[colon] == ':') {
            double value = NumberSpelling.plain(token, colon + 1, length, '.');
            if (Double.isNaN(value)) {
                throw fault(
                        length, "has no finite number after its colon; correct the pair, or leave it out for a zero");
            } else if (index > Limits.SPARSE_INDEX) {
                throw fault(
                        length, "has an index past the limit of " + Limits.SPARSE_INDEX + "; renumber the features");
            }
            add((int) index, value);
        } else if (first) {
            label = NumberSpelling.plain(token, 0, length, '.');
            if (Double.isNaN(label) && !missing.amongValues(new String(token, 0, length))) {
                throw fault(length, "is not a label: each line must start with one number");
            }
            label = missing.isDeclared(label) ? Double.NaN : label;
        } else if (new String(token, 0, length).startsWith(QUERY)) {
            query = new String(token, QUERY.length(), length - QUERY.length());
        } else {
            throw fault(length, "is not a pair such as 3:0.5; correct the line");
        }
    }

    private void add(int index, double value) {
        if (entries == values.length) {
            Limits.checkMemory(source, 18L * entries, entries);
            indices = Arrays.copyOf(indices, entries + entries / 2);
            values = Arrays.copyOf(values, indices.length);
        }
        indices[entries] = index;
        values[entries++] = value;
    }

    /** Puts the entries from {@code start} on in order of index, as they nearly always are already. */
    private void sort(int start) {
        boolean ascending = true;
        for (int entry = start + 1; ascending && entry < entries; entry++) {
            ascending = indices[entry] > indices[entry - 1];
        }
        if (ascending) {
            return;
        }
        long[] order = new long[entries - start];
        for (int i = 0; i < order.length; i++) {
            order[i] = (long) indices[start + i] << 32 | i;
        }
        Arrays.sort(order);
        double[] unsorted = Arrays.copyOfRange(values, start, entries);
        for (int i = 0; i < order.length; i++) {
            indices[start + i] = (int) (order[i] >> 32);
            values[start + i] = unsorted[(int) order[i]];
            if (i > 0 && indices[start + i] == indices[start + i - 1]) {
                throw new InputException(
                        source + ", row " + line + ": feature " + indices[start + i] + " is given twice; keep one");
            }
        }
    }

    private InputException fault(int length, String complaint) {
        return new InputException(
                source + ", row " + line + ": " + Names.quoted(new String(token, 0, length)) + " " + complaint);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}

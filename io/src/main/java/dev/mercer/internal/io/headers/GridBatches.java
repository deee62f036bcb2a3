package dev.mercer.internal.io.headers;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.io.headers.HeadingFinder.Heading;
import dev.mercer.internal.io.source.Batches;
import dev.mercer.internal.io.source.Limits;
import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.io.source.Row;
import dev.mercer.internal.io.source.RowSource;
import dev.mercer.internal.io.types.ColumnPlan;
import dev.mercer.internal.io.types.ColumnPlan.Role;
import dev.mercer.internal.io.types.ColumnReader;
import dev.mercer.internal.io.types.Conventions;
import dev.mercer.internal.io.types.MissingTokens;
import dev.mercer.internal.io.types.Spares;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Column;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes typed tables of the rows of a text file, a sheet, or a file that names its columns apart. */
public final class GridBatches implements Batches {
    /** The header is looked for among this many rows, or fewer if they are long. */
    private static final int HEAD_ROWS = 100;

    private static final int HEAD_BYTES = 16 << 20;

    /** The columns are examined after this many rows, and again whenever the rows have grown fourfold. */
    private static final int FIRST_EXAMINATION = 128;

    /** A batch grows to this many times its size while it waits for a cell that settles an ambiguous column. */
    private static final int PATIENCE = 256;

    private final RowSource source;
    private final Request request;
    private final boolean tidy;
    private final Conventions conventions;
    private final List<ColumnReader> columns = new ArrayList<>();
    private final Spares spares;
    private final List<String> header;
    private final List<Row> headerRows;
    private final Subtotals subtotals;
    private final int offset;
    private final int end;

    /** Rows read but not yet taken, so that the last few can be checked for a footer. */
    private final ArrayDeque<Row> ahead = new ArrayDeque<>();

    /** A buffer that is done with. */
    private @Nullable Row recycled;

    private boolean exhausted;
    private long taken;

    private boolean inFooter;

    public GridBatches(RowSource source, Request request) throws IOException {
        this.source = source;
        this.request = request;

        conventions = new Conventions(source.separator());
        spares = new Spares(request, source.separator());
        tidy = source.names().isPresent();
        MissingTokens missing = new MissingTokens(request.missingTokens());
        Heading heading = heading(missing);
        ColumnPlans plans = new ColumnPlans(heading, source, request);
        header = plans.header();
        headerRows = heading.rows();
        end = plans.end();
        offset = end - header.size();
        subtotals = new Subtotals(ahead, end);
        boolean[] wanted = new boolean[end];
        for (ColumnPlan plan : plans.plans()) {
            if (plan.role() == Role.SPARE) {
                spares.add(plan, missing);
            } else {
                columns.add(new ColumnReader(plan, request, missing));
            }
            wanted[plan.position()] = true;
        }
        source.select(wanted);
    }

    private Heading heading(MissingTokens missing) throws IOException {
        if (tidy) {
            List<String> names = source.names().orElseThrow();
            return new Heading(names, true, 0, names.size(), 0, List.of(), List.of());
        }
        for (long bytes = 0; ahead.size() < HEAD_ROWS && bytes < HEAD_BYTES && readAhead(); ) {
            bytes += ahead.getLast().bytes();
        }
        Heading heading = new HeadingFinder(List.copyOf(ahead), request, missing).find();
        for (int i = 0; i < heading.skipped(); i++) {
            ahead.removeFirst();
        }

        return heading;
    }

    /** Queues the next row that is not empty; false at the end. */
    private boolean readAhead() throws IOException {
        Row row = recycled != null ? recycled : new Row(request.source());
        for (boolean gap = false; !exhausted; gap = true) {
            exhausted = !source.next(row);
            if (!exhausted && (row.extent() > 0 || tidy || isQuotedGap(row))) {
                row.setAfterGap(gap || row.isAfterGap());
                ahead.addLast(row);
                recycled = null;
                return true;
            }
        }
        return false;
    }

    /** In a file of one column, a pair of quotes is how an empty cell is told from an empty line. */
    private boolean isQuotedGap(Row row) {
        Row previous = ahead.peekLast();
        return row.size() == 1 && row.startsQuoted() && previous != null && previous.size() == 1;
    }

    @Override
    public @Nullable Part next(long cells) throws IOException {
        long goal = Math.max(cells / Math.max(columns.size(), LEAST_ROW_CELLS), 1);
        int[] rowNumbers = new int[FIRST_EXAMINATION];
        int rows = 0;
        long examination = FIRST_EXAMINATION;
        for (Row row = nextRow(); row != null; row = nextRow()) {
            if (rows == rowNumbers.length) {
                rowNumbers = Arrays.copyOf(rowNumbers, 2 * rows);
            }
            if (!tidy) {
                subtotals.watch(row, rows);
            }
            rowNumbers[rows++] = row.number();
            take(row);
            if (rows == examination || rows == goal) {
                boolean settled = settle();
                if (rows >= goal && (settled || rows / PATIENCE >= goal)) {
                    break;
                }
                examination = 4L * rows;
            }
            if (rows % FIRST_EXAMINATION == 0 && isFull(rows) && cells != Long.MAX_VALUE) {
                break;
            }
        }
        if (rows == 0) {
            return null;
        }
        int[] data = withoutSubtotals(Arrays.copyOf(rowNumbers, rows));
        return data.length == 0 ? next(cells) : finish(data);
    }

    /** Examines the batch, takes its totals out of the columns, and returns the numbers of the other rows. */
    private int[] withoutSubtotals(int[] rowNumbers) {
        examine();
        BitSet totals = subtotals.find(columns, request);
        if (totals.isEmpty()) {
            return rowNumbers;
        }
        columns.forEach(column -> column.remove(totals));
        spares.remove(totals);
        examine();
        return Indices.select(rowNumbers, Indices.where(rowNumbers.length, row -> !totals.get(row)));
    }

    private void take(Row row) {
        for (int j = 0; j < columns.size(); j++) {
            columns.get(j).add(row);
        }
        spares.add(row);
        taken++;
        recycled = row;
    }

    /** Whether the cells so far are as much as a batch should hold. It refuses more than memory can. */
    private boolean isFull(int rows) {
        Workers.checkInterrupted();
        long bytes = 8L * rows;
        for (ColumnReader column : columns) {
            bytes += column.bytes();
        }
        Limits.checkMemory(request.source(), bytes, rows);
        return bytes > Math.min(Runtime.getRuntime().maxMemory() / 4, 192L << 20);
    }

    private @Nullable Row nextRow() throws IOException {
        while (true) {
            while (ahead.size() <= Footer.ROWS && readAhead()) {
                // Each call queues a row.
            }
            Row row = ahead.pollFirst();
            if (row == null || tidy) {
                return row;
            }
            boolean setApart = inFooter || row.isAfterGap();
            if (repeatsHeader(row)) {
                request.note("Left out the rows that repeat the header.");
            } else if (exhausted && ahead.size() < Footer.ROWS && isFooter(row, setApart)) {
                inFooter = true;
            } else {
                inFooter = false;
                checkLength(row);
                if (row.isAfterGap() && taken > 0 && request.schema() != null) {
                    request.note("Left out the empty rows among the data.");
                }
                return row;
            }
        }
    }

    private boolean repeatsHeader(Row row) {
        for (int i = 0; i < headerRows.size(); i++) {
            if (row.repeats(headerRows.get(i))) {
                return true;
            }
        }
        return false;
    }

    private boolean isFooter(Row row, boolean setApart) {
        if (row.extent() == 0 || !(ahead.isEmpty() || Footer.isSuspect(row))) {
            return false;
        }
        examine();
        return Footer.excludes(row, columns, taken, setApart, header.size(), request);
    }

    private void checkLength(Row row) {
        int stray = row.extent() > end ? row.extent() - 1 : -1;
        for (int j = 0; j < offset; j++) {
            stray = row.isEmpty(j) ? stray : j;
        }
        if (row.isPadded() && stray >= 0) {
            throw new InputException(row.where() + ": the cell " + Names.quoted(row.text(stray))
                    + " lies outside the table's columns; move or delete it");
        } else if (stray >= 0 || (!row.isPadded() && row.size() < end)) {
            String remedy = stray >= 0
                    ? "put cells that hold " + Names.quoted(String.valueOf(source.separator())) + " in quotes"
                    : "add the missing ones";
            String cells = row.size() + (row.size() == 1 ? " cell" : " cells");
            throw InputException.of(
                    "%s (%s) has %s, but the table has %s columns; %s, or name the separator with %s",
                    row.where(), row.sample(), cells, end, remedy, Setting.SEPARATOR);
        }
    }

    private void examine() {
        columns.forEach(column -> column.examine(conventions));
    }

    private boolean settle() {
        examine();
        spares.prune();
        boolean settled = true;
        for (ColumnReader column : columns) {
            settled &= column.settle(conventions);
        }
        return settled;
    }

    private Part finish(int[] rowNumbers) {
        List<Column> read = new ArrayList<>();
        List<TextColumn> kept = new ArrayList<>();
        for (ColumnReader reader : columns) {
            Column column = reader.finish(conventions, rowNumbers);
            if (reader.plan().role() == Role.KEPT) {
                kept.add(TextColumn.from(column));
            } else if (reader.plan().role() != Role.UNNAMED
                    || Indices.count(column.rows(), column::missing) < column.rows()) {
                read.add(column);
            }
        }
        List<Note> notes = List.copyOf(request.notes());
        Table table = new Table(request.source(), header, request.missingTokens(), read, rowNumbers, notes);
        return new Part(table.withSpares(spares.finish(rowNumbers)), kept);
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}

package dev.mercer.internal.io.libsvm;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.columns.Unit;
import dev.mercer.internal.io.source.Batches;
import dev.mercer.internal.io.source.Limits;
import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.io.types.MissingTokens;
import dev.mercer.internal.io.types.NumberSpelling;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Field;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Schema;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes tables of a LIBSVM file: a label and a sparse block or, for a model fitted to named columns, those columns. */
public final class LibsvmBatches implements Batches {
    private final LibsvmParser parser;
    private final Request request;

    /** The index of the first feature, once the user or the file has shown it. */
    private @Nullable Integer firstIndex;

    public LibsvmBatches(Reader text, Request request) {
        this.parser = new LibsvmParser(text, request.source(), new MissingTokens(request.missingTokens()));
        this.request = request;
        firstIndex = request.settings().firstIndex;
    }

    /** Whether text starts with lines of a label and index:value pairs. */
    public static boolean recognises(String text, Request request) {
        Schema schema = request.schema();
        boolean expected = schema != null && isSparse(schema);
        for (String written : text.lines().toList()) {
            String line = written.split("#", 2)[0].replace('\t', ' ').strip();
            int colon = line.indexOf(':');
            if (colon >= 0) {
                int gap = line.lastIndexOf(' ', colon);
                String index = line.substring(gap + 1, colon);
                String label = gap < 0 ? "" : line.substring(0, gap).strip();
                boolean labelled = isNumber(label.replace(",", "")) || label.equals("?") || (gap < 0 && expected);
                return labelled && (index.equals("qid") || isNumber(index)) && line.indexOf(',', colon) < 0;
            } else if (!line.isEmpty() && !isNumber(line)) {
                return false;
            }
        }
        return expected;
    }

    private static boolean isNumber(String text) {
        return !Double.isNaN(NumberSpelling.plain(text));
    }

    private static boolean isSparse(Schema schema) {
        return schema.fields().stream().anyMatch(field -> field.type() == ColumnType.SPARSE);
    }

    @Override
    public @Nullable Part next(long cells) throws IOException {
        Workers.checkInterrupted();
        LibsvmParser.Rows rows = parser.read(cells);
        if (rows == null) {
            return null;
        }
        List<Column> columns = new ArrayList<>();
        Schema schema = request.schema();
        if (schema == null) {
            String target = request.settings().target;
            if (target != null && !Names.key(target).equals(Column.Sparse.LABEL)) {
                throw InputException.of(
                        "%s is a LIBSVM file, whose target is the label at the start of each line; leave out %s",
                        request.source(), Setting.READ_TARGET);
            }
            columns.add(rows.labels());
            columns.add(rows.features());
        } else {
            addFields(schema, rows, columns);
        }
        List<TextColumn> kept = new ArrayList<>();
        for (String name : request.keep()) {
            new Names(List.of(Column.Sparse.LABEL)).require(name, request.source());
            kept.add(TextColumn.from(rows.labels()));
        }
        List<String> header = List.of(Column.Sparse.LABEL, Column.Sparse.FEATURES);
        List<Note> notes = List.copyOf(request.notes());
        Table table = new Table(request.source(), header, request.missingTokens(), columns, rows.numbers(), notes);
        return new Part(table.withSpares(rows.queries()), kept);
    }

    private void addFields(Schema schema, LibsvmParser.Rows rows, List<Column> columns) {
        Column.Sparse block = rows.features();
        List<String> features = new ArrayList<>(schema.header());
        features.remove(schema.target());
        Names names = new Names(isSparse(schema) ? List.of() : features);
        double[][] dense = isSparse(schema) ? new double[0][] : dense(rows, features.size());
        for (Field field : schema.fields()) {
            int place = names.indexOf(field.name());
            if (field.type() == ColumnType.SPARSE) {
                columns.add(new Column.Sparse(field.name(), block.points(), block.firstIndex()));
                continue;
            } else if (isSparse(schema) && field.name().equals(Column.Sparse.QUERY)) {
                continue;
            } else if (field.type() == ColumnType.DATE
                    || (place < 0 && !field.name().equals(schema.target()))) {
                throw new InputException(request.source() + " is a LIBSVM file, which cannot give the column "
                        + Names.quoted(field.name()) + " that the model needs");
            }
            boolean vouched = new Names(request.settings().asWritten).indexOf(field.name()) != Names.ABSENT;
            Optional<Unit> unit = vouched ? Optional.empty() : Optional.of(Unit.NONE);
            double[] values = place < 0 ? rows.labels().values() : dense[place];
            Column column = new NumberColumn(field.name(), values, Notation.PLAIN, unit);
            columns.add(field.type() == ColumnType.TEXT ? TextColumn.from(column) : column);
        }
    }

    /** The features as the training file's columns, in order. */
    private double[][] dense(LibsvmParser.Rows rows, int width) {
        Column.Sparse block = rows.features();
        SparsePoints points = block.points();
        Limits.checkMemory(request.source(), 8L * width * points.rows(), points.rows());
        double[][] columns = new double[width][points.rows()];
        for (int row = 0; row < points.rows(); row++) {
            for (int entry = points.start(row); entry < points.start(row + 1); entry++) {
                int index = points.column(entry) + block.firstIndex();
                firstIndex = firstIndex != null ? firstIndex : shownFirstIndex(block, width, rows.numbers()[row]);
                if (index < firstIndex || index - firstIndex >= width) {
                    throw new InputException(request.source() + ", row " + rows.numbers()[row] + " has feature " + index
                            + ", but the training file had " + width
                            + " columns besides the target; number the features from "
                            + firstIndex + " to " + (firstIndex + width - 1));
                }
                columns[index - firstIndex][row] = points.value(entry);
            }
        }
        if (firstIndex != null) {
            request.note("LIBSVM features from %s on are taken as the training file's columns, in order.", firstIndex);
        }
        return columns;
    }

    /** Only feature 0, or feature {@code width}, tells the two numberings apart. A guess would shift every column. */
    private int shownFirstIndex(Column.Sparse block, int width, int rowNumber) {
        if (block.firstIndex() == 1 && block.points().columns() < width) {
            throw InputException.of(
                    "%s, row %s: the features may be numbered from 0 or from 1, since neither feature 0 nor feature"
                            + " %s settles it; give %s or %s",
                    request.source(), rowNumber, width, Setting.FIRST_INDEX.is("0"), Setting.FIRST_INDEX.is("1"));
        }
        return block.firstIndex();
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}

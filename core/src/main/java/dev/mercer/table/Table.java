package dev.mercer.table;

import dev.mercer.internal.columns.Alias;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Wording;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.SparsePoints;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Equally long, named, typed columns in memory. A table is immutable. Its columns are found as {@link Names} are. */
public final class Table {
    private static final String UNNAMED_SOURCE = "the table";

    private final String source;
    private final List<String> header;
    private final List<String> missingTokens;
    private final List<Column> columns;
    private final int[] rowNumbers;
    private final List<Note> notes;
    private final List<Column> spares;
    private final Names names;

    /**
     * A table read from somewhere.
     *
     * @param source what messages call it, such as a file's name
     * @param header the names of all the source's columns, read or not, in its order
     * @param missingTokens cells that the user declared missing
     * @param rowNumbers each row's number in the source, from 1; the table takes over the array
     * @param notes what a user should know about how it was read
     */
    public Table(
            String source,
            List<String> header,
            List<String> missingTokens,
            List<? extends Column> columns,
            int[] rowNumbers,
            List<Note> notes) {
        this(source, header, missingTokens, columns, rowNumbers, notes, List.of());
    }

    private Table(
            String source,
            List<String> header,
            List<String> missingTokens,
            List<? extends Column> columns,
            int[] rowNumbers,
            List<Note> notes,
            List<? extends Column> spares) {
        this.spares = List.copyOf(spares);
        this.source = source;
        this.header = List.copyOf(header);
        this.missingTokens = List.copyOf(missingTokens);
        this.columns = List.copyOf(columns);
        this.rowNumbers = rowNumbers;
        this.notes = List.copyOf(notes);
        this.names = new Names(namesOf(columns));
        Set<String> seen = new HashSet<>();
        for (Column column : columns) {
            if (column.rows() != rowNumbers.length) {
                throw new InputException("column " + Names.quoted(column.name()) + " has " + column.rows()
                        + " rows, but " + source + " has " + rowNumbers.length);
            }
            if (!seen.add(column.name())) {
                throw new InputException(
                        source + " has two columns named " + Names.quoted(column.name()) + "; rename one");
            }
        }
    }

    public static Table of(Column... columns) {
        return of(List.of(columns));
    }

    public static Table of(List<? extends Column> columns) {
        int[] rowNumbers =
                Indices.range(1, 1 + (columns.isEmpty() ? 0 : columns.get(0).rows()));
        return new Table(UNNAMED_SOURCE, namesOf(columns), List.of(), columns, rowNumbers, List.of());
    }

    /** A copy of rows of numbers, with columns named {@code x1}, {@code x2} and so on. NaN is a missing cell. */
    public static Table of(double[][] rows) {
        int width = rows.length == 0 ? 0 : rows[0].length;
        return of(IntStream.rangeClosed(1, width).mapToObj(j -> "x" + j).toList(), rows);
    }

    /** A copy of rows of numbers. NaN is a missing cell. */
    public static Table of(List<String> names, double[][] rows) {
        Matrix cells = rows.length == 0 ? new Matrix(0, names.size()) : Matrix.ofRows(rows);
        if (cells.columns() != names.size()) {
            throw new InputException(names.size() + " names were given for " + cells.columns() + " columns");
        }
        List<Column> columns = new ArrayList<>();
        for (int j = 0; j < names.size(); j++) {
            columns.add(new NumberColumn(names.get(j), cells.column(j), Notation.PLAIN));
        }
        return of(columns);
    }

    /** Sparse rows as one block, numbered from 1 as a LIBSVM file's features are. */
    public static Table of(SparsePoints rows) {
        return of(new Column.Sparse(Column.Sparse.FEATURES, rows, 1));
    }

    /**
     * One row of named values: numbers, text, booleans, enum constants, {@code java.time} dates and times, or null for
     * a missing cell.
     */
    public static Table ofRow(Map<String, ?> values) {
        List<Column> columns = new ArrayList<>();
        values.forEach((name, value) -> columns.add(Conversions.cell(name, value)));
        return of(columns);
    }

    private static List<String> namesOf(List<? extends Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    /** What messages call this table. It is safe to print. */
    public String source() {
        return source;
    }

    /** The names of all the source's columns, in its order, whichever of them this table holds. */
    public List<String> header() {
        return header;
    }

    /** What a model that was trained on this table, and reads {@code fields}, should ask of later files. */
    public Schema schema(List<Field> fields, String target) {
        return new Schema(fields, header, target, missingTokens);
    }

    /** The schema of an encoder's inputs, with the other ways in which this table's source wrote its categories. */
    public Schema schema(List<Field> fields, String target, List<Alias> aliases) {
        return new Schema(fields, header, target, missingTokens, Optional.of(aliases));
    }

    /** Sentences on how the table was read. They are safe to print. */
    public List<String> notes() {
        return Wording.JAVA.of(notes);
    }

    /** The {@link #notes}, before a front end has worded them. */
    public List<Note> remarks() {
        return notes;
    }

    public int rows() {
        return rowNumbers.length;
    }

    /** A row's number in the source, from 1: its line in a text file or its row in a sheet. */
    public int rowNumber(int row) {
        return rowNumbers[row];
    }

    /** Where a cell is, to start a message: {@code data.csv, row 7, column 'age'}. */
    public String where(int row, String column) {
        return source + ", row " + rowNumber(row) + ", column " + Names.quoted(column);
    }

    public List<Column> columns() {
        return columns;
    }

    /**
     * Columns that were left out when the file was read, but may hold times or name units. They are no part of the
     * table, and serve only to tell how its rows depend on each other.
     */
    public List<Column> spares() {
        return spares;
    }

    public List<String> names() {
        return names.list();
    }

    public Optional<Column> find(String name) {
        int index = names.indexOf(name);
        return index == Names.ABSENT ? Optional.empty() : Optional.of(columns.get(index));
    }

    /** As {@link #find}, among the {@link #spares} too. */
    public Optional<Column> findOrSpare(String name) {
        return find(name).or(() -> Table.of(spares).find(name));
    }

    /** A column that must be there; the error suggests the nearest name. */
    public Column column(String name) {
        return columns.get(names.require(name, source));
    }

    /** A column as numbers, or dates as their seconds; the error names the first cell that is neither. */
    public Column.Continuous continuous(String name) {
        return column(name) instanceof Column.Continuous values ? values : numbers(name);
    }

    /** A column as numbers; the error names the first cell that is not one. */
    public NumberColumn numbers(String name) {
        return Conversions.numbers(this, column(name));
    }

    /** A column as dates; the error names the first cell that is not one. */
    public DateColumn dates(String name) {
        return Conversions.dates(this, column(name));
    }

    /** A column as text, whatever its type. */
    public TextColumn text(String name) {
        return TextColumn.from(column(name));
    }

    /** Whether the features are a sparse block. The target of such a table is {@link Column.Sparse#LABEL}. */
    public boolean sparse() {
        return columns.stream().anyMatch(Column.Sparse.class::isInstance);
    }

    /** A copy of the listed rows, in the listed order. They keep their row numbers. */
    public Table select(int[] rows) {
        int[] numbers = Indices.select(rowNumbers, rows);
        return new Table(source, header, missingTokens, select(columns, rows), numbers, notes, select(spares, rows));
    }

    private static List<Column> select(List<Column> columns, int[] rows) {
        return columns.stream().map(column -> column.select(rows)).toList();
    }

    /** This table with only the named columns, in this table's order. No cells are copied. */
    public Table only(Collection<String> chosen) {
        return filtered(chosen, true);
    }

    /** This table without the named columns. No cells are copied. */
    public Table without(Collection<String> dropped) {
        return filtered(dropped, false);
    }

    private Table filtered(Collection<String> named, boolean keepNamed) {
        Set<String> found = named.stream().map(name -> column(name).name()).collect(Collectors.toSet());
        List<Column> kept = columns.stream()
                .filter(column -> found.contains(column.name()) == keepNamed)
                .toList();
        return new Table(source, header, missingTokens, kept, rowNumbers, notes, spares);
    }

    /** This table with one more column at its end. */
    public Table with(Column column) {
        List<Column> more = new ArrayList<>(columns);
        more.add(column);
        List<String> longer = new ArrayList<>(header);
        if (!longer.contains(column.name())) {
            longer.add(column.name());
        }
        return new Table(source, longer, missingTokens, more, rowNumbers, notes, spares);
    }

    /** This table with the spare of that name, if there is one, as one more column. */
    public Table withSpare(String name) {
        return find(name).isPresent() ? this : findOrSpare(name).map(this::with).orElse(this);
    }

    /** This table with these as its {@link #spares()}. */
    public Table withSpares(List<? extends Column> leftOut) {
        return new Table(source, header, missingTokens, columns, rowNumbers, notes, leftOut);
    }

    @Override
    public String toString() {
        return source + ": " + rows() + " rows of " + Names.listed(names());
    }
}

package dev.mercer.internal.io.types;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.io.source.ReadSettings;
import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.io.source.Row;
import dev.mercer.internal.io.source.Vocabulary;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Note;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.DateColumn;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.TextColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects one column's cells and gives them a type. At first it keeps each distinct cell as text. From time to time it
 * is asked to {@link #examine} and {@link #settle} them, and once it is sure of a column of numbers or dates, it reads
 * further cells as they come. A cell that it cannot read then still waits as text for {@link #finish}.
 */
public final class ColumnReader {
    private final ColumnPlan plan;
    private final Request request;
    private final MissingTokens missing;
    private final ColumnUnit unit;
    private CellStore store = new CellStore();

    /** The type, once it is certain. */
    private @Nullable ColumnType type;

    private @Nullable Spelling spelling;
    private List<Notation> notations = List.of();
    private boolean direct;

    /** The decimal mark that bare cells may be read with, or a line end, which is in no number, if it is not known. */
    private char mark = '\n';

    private boolean bare;
    private Notation shown = Notation.PLAIN;

    /** Cells that came as numbers or dates from a format that has types, and the first row of each kind. */
    private int typed;

    private ColumnType typedAs = ColumnType.NUMBER;
    private double sumOfEarlierBatches;

    /** What the last examination found. */
    private ColumnType found = ColumnType.TEXT;

    private @Nullable Survey survey;
    private @Nullable Census census;

    public ColumnReader(ColumnPlan plan, Request request, MissingTokens missing) {
        this.plan = plan;
        this.request = request;
        this.missing = missing;
        type = plan.type();
        unit = new ColumnUnit(plan);
    }

    public ColumnPlan plan() {
        return plan;
    }

    public long bytes() {
        return store.bytes();
    }

    public void add(Row row) {
        int cell = plan.position();
        if (cell < row.extent() && row.from(cell) < row.to(cell)) {
            double value = bare ? NumberSpelling.plain(row.chars(), row.from(cell), row.to(cell), mark) : Double.NaN;
            value = direct && Double.isNaN(value) ? agreed(row.text(cell)) : value;
            if (Double.isNaN(value)) {
                store.add(row.chars(), row.from(cell), row.to(cell));
                row.paddings().enter(cell, store.padded());
            } else {
                store.add(value);
                row.paddings().ignore(cell);
            }
        } else if (row.isEmpty(cell)) {
            store.add(Double.NaN);
            row.paddings().enter(cell, store.padded());
        } else {
            addTyped(row, cell);
        }
    }

    /** A typed cell of another type than the column's becomes text, which the survey will find wanting. */
    private void addTyped(Row row, int cell) {
        typedAs = typed > 0 ? typedAs : type != null && type != ColumnType.TEXT ? type : row.type(cell);
        if (row.type(cell) == typedAs && type != ColumnType.TEXT) {
            typed++;
            unit.meetTyped(row);
            store.add(row.value(cell));
        } else {
            String text = row.text(cell);
            store.add(text.toCharArray(), 0, text.length());
        }
    }

    /** A cell's value if it is the same in every notation still possible, and otherwise NaN. */
    private double agreed(String cell) {
        if (spelling == null || missing.isDeclared(cell)) {
            return Double.NaN;
        }
        double value = spelling.read(cell, notations.get(0));
        return notations.size() == 1 || !spelling.notationMattered() ? value : Double.NaN;
    }

    /** Looks at the cells so far, and tells {@code conventions} what they prove. */
    public void examine(Conventions conventions) {
        survey = null;
        if (found == ColumnType.TEXT && census != null && census.isLarge()) {
            return;
        }
        boolean needsCensus = type == null || (type == ColumnType.NUMBER && !direct);
        census = needsCensus ? new Census(store.vocabulary(), missing, typedAs, typed) : null;
        found = type != null ? type : census != null ? census.type() : ColumnType.TEXT;
        if (found == ColumnType.TEXT) {
            return;
        }
        if (!direct || spelling == null) {
            spelling = found == ColumnType.DATE ? new DateSpelling(plan.type() != null) : new NumberSpelling();
            ReadSettings settings = request.settings();
            Notation given = found == ColumnType.DATE ? settings.dateOrder : settings.decimal;
            notations = given == null ? spelling.notations() : List.of(given);
            if (spelling instanceof NumberSpelling numbers && census != null) {
                numbers.expect(census.unit());
            }
        }
        survey = new Survey(store.vocabulary(), spelling, notations, missing);
        if (survey.best().size() == 1 && notations.size() > 1) {
            conventions.show(survey.best().get(0));
        }
    }

    /** The notation to read the examined cells in, or null if they are ambiguous. */
    private @Nullable Notation notation(Survey examined, Conventions conventions) {
        return examined.ambiguous() == Survey.NONE || spelling == null
                ? examined.best().get(0)
                : conventions.settle(examined, spelling, plan.trained());
    }

    /** Goes over to reading cells as they come if the examined ones allow it; false if they are ambiguous. */
    public boolean settle(Conventions conventions) {
        if (survey == null) {
            return true;
        }
        Notation notation = notation(survey, conventions);
        if (notation == null) {
            return false;
        }
        // A column of few different cells is cheap as it is, and may yet turn out to be text.
        boolean varied = store.vocabulary().size() + typed > Math.min(store.size() / 8, 100);
        boolean blank = census != null && census.isEmpty();
        if (!blank && (type != null || varied)) {
            commit(survey, notation);
        }
        return true;
    }

    private void commit(Survey examined, Notation notation) {
        type = found;
        direct = true;
        notations = examined.ambiguous() == Survey.NONE ? examined.best() : List.of(notation);
        if (spelling instanceof NumberSpelling numbers) {
            bare = numbers.acceptsBare();
            mark = notations.size() == 1 ? NumberSpelling.mark(notation) : '\n';
        }
        shown = examined.notationMattered() && notations.size() == 1 ? notation : shown;
    }

    /** The type that the last examination found. */
    public ColumnType found() {
        return found;
    }

    /** Whether this text was among the column's cells, in this batch. */
    public boolean has(String cell) {
        return store.vocabulary().cells().contains(cell);
    }

    /** The value that a cell would have in this examined column of numbers, or NaN. */
    public double peek(Row row) {
        int cell = plan.position();
        if (survey == null || spelling == null || row.isEmpty(cell)) {
            return Double.NaN;
        }
        return row.type(cell) == ColumnType.TEXT
                ? spelling.read(row.text(cell), survey.best().get(0))
                : row.value(cell);
    }

    /** The sum of this examined column of numbers, from the file's start, as its cells most likely read. */
    public double sum() {
        return survey == null
                ? sumOfEarlierBatches
                : sum(store.values(survey.values(survey.best().get(0)), missing));
    }

    private double sum(double[] values) {
        double sum = sumOfEarlierBatches;
        for (double value : values) {
            sum += Double.isNaN(value) ? 0 : value;
        }
        return sum;
    }

    /** The examined cells as a column. The reader is then empty, and keeps what it learned for the next batch. */
    public Column finish(Conventions conventions, int[] rowNumbers) {
        Column column = survey == null || spelling == null
                ? text(rowNumbers)
                : values(survey, spelling, conventions, rowNumbers);
        store = new CellStore();
        typed = 0;
        return column;
    }

    private Column text(int[] rowNumbers) {
        Vocabulary cells = store.vocabulary();
        for (int code = 0; plan.type() == null && code < cells.size(); code++) {
            if (Cells.isTotal(cells.get(code))) {
                request.note(
                        "Row %s has %s in column %s and is read as data; delete such rows if they are totals of others.",
                        rowNumbers[store.rowOf(code)], Names.quoted(cells.get(code)), Names.quoted(plan.name()));
                break;
            }
        }
        TextColumn column = Categories.of(plan, store, typedAs, missing, request);
        if (plan.type() == null && census != null && census.hasManyValues()) {
            request.note(
                    "Column %s is read as text, since not enough of its cells are numbers or dates in one spelling.",
                    Names.quoted(plan.name()));
        }
        return column;
    }

    private Column values(Survey examined, Spelling spelling, Conventions conventions, int[] rowNumbers) {
        Notation notation = notation(examined, conventions);
        int bad = examined.unreadable(notation == null ? examined.best().get(0) : notation);
        if (bad != Survey.NONE) {
            throw fault(
                    rowNumbers[store.rowOf(bad)], Complaints.unreadable(examined.cell(bad), spelling, plan, request));
        } else if (notation == null) {
            throw fault(rowNumbers[store.rowOf(examined.ambiguous())], Complaints.ambiguous(examined, found));
        } else if (typed > 0 && typedAs != found) {
            double[] cells = store.cells();
            int row = Indices.where(cells.length, i -> !Double.isNaN(cells[i]))[0];
            String cell = Row.format(typedAs, cells[row]);
            throw fault(rowNumbers[row], Complaints.unreadable(cell, spelling, plan, request));
        }
        double[] values = store.values(examined.values(notation), missing);
        if (census == null || !census.isEmpty()) {
            commit(examined, notation);
        }
        if (spelling instanceof NumberSpelling numbers) {
            sumOfEarlierBatches = sum(values);
            Complaints.noteUnit(plan.name(), numbers.unit(), request);
            boolean plain = shown == Notation.DECIMAL_POINT && !numbers.sawGroups();
            return new NumberColumn(plan.name(), values, plain ? Notation.PLAIN : shown, unit.of(spelling));
        }
        return new DateColumn(plan.name(), values, shown, unit.of(spelling));
    }

    private InputException fault(int rowNumber, Note complaint) {
        return InputException.of(
                "%s, row %s, column %s: %s", request.source(), rowNumber, Names.quoted(plan.name()), complaint);
    }
}

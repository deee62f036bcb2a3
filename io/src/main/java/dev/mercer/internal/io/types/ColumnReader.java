package dev.mercer.internal.io.types;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.columns.Unit;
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
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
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
    private boolean digitDates;
    private Notation shown = Notation.PLAIN;

    /** Cells that came as numbers or dates from a format that has types, and the first row of each kind. */
    private int typed;

    private ColumnType typedAs = ColumnType.NUMBER;

    /** The last batch's numbers, which are summed only if another batch follows, and the sum of those before it. */
    private double[] lastBatch = new double[0];

    private double sumBeforeLastBatch;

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
        if (row.type(cell) == typedAs && type != ColumnType.TEXT && !mayBeDigitDate(row, cell)) {
            typed++;
            unit.meetTyped(row);
            store.add(row.value(cell));
        } else {
            store.add(row.text(cell));
        }
    }

    private boolean mayBeDigitDate(Row row, int cell) {
        return type == null
                && typedAs == ColumnType.NUMBER
                && DigitDates.mayBe(row.value(cell))
                && Unit.NONE.equals(row.unit(cell));
    }

    /** Forgets some rows of this batch. The column is then to be examined again. */
    public void remove(BitSet rows) {
        double[] cells = store.cells();
        typed = Math.max(
                typed
                        - (int) rows.stream()
                                .filter(row -> !Double.isNaN(cells[row]))
                                .count(),
                0);
        store = store.without(rows);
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
        census = needsCensus ? new Census(plan, store.vocabulary(), missing, typedAs, typed) : null;
        found = type != null ? type : census != null ? census.type() : ColumnType.TEXT;
        if (found == ColumnType.TEXT) {
            return;
        }
        if (!direct || spelling == null) {
            spelling = found == ColumnType.NUMBER && census != null ? census.numbers() : new DateSpelling();
            digitDates = census != null && census.isDigitDates();
            ReadSettings settings = request.settings();
            Notation given = found == ColumnType.DATE ? settings.dateOrder : settings.decimal;
            notations = given == null ? spelling.notations() : List.of(given);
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
                : conventions.settle(examined, spelling, plan.trainedNotation());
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
        boolean open = census != null && (census.isEmpty() || census.hasOnlyClocks());
        if (!open && (type != null || varied)) {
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
        return sumOfEarlierBatches() + sum(likelyValues());
    }

    public double sumOfEarlierBatches() {
        return sumBeforeLastBatch + sum(lastBatch);
    }

    /** This batch's cells in this examined column of numbers, as they most likely read. */
    public double[] likelyValues() {
        return survey == null
                ? new double[0]
                : store.values(survey.values(survey.best().get(0)), missing);
    }

    private static double sum(double[] values) {
        double sum = 0;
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
        Notation likely = notation == null ? examined.best().get(0) : notation;
        double[] values = store.values(examined.values(likely), missing);
        int bad = examined.unreadable(likely);
        bad = bad == Survey.NONE ? StandIns.stray(examined, likely, values, plan, request) : bad;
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
        if (census == null || !census.isEmpty()) {
            commit(examined, notation);
        }
        if (found == ColumnType.DATE) {
            if (digitDates) {
                Complaints.noteDigitDates(plan.name(), request);
            }
            return new DateColumn(plan.name(), values, shown, unit.of(spelling));
        }
        sumBeforeLastBatch = sumOfEarlierBatches();
        lastBatch = values;
        Optional<Unit> measure = unit.of(spelling);
        Complaints.noteUnit(plan.name(), spelling, measure.orElse(Unit.NONE).isElapsed(), notation, request);
        boolean plain =
                shown == Notation.DECIMAL_POINT && spelling instanceof NumberSpelling numbers && !numbers.sawGroups();
        return new NumberColumn(plan.name(), values, plain ? Notation.PLAIN : shown, measure);
    }

    private InputException fault(int rowNumber, Note complaint) {
        return InputException.of(
                "%s, row %s, column %s: %s", request.source(), rowNumber, Names.quoted(plan.name()), complaint);
    }
}

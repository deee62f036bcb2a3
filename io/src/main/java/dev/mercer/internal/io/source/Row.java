package dev.mercer.internal.io.source;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Unit;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.InputException;
import dev.mercer.table.ColumnType;
import dev.mercer.table.DateColumn;
import dev.mercer.table.NumberColumn;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of a file, in a buffer that is used again and again, so that a cell costs no object. A cell is text without
 * its outer spaces or, in a format that has types, a number or a date. Cells past the row's end are empty.
 */
public final class Row {
    private static final ColumnType[] TYPES = ColumnType.values();

    private final String source;
    private final Paddings paddings = new Paddings();
    private char[] chars = new char[128];
    private int[] ends = new int[17];

    /** Ordinals, since storing a reference for each cell costs a collector's barrier. */
    private byte[] types = new byte[16];

    private double[] values = new double[16];
    private @Nullable Unit[] units = new Unit[16];
    private int size;
    private int extent;
    private int number;
    private boolean startsQuoted;
    private boolean padded;
    private boolean afterGap;

    public Row(String source) {
        this.source = source;
    }

    /** Empties the buffer for the row that has this number in the file. */
    public void start(long number) {
        this.number = (int) Math.min(number, Integer.MAX_VALUE);
        size = 0;
        extent = 0;
        paddings.clear();
        startsQuoted = false;
        afterGap = false;
    }

    /** Marks this as a sheet's row, which goes on for ever with empty cells. */
    public void pad() {
        padded = true;
    }

    public void setAfterGap(boolean afterGap) {
        this.afterGap = afterGap;
    }

    /** Whether an empty row came just before this one. */
    public boolean isAfterGap() {
        return afterGap;
    }

    public boolean isPadded() {
        return padded;
    }

    /** About how much memory the cells take. */
    public long bytes() {
        return 2L * ends[size] + 16L * size;
    }

    public void add(char[] cell, int offset, int length, boolean quoted) {
        int from = offset;
        int to = offset + length;
        while (from < to && Names.blank(cell[from])) {
            from++;
        }
        while (from < to && Names.blank(cell[to - 1])) {
            to--;
        }
        if (to - from < length) {
            paddings.add(size, cell, offset, length);
        }
        int end = ends[size] + to - from;
        if (end > chars.length || to - from > Limits.CELL_CHARS) {
            growChars(to - from);
        }
        System.arraycopy(cell, from, chars, ends[size], to - from);
        startsQuoted |= quoted && size == 0;
        append(ColumnType.TEXT, end, to > from);
    }

    public void add(String cell) {
        add(cell.toCharArray(), 0, cell.length(), false);
    }

    /** Adds a number, or a date's seconds. NaN is an empty cell. */
    public void add(ColumnType type, double value) {
        add(type, value, Unit.NONE);
    }

    /** The same, in a unit; null where the format's writers do not agree on it. */
    @SuppressWarnings("ReferenceEquality")
    public void add(ColumnType type, double value, @Nullable Unit unit) {
        if (Double.isFinite(value)) {
            append(type, ends[size], true);
            values[size - 1] = value;
            // A column keeps its unit from row to row, so this rarely stores.
            if (units[size - 1] != unit) {
                units[size - 1] = unit;
            }
        } else {
            add(Double.isNaN(value) ? "" : value > 0 ? "inf" : "-inf");
        }
    }

    @SuppressWarnings("EnumOrdinal") // They never leave this class.
    private void append(ColumnType type, int end, boolean filled) {
        if (size == types.length) {
            growCells();
        }
        types[size++] = (byte) type.ordinal();
        ends[size] = end;
        extent = filled ? size : extent;
    }

    private void growChars(int more) {
        if (more > Limits.CELL_CHARS || ends[size] + more > Limits.ROW_CHARS) {
            throw tooLong();
        }
        chars = Arrays.copyOf(chars, 2 * (ends[size] + more));
    }

    private void growCells() {
        if (size == Limits.COLUMNS) {
            throw new InputException(where() + ": more columns than the limit of " + Limits.COLUMNS
                    + "; save a table this wide as a LIBSVM file");
        }
        types = Arrays.copyOf(types, Math.min(2 * size, Limits.COLUMNS));
        values = Arrays.copyOf(values, types.length);
        units = Arrays.copyOf(units, types.length);
        ends = Arrays.copyOf(ends, types.length + 1);
    }

    public InputException tooLong() {
        return new InputException(where() + ", column " + (size + 1) + ": past the limit of " + Limits.CELL_CHARS
                + " characters in a cell or " + Limits.ROW_CHARS + " in a row; look for a quote that is never closed");
    }

    public String where() {
        return source + ", row " + number;
    }

    public int number() {
        return number;
    }

    public int size() {
        return size;
    }

    /** One past the last cell that holds something. */
    public int extent() {
        return extent;
    }

    public boolean startsQuoted() {
        return startsQuoted;
    }

    public boolean isEmpty(int cell) {
        return cell >= extent || (ends[cell] == ends[cell + 1] && type(cell) == ColumnType.TEXT);
    }

    /** The number of cells that hold something. */
    public int filled() {
        return Indices.count(extent, cell -> !isEmpty(cell));
    }

    public ColumnType type(int cell) {
        return cell < size ? TYPES[types[cell]] : ColumnType.TEXT;
    }

    public double value(int cell) {
        return values[cell];
    }

    public @Nullable Unit unit(int cell) {
        return units[cell];
    }

    public Paddings paddings() {
        return paddings;
    }

    public char[] chars() {
        return chars;
    }

    public int from(int cell) {
        return ends[cell];
    }

    public int to(int cell) {
        return ends[cell + 1];
    }

    public String text(int cell) {
        if (isEmpty(cell)) {
            return "";
        }
        return type(cell) == ColumnType.TEXT
                ? new String(chars, from(cell), to(cell) - from(cell))
                : format(type(cell), values[cell]);
    }

    public static String format(ColumnType type, double value) {
        return type == ColumnType.DATE ? DateColumn.format(value) : NumberColumn.format(value);
    }

    /** Whether two rows of text have the same cells. */
    public boolean repeats(Row other) {
        return extent == other.extent
                && ends[extent] == other.ends[extent]
                && ends[extent] > 0
                && Arrays.equals(chars, 0, ends[extent], other.chars, 0, ends[extent]);
    }

    /** The first few cells, for a note. */
    public String sample() {
        int[] filled = Indices.where(extent, cell -> !isEmpty(cell));
        List<String> cells = Arrays.stream(filled).limit(3).mapToObj(this::text).toList();
        return Names.listed(cells) + (filled.length > cells.size() ? ", ..." : "");
    }
}

package dev.mercer.table;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.columns.Unit;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A column of text, held as a list of distinct labels and one code for each row. */
public final class TextColumn implements Column {
    /** The code of a missing cell. */
    public static final int MISSING = -1;

    private final Field field;
    private final List<String> labels;
    private final int[] codes;
    private final Map<String, String> spellings;

    /** Takes over {@code codes}, each an index into {@code labels} or {@link #MISSING}. */
    public TextColumn(String name, List<String> labels, int[] codes) {
        this(name, labels, codes, Map.of());
    }

    /** The same, with the other ways in which the source wrote cells, each with its text: empty for a missing cell. */
    public TextColumn(String name, List<String> labels, int[] codes, Map<String, String> spellings) {
        this(new Field(name, ColumnType.TEXT), labels, codes, spellings);
    }

    private TextColumn(Field field, List<String> labels, int[] codes, Map<String, String> spellings) {
        for (int code : codes) {
            if (code < MISSING || code >= labels.size()) {
                throw new InputException("column " + Names.quoted(field.name()) + " has no label for code " + code);
            }
        }
        this.field = field;
        this.labels = List.copyOf(labels);
        this.codes = codes;
        this.spellings = Map.copyOf(spellings);
    }

    /** The same cells, with what their source says of how they are written, which a model then remembers. */
    public TextColumn in(Unit unit) {
        return new TextColumn(
                new Field(name(), ColumnType.TEXT, Notation.PLAIN, Optional.of(unit)), labels, codes, spellings);
    }

    /** The given cells; null or empty is a missing one. */
    public static TextColumn of(String name, @Nullable String... cells) {
        return collect(name, cells.length, row -> Objects.requireNonNullElse(cells[row], ""));
    }

    /** Any column's cells as text: the column itself if it is text already. */
    public static TextColumn from(Column column) {
        return column instanceof TextColumn text ? text : collect(column.name(), column.rows(), column::text);
    }

    private static TextColumn collect(String name, int rows, IntFunction<String> cells) {
        Map<String, Integer> known = new HashMap<>();
        List<String> labels = new ArrayList<>();
        int[] codes = new int[rows];
        for (int row = 0; row < rows; row++) {
            String cell = cells.apply(row);
            Integer code = cell.isEmpty() ? Integer.valueOf(MISSING) : known.putIfAbsent(cell, labels.size());
            if (code == null) {
                code = labels.size();
                labels.add(cell);
            }
            codes[row] = code;
        }
        return new TextColumn(name, labels, codes);
    }

    /** What the codes stand for, in no set order. After {@link #select}, some may be in no row. */
    public List<String> labels() {
        return labels;
    }

    /** Every way in which the source wrote a cell, in order, with the cell's text. */
    public SortedMap<String, String> spellings() {
        SortedMap<String, String> all = new TreeMap<>(spellings);
        labels.forEach(label -> all.put(label, label));
        return all;
    }

    /** A cell's index in {@link #labels()}, or {@link #MISSING}. */
    public int code(int row) {
        return codes[row];
    }

    @Override
    public Field field() {
        return field;
    }

    @Override
    public int rows() {
        return codes.length;
    }

    @Override
    public boolean missing(int row) {
        return codes[row] == MISSING;
    }

    @Override
    public String text(int row) {
        return missing(row) ? "" : labels.get(codes[row]);
    }

    @Override
    public TextColumn select(int[] rows) {
        return new TextColumn(field, labels, Indices.select(codes, rows), spellings);
    }
}

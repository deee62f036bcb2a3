package dev.mercer.internal.scoring;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.ranking.Events;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Units;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Another tool's probabilities, in a column {@code p_LABEL} for each class or, for two classes, in one column.
 *
 * @param rows the places of the rows that have a target
 * @param actual their codes
 */
@SuppressWarnings("ArrayRecordComponent")
public record OutsideChances(Table table, Labels labels, int[] rows, double[] actual) {
    public static final String PREFIX = "p_";

    /** Below this AUC, probabilities are more likely of the other class than this bad. */
    private static final double BACKWARDS = 0.4;

    /** One row for each of {@link #rows}. {@code positive} is the code of the class that a lone {@code column} is of, if known. */
    public Matrix read(String column, OptionalInt positive, List<Note> notes) {
        Map<Integer, String> named = new HashMap<>();
        for (String name : table.names()) {
            if (name.startsWith(PREFIX) && labels.code(name.substring(PREFIX.length())) >= 0) {
                named.put(labels.code(name.substring(PREFIX.length())), name);
            }
        }
        if (labels.size() == 2 && (named.size() < 2 || positive.isPresent())) {
            return named.size() == 1 && positive.isEmpty()
                    ? ofOne(
                            named.values().iterator().next(),
                            named.keySet().iterator().next())
                    : positive.isPresent()
                            ? ofOne(named.getOrDefault(positive.getAsInt(), column), positive.getAsInt())
                            : ofLikeliest(column, notes);
        }
        Matrix chances = new Matrix(labels.size(), rows.length);
        for (int code = 0; code < labels.size(); code++) {
            String name = named.getOrDefault(code, PREFIX + labels.get(code));
            System.arraycopy(probabilities(name), 0, chances.data(), code * rows.length, rows.length);
        }
        return chances.transposed();
    }

    /** Most tools give the probability of yes, or of the rarer class. */
    private Matrix ofLikeliest(String column, List<Note> notes) {
        int code = labels.yesNo() || 2 * Arrays.stream(actual).sum() <= actual.length ? 1 : 0;
        double[] happened = Matrices.map(actual, label -> label == code ? 1 : 0);
        String taken = Names.quoted(labels.get(code));
        if (new Events(probabilities(column), happened, Units.ofRows(rows.length))
                        .roc()
                        .auc()
                < BACKWARDS) {
            throw InputException.of(
                    "as probabilities of %s, those of %s rank the rows backwards; name their class with %s",
                    taken, table.source(), Setting.POSITIVE);
        }
        notes.add(Note.of(
                "Column %s of %s is taken for the probability of %s.", Names.quoted(column), table.source(), taken));
        return ofOne(column, code);
    }

    private Matrix ofOne(String column, int code) {
        double[] given = probabilities(column);
        double[] others = Matrices.map(given, chance -> 1 - chance);
        return (code == 0 ? Matrix.ofRows(given, others) : Matrix.ofRows(others, given)).transposed();
    }

    private double[] probabilities(String column) {
        NumberColumn cells = table.numbers(column);
        for (int row : rows) {
            if (!(cells.get(row) >= 0 && cells.get(row) <= 1)) {
                throw new InputException(table.where(row, cells.name()) + ": " + Names.quoted(cells.text(row))
                        + " is no probability; give a number from 0 to 1 for every row");
            }
        }
        return Indices.select(cells.values(), rows);
    }
}

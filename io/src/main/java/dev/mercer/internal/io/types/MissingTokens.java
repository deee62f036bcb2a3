package dev.mercer.internal.io.types;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Notation;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Field;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.DoubleStream;

/** The cells that stand for no value. Text has fewer of them than numbers do: "None" and "Na" are real categories. */
public final class MissingTokens {
    private static final Set<String> ANYWHERE =
            Set.of("NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "\\N", "?");
    private static final Set<String> AMONG_VALUES = Set.of(
            "na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "-nan", "nat", "null", "(null)", "none", "nil",
            "missing", "\\n", "?", ".", "..", "-", "--", "---", "–", "—", "#nv", "#n/d", "#div/0!", "#value!", "#ref!",
            "#num!", "#name?", "#null!");

    private final Set<String> declared = new HashSet<>();
    private final Set<String> spellings = new TreeSet<>(ANYWHERE);
    private final double[] numbers;

    /** The usual ones, and the {@code tokens} that the user declared. */
    public MissingTokens(List<String> tokens) {
        spellings.addAll(tokens);
        tokens.forEach(token -> declared.add(Names.key(token)));
        numbers = tokens.stream()
                .mapToDouble(token -> new NumberSpelling().read(token.strip(), Notation.DECIMAL_POINT))
                .filter(value -> !Double.isNaN(value))
                .toArray();
    }

    /** The cells that are missing in a column of text, as they are usually spelled. */
    public List<String> textSpellings() {
        return List.copyOf(spellings);
    }

    /** The values that the declared tokens have in a column of numbers or dates. */
    public double[] declaredValues(Field column) {
        DoubleStream own = spellings.stream()
                .filter(this::isDeclared)
                .mapToDouble(token -> column.type() == ColumnType.DATE
                        ? new DateSpelling().read(token.strip(), column.notation())
                        : new NumberSpelling().readAnyUnit(token.strip(), column.notation()));
        return DoubleStream.concat(Arrays.stream(numbers), own)
                .filter(Double::isFinite)
                .distinct()
                .toArray();
    }

    boolean isDeclared(String cell) {
        return !declared.isEmpty() && declared.contains(Names.key(cell));
    }

    boolean inText(String cell) {
        return ANYWHERE.contains(cell) || isDeclared(cell);
    }

    public boolean amongValues(String cell) {
        return (cell.length() < 8 && AMONG_VALUES.contains(cell.toLowerCase(Locale.ROOT))) || isDeclared(cell);
    }

    /** Whether a number was declared missing in any spelling, as -999.0 is by -999. */
    public boolean isDeclared(double value) {
        for (double number : numbers) {
            if (number == value) {
                return true;
            }
        }
        return false;
    }
}

package dev.mercer.internal.encoding;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Column;
import dev.mercer.table.TextColumn;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The categories of a column, or the classes of a target. A cell matches a label as {@link Names} match; a number
 * matches its other spellings ({@code 1}, {@code +1}, {@code 1.0}); and where the labels are a yes and a no, so does
 * every spelling of those.
 */
public final class Labels {
    /** The code of a cell that matches no label. */
    public static final int UNSEEN = -1;

    /** The code of a missing cell. */
    public static final int MISSING = -2;

    /** The most classes that a target may have. */
    public static final int MOST_CLASSES = 1000;

    private static final Set<String> YES =
            Set.of("yes", "y", "true", "t", "ja", "wahr", "oui", "vrai", "verdadero", "1");
    private static final Set<String> NO =
            Set.of("no", "n", "false", "f", "nein", "falsch", "non", "faux", "falso", "0");

    private final Names names;
    private final Map<BigDecimal, Integer> numbers = new HashMap<>();
    private final boolean yesNo;

    /** These labels, coded from 0 in the given order. */
    public Labels(List<String> labels) {
        names = new Names(labels);
        for (int code = 0; code < labels.size(); code++) {
            BigDecimal number = number(labels.get(code));
            if (number != null) {
                numbers.put(number, numbers.containsKey(number) ? UNSEEN : code);
            }
        }
        yesNo = labels.size() == 2 && truth(labels.get(0)) == 0 && truth(labels.get(1)) == 1;
    }

    /** The labels in a column's rows, sorted: numbers by value, then text whatever its case. Row order has no say. */
    public static Labels of(Column column) {
        TextColumn text = TextColumn.from(column);
        boolean[] present = new boolean[text.labels().size()];
        List<Ranked> ranked = new ArrayList<>();
        for (int row = 0; row < text.rows(); row++) {
            if (!text.missing(row) && !present[text.code(row)]) {
                present[text.code(row)] = true;
                String label = text.text(row);
                ranked.add(new Ranked(number(label), Names.key(label), label));
            }
        }
        return new Labels(
                ranked.stream().sorted(Ranked.ORDER).map(Ranked::label).toList());
    }

    /** As {@link #of}, for a target: it refuses more than {@link #MOST_CLASSES}. */
    public static Labels classes(Column target) {
        Set<String> seen = new HashSet<>();
        for (int row = 0; row < target.rows(); row++) {
            if (!target.missing(row) && seen.add(target.text(row)) && seen.size() > MOST_CLASSES) {
                throw InputException.of(
                        "the target %s has more different values, such as %s, than the limit of %s classes; if it is a"
                                + " quantity, give %s",
                        Names.quoted(target.name()),
                        Names.quoted(target.text(row)),
                        MOST_CLASSES,
                        Setting.TASK.is("regression"));
            }
        }
        return of(target);
    }

    /** 1 for a spelling of yes, 0 for one of no, and {@link #UNSEEN} for other text. */
    public static int truth(String cell) {
        String key = Names.key(cell);
        return YES.contains(key) ? 1 : NO.contains(key) ? 0 : UNSEEN;
    }

    public List<String> list() {
        return names.list();
    }

    public int size() {
        return list().size();
    }

    public String get(int code) {
        return list().get(code);
    }

    /** Whether the labels are a no and a yes, in that order. */
    public boolean yesNo() {
        return yesNo;
    }

    /** The code of the label that a cell matches, or {@link #UNSEEN}. */
    public int code(String cell) {
        int code = names.indexOf(cell);
        if (code != Names.ABSENT) {
            return code;
        }
        BigDecimal number = number(cell);
        if (yesNo) {
            return truth(number == null ? cell : number.toString());
        }
        return number == null ? UNSEEN : numbers.getOrDefault(number, UNSEEN);
    }

    /** The code of the class of interest, which the user named among those of a {@code target}. */
    public int require(String label, String target) {
        int code = code(label);
        if (code == UNSEEN) {
            throw InputException.of(
                    "%s names %s, but the classes of %s are %s",
                    Setting.POSITIVE, Names.quoted(label), Names.quoted(target), Names.listed(list()));
        }
        return code;
    }

    /** Each row's code, or {@link #UNSEEN}, or {@link #MISSING}. */
    public int[] codes(Column column) {
        TextColumn text = TextColumn.from(column);
        int[] recoded = text.labels().stream().mapToInt(this::code).toArray();
        int[] codes = new int[text.rows()];
        for (int row = 0; row < codes.length; row++) {
            codes[row] = text.missing(row) ? MISSING : recoded[text.code(row)];
        }
        return codes;
    }

    /** A decimal's exact value, since long identifiers differ past a double's digits; null for other text. */
    private static @Nullable BigDecimal number(String label) {
        int digits = 0;
        int points = 0;
        for (int i = label.startsWith("-") || label.startsWith("+") ? 1 : 0; i < label.length(); i++) {
            char c = label.charAt(i);
            if (c >= '0' && c <= '9') {
                digits++;
            } else if ((c != '.' && c != ',') || ++points > 1) {
                return null;
            }
        }
        return digits == 0 || digits > 40 ? null : new BigDecimal(label.replace(',', '.')).stripTrailingZeros();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Labels that && list().equals(that.list());
    }

    @Override
    public int hashCode() {
        return list().hashCode();
    }

    @Override
    public String toString() {
        return list().toString();
    }

    private record Ranked(@Nullable BigDecimal number, String key, String label) {
        static final Comparator<Ranked> ORDER = Comparator.comparing(
                        Ranked::number, Comparator.nullsLast(BigDecimal::compareTo))
                .thenComparing(Ranked::key)
                .thenComparing(Ranked::label);
    }
}

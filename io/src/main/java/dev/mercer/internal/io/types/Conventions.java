package dev.mercer.internal.io.types;

import dev.mercer.internal.columns.Notation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a file as a whole shows of its notation, which settles a column whose own cells do not. */
public final class Conventions {
    private final char separator;
    private final Set<Notation> shown = new HashSet<>();

    public Conventions(char separator) {
        this.separator = separator;
    }

    /** Records that some column can be read in this notation alone. */
    void show(Notation notation) {
        shown.add(notation);
    }

    /**
     * The notation of an ambiguous column, or null if choosing one would be a guess.
     *
     * @param trained the notation that the model's training file had in this column
     */
    @Nullable
    Notation settle(Survey survey, Spelling spelling, Notation trained) {
        String cell = survey.cell(survey.ambiguous());
        List<Notation> possible = survey.best();
        Notation settled = spelling instanceof NumberSpelling numbers
                ? decimal(cell, numbers.unit(), survey.hasBareNumbers())
                : dateOrder(cell, possible);
        return settled != null
                ? settled
                : possible.contains(trained) && !contradicted(trained, possible) ? trained : null;
    }

    private boolean contradicted(Notation notation, List<Notation> possible) {
        return possible.stream().anyMatch(other -> other != notation && shown.contains(other));
    }

    private @Nullable Notation decimal(String cell, String unit, boolean hasBareNumbers) {
        boolean points = shown.contains(Notation.DECIMAL_POINT);
        boolean commas = shown.contains(Notation.DECIMAL_COMMA);
        if (commas && !points) {
            return Notation.DECIMAL_COMMA;
        }
        boolean point;
        if (cell.indexOf(',') < 0) {
            // 1.234 is what every program writes, unless the file has the marks of a land of decimal commas.
            point = commas ? separator == ',' : points || separator != ';';
        } else {
            // Decimal points elsewhere do not settle a column of nothing but 1,234: it may have been pasted in.
            boolean dollars = unit.length() == 1 && "$£¥₹".contains(unit) && separator != ';';
            point = !commas && (dollars || (points && hasBareNumbers));
        }
        return point ? Notation.DECIMAL_POINT : null;
    }

    private @Nullable Notation dateOrder(String cell, List<Notation> possible) {
        for (Notation order : possible) {
            if (shown.contains(order) && !contradicted(order, possible)) {
                return order;
            }
        }
        boolean day = possible.contains(Notation.DAY_FIRST);
        boolean month = possible.contains(Notation.MONTH_FIRST);
        int first = 0;
        while (first < cell.length() - 1 && "-/.".indexOf(cell.charAt(first)) < 0) {
            first++;
        }
        // With points the day comes first, and with slashes a year of two digits comes last.
        if (cell.charAt(first) == '.' && day) {
            return Notation.DAY_FIRST;
        }
        return cell.charAt(first) == '/' && day != month ? possible.get(0) : null;
    }
}

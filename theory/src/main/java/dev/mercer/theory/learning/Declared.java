package dev.mercer.theory.learning;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.Points;
import dev.mercer.table.Column;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.theory.Assume;
import dev.mercer.theory.AssumptionException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * What is promised about the law before any row is seen. The rows can refute it, but cannot establish it. A trainer
 * must be told to leave the columns unscaled, and to clip its predictions to the target's range.
 *
 * @param box the range of each input column, or one range for them all
 * @param target the target's range; two classes count as 0 and 1, and need none
 */
public record Declared(List<Interval> box, Optional<Interval> target) {
    private static final String IN_BOX = "every input lies in the declared box";
    private static final String NUMERIC = "every input is a number, and none is missing";

    public Declared {
        box = List.copyOf(box);
    }

    /** Refuses a table of inputs that refutes the box, or that only a fit to the data could turn into points. */
    public void check(Table inputs) {
        List<Interval> sides = sides(inputs.columns().size());
        for (int j = 0; j < sides.size(); j++) {
            Column column = inputs.columns().get(j);
            if (!(column instanceof NumberColumn numbers)) {
                throw new AssumptionException(
                        NUMERIC,
                        Note.of("%s is not numeric; leave it out with %s", Names.quoted(column.name()), Setting.DROP));
            }
            for (int row = 0; row < inputs.rows(); row++) {
                if (numbers.missing(row)) {
                    throw new AssumptionException(NUMERIC, inputs.where(row, column.name()) + " is empty; fill it in");
                } else if (!sides.get(j).contains(numbers.get(row))) {
                    throw outside(inputs.where(row, column.name()), numbers.get(row), sides.get(j));
                }
            }
        }
    }

    /** The range of each column of these points, which must lie in them. */
    List<Interval> sidesHolding(Points points) {
        List<Interval> sides = sides(points.columns());
        for (int j = 0; j < sides.size(); j++) {
            Assume.that(points.categories(j) == 0, NUMERIC, "column " + (j + 1) + " holds categories");
            for (int row = 0; row < points.rows(); row++) {
                if (!sides.get(j).contains(points.get(row, j))) {
                    throw outside("column " + (j + 1), points.get(row, j), sides.get(j));
                }
            }
        }
        return sides;
    }

    private List<Interval> sides(int columns) {
        boolean fits = columns > 0 && (box.size() == 1 || box.size() == columns);
        String finding = "it has " + box.size() + " for " + columns + " inputs";
        Assume.that(fits, "the box has one range, or one for each input", finding);
        return box.size() == 1 ? Collections.nCopies(columns, box.get(0)) : box;
    }

    private static AssumptionException outside(String where, double value, Interval side) {
        return new AssumptionException(
                IN_BOX, where + " has " + Assume.show(value) + ", outside " + side + "; widen the box");
    }
}

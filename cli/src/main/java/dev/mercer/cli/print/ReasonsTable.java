package dev.mercer.cli.print;

import dev.mercer.internal.io.csv.Digits;
import dev.mercer.model.Model;
import dev.mercer.model.Reasons;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The columns that {@code explain} writes, and each row's cells.
 *
 * @param top how many reasons to give in words; if empty, every column's part is given as a number
 */
public record ReasonsTable(Model model, OptionalInt top) {
    /** Free text is cut short, to keep a reason to a line. */
    private static final int MOST_CHARACTERS = 60;

    /** A cell, which holds text or else a number. */
    public record Cell(String name, Optional<String> text, double number) {
        static Cell of(String name, String text) {
            return new Cell(name, Optional.of(text), Double.NaN);
        }

        public static Cell of(String name, double number) {
            return new Cell(name, Optional.empty(), number);
        }
    }

    /** For each row of these reasons, its cells. */
    public IntFunction<List<Cell>> cells(Reasons reasons) {
        List<String> names = distinctFromOurs(reasons.columns());
        return row -> {
            List<Cell> cells = new ArrayList<>();
            if (model.positive().isEmpty()) {
                reasons.label(row).ifPresent(label -> cells.add(Cell.of("label", label)));
            }
            double rounded = model.labels().isEmpty()
                    ? Digits.value(reasons.predictions(), row)
                    : Digits.probability(reasons.prediction(row));
            // The parts add up to the exact figure.
            cells.add(Cell.of("prediction", top.isEmpty() ? reasons.prediction(row) : rounded));
            if (top.isEmpty()) {
                cells.add(Cell.of("baseline", reasons.baseline(row)));
                double[] parts = reasons.parts(row);
                IntStream.range(0, parts.length)
                        .forEach(column -> cells.add(Cell.of(names.get(column), parts[column])));
                return cells;
            }
            if (reasons.predictions().decides()) {
                cells.add(Cell.of("flag", reasons.predictions().flag(row) ? 1 : 0));
            }
            int count = Math.min(top.getAsInt(), names.size());
            List<Reasons.Reason> largest = reasons.top(row, count);
            IntStream.range(0, count)
                    .forEach(i ->
                            cells.add(Cell.of("reason" + (i + 1), i < largest.size() ? inWords(largest.get(i)) : "")));
            return cells;
        };
    }

    private List<String> distinctFromOurs(List<String> columns) {
        Set<String> taken = new HashSet<>(columns);
        List<String> names = new ArrayList<>();
        for (String column : columns) {
            String name = column;
            if (List.of("prediction", "baseline").contains(name)
                    || (name.equals("label")
                            && model.positive().isEmpty()
                            && !model.labels().isEmpty())) {
                do {
                    name += "_input";
                } while (!taken.add(name));
            }
            names.add(name);
        }
        return names;
    }

    /** "age is 23, which adds 0.041". */
    private static String inWords(Reasons.Reason reason) {
        String value = reason.value().isEmpty() ? "missing" : reason.value();
        if (value.codePointCount(0, value.length()) > MOST_CHARACTERS) {
            value = value.substring(0, value.offsetByCodePoints(0, MOST_CHARACTERS)) + "…";
        }
        return reason.column() + " is " + value + (reason.part() > 0 ? ", which adds " : ", which takes off ")
                + Figures.of(Math.abs(reason.part()), 2);
    }
}

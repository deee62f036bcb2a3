package dev.mercer.internal.io.types;

import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.io.source.Vocabulary;
import dev.mercer.table.ColumnType;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Counts what a column's distinct cells look like, and says which type that makes it. */
public final class Census {
    /** From this many different numbers on, a column measures something. */
    private static final int MANY = 10;

    private static final int FEW_UNITS = 4;

    private final Map<String, Long> rowsOfUnit = new HashMap<>();
    private long numberRows;
    private long dateRows;
    private long textRows;
    private int numbers;
    private int dates;
    private int texts;

    /** Cells that are a number and a word, such as 12 kg. They are counted among the text too. */
    private int measures;

    private long measureRows;
    private boolean measuresSpaced = true;

    /** Cells that are a number with something wrong, such as 12..5 or &lt;0.05. They are among the text too. */
    private long nearMissRows;

    private int nearMisses;

    /** Phrases that start with a number, as dates in an unknown spelling do. */
    private int startWithDigits;

    /** Cells such as 3+, which are among the text too. */
    private long openEndRows;

    /** The values of the first few numbers, and of the open ends. */
    private final Set<Double> values = new HashSet<>();

    private final Set<Double> openEnds = new HashSet<>();

    /** Whether some cell that is no number has too few rows to be how the column is written. */
    private boolean hasStray;

    private boolean hasThousands;

    /** Numbers that could be dates in digits, and those among them that could hardly be anything else. */
    private int digitDates;

    private int fullDigitDates;
    private long durationRows;

    /** Times with no day, which are among the dates. */
    private int clocks;

    private final ColumnPlan plan;
    private final Magnitudes magnitudes;
    private final NumberSpelling numberSpelling;
    private final DateSpelling dateSpelling = new DateSpelling();
    private final DurationSpelling durationSpelling = new DurationSpelling();

    /** {@code typed} cells, of {@code typedAs}, were stored as values and are not in the vocabulary. */
    Census(ColumnPlan plan, Vocabulary cells, MissingTokens missing, ColumnType typedAs, int typed) {
        this.plan = plan;
        magnitudes = NumberSpelling.isWord(plan.trainedUnit().sign()) ? Magnitudes.NONE : Magnitudes.USUAL;
        numberSpelling = new NumberSpelling("", magnitudes);
        if (typedAs == ColumnType.DATE) {
            dateRows = typed;
            dates = typed;
        } else {
            numberRows = typed;
            numbers = typed;
            rowsOfUnit.put("", (long) typed);
        }
        for (int code = 0; code < cells.size(); code++) {
            if (!missing.amongValues(cells.get(code))) {
                count(cells.get(code), cells.count(code));
            }
        }
    }

    private void count(String cell, int rows) {
        double value = number(cell);
        String unit = numberSpelling.lastUnit();
        if (!Double.isNaN(value) && (value != 0 || !unit.isEmpty())) {
            rowsOfUnit.merge(unit, (long) rows, Long::sum);
            hasThousands |= numberSpelling.lastMagnitude().equals("k");
        }
        if (!Double.isNaN(value) && !numberSpelling.wasWorded()) {
            countNumber(cell, rows, value);
            return;
        }
        hasStray |= rows < StandIns.HABIT;
        boolean date = isDate(cell);
        if (!date || dateSpelling.wasUndated()) {
            durationRows += Double.isNaN(durationSpelling.read(cell, Notation.PLAIN)) ? 0 : rows;
        }
        if (date) {
            dates++;
            dateRows += rows;
            clocks += dateSpelling.wasUndated() ? 1 : 0;
            return;
        }
        texts++;
        textRows += rows;
        if (Double.isNaN(value)) {
            countOther(cell, rows);
        } else {
            measures++;
            measureRows += rows;
            measuresSpaced &= cell.endsWith(" " + unit);
        }
    }

    private double number(String cell) {
        double value = numberSpelling.readAnyUnit(cell, Notation.DECIMAL_POINT);
        return Double.isNaN(value) && numberSpelling.notationMattered()
                ? numberSpelling.readAnyUnit(cell, Notation.DECIMAL_COMMA)
                : value;
    }

    private boolean isDate(String cell) {
        return !Double.isNaN(dateSpelling.readAnyZone(cell, Notation.DAY_FIRST))
                || (dateSpelling.notationMattered()
                        && !Double.isNaN(dateSpelling.readAnyZone(cell, Notation.MONTH_FIRST)));
    }

    private void countNumber(String cell, int rows, double value) {
        numberRows += rows;
        if (++numbers < MANY) {
            values.add(value);
        }
        if (DigitDates.mayBe(value) && plan.admitsDigitDates() && isDate(cell)) {
            digitDates++;
            fullDigitDates += DigitDates.isFull(cell) ? 1 : 0;
        }
    }

    private void countOther(String cell, int rows) {
        double openEnd = StandIns.openEnd(cell, this::number);
        if (!Double.isNaN(openEnd)) {
            openEndRows += rows;
            openEnds.add(openEnd);
        }
        if (Double.isNaN(openEnd) && hasLetter(cell)) {
            startWithDigits += NumberSpelling.isDigit(cell.charAt(0)) && cell.indexOf(' ') > 0 ? 1 : 0;
        } else {
            nearMisses++;
            nearMissRows += isCensored(cell) ? rows : 0;
        }
    }

    private static boolean hasLetter(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if (Character.isLetter(cell.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    /** Whether a cell gives a bound in place of a number, as a laboratory does below its limit of detection. */
    public static boolean isCensored(String cell) {
        return "<>≤≥".indexOf(cell.charAt(0)) >= 0;
    }

    /**
     * The type that the column is meant to have. A few cells that do not fit leave it a column of numbers, in which they
     * are errors.
     */
    ColumnType type() {
        if (isElapsed()) {
            return ColumnType.NUMBER;
        } else if (isDigitDates()
                || (dateRows > numberRows && (dateRows >= textRows || (dates >= MANY && dates > 2 * texts)))) {
            return ColumnType.DATE;
        }
        long otherRows = textRows + dateRows;
        int others = texts + dates;
        if (otherRows == 0 && numberRows > 0) {
            return ColumnType.NUMBER;
        } else if (2 * measureRows > numberRows + otherRows) {
            boolean oneUnit = rowsOfUnit.getOrDefault(unit(), 0L) == textRows;
            boolean measured = measures >= MANY ? rowsOfUnit.size() <= FEW_UNITS : oneUnit && measuresSpaced;
            return measured && measures > 1 ? ColumnType.NUMBER : ColumnType.TEXT;
        }
        if (numbers < MANY && !hasStray && !isScale()) {
            return ColumnType.TEXT; // A few grades, such as 2, 4 and more.
        } else if (numberRows > 0 && otherRows == openEndRows) {
            return ColumnType.NUMBER;
        }
        // Ticket or part numbers, some with letters, are many and varied in a way that slips of the hand are not.
        int codes = texts - measures - nearMisses;
        if (codes >= 2 * MANY && 5L * codes >= numbers) {
            return ColumnType.TEXT;
        }
        boolean mostlyNumbers = numberRows + nearMissRows >= otherRows - nearMissRows;
        boolean meant = numberRows > 0 && (mostlyNumbers || (numbers >= MANY && numbers > 2 * others));
        return meant ? ColumnType.NUMBER : ColumnType.TEXT;
    }

    /** Whether a few numbers and open ends lose nothing as numbers, as 3 and 3+ would, or the labels of classes. */
    private boolean isScale() {
        return textRows + dateRows == openEndRows
                && Collections.disjoint(values, openEnds)
                && plan.role() != ColumnPlan.Role.TARGET;
    }

    boolean isDigitDates() {
        boolean dated = fullDigitDates == numbers || (digitDates >= MANY && 10L * digitDates >= 9L * numbers);
        return dated && numberRows > textRows;
    }

    private boolean isElapsed() {
        boolean certain = durationSpelling.isCertain()
                || (durationSpelling.mixesUnits() && measures >= MANY && plan.type() == null)
                || plan.trainedUnit().isElapsed();
        return certain && 2 * durationRows > numberRows + dateRows + textRows;
    }

    /** Whether the cells are times of day that a later one, past 24 hours, may yet show to be durations. */
    boolean hasOnlyClocks() {
        return clocks > 0 && clocks == dates && !isElapsed();
    }

    /** How to read the cells as numbers. */
    Spelling numbers() {
        if (isElapsed()) {
            return new DurationSpelling();
        }
        boolean abbreviated = hasThousands && Set.of("", "m", "b").containsAll(rowsOfUnit.keySet());
        return abbreviated ? new NumberSpelling("", Magnitudes.ANY_CASE) : new NumberSpelling(unit(), magnitudes);
    }

    /** Whether there are so many different cells that counting again would be slow, and would change nothing. */
    boolean isLarge() {
        return numbers + dates + texts > 10_000;
    }

    /** Whether the column holds no value and no text. */
    boolean isEmpty() {
        return numberRows + dateRows + textRows == 0;
    }

    /** Whether it would surprise someone that this column is text. */
    boolean hasManyValues() {
        return numbers + dates + measures + nearMisses + startWithDigits >= MANY;
    }

    /** The unit of most rows; a currency even if only some rows show it. */
    private String unit() {
        String commonest = "";
        long most = 0;
        for (Map.Entry<String, Long> entry : rowsOfUnit.entrySet()) {
            boolean currency = NumberSpelling.isCurrency(entry.getKey());
            long rows = entry.getValue() + (currency ? rowsOfUnit.getOrDefault("", 0L) : 0);
            if (rows > most || (rows == most && entry.getKey().compareTo(commonest) < 0)) {
                commonest = entry.getKey();
                most = rows;
            }
        }
        return commonest;
    }
}

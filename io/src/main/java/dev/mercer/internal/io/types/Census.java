package dev.mercer.internal.io.types;

import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.io.source.Vocabulary;
import dev.mercer.table.ColumnType;
import java.util.HashMap;
import java.util.Map;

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

    /** {@code typed} cells, of {@code typedAs}, were stored as values and are not in the vocabulary. */
    Census(Vocabulary cells, MissingTokens missing, ColumnType typedAs, int typed) {
        if (typedAs == ColumnType.DATE) {
            dateRows = typed;
            dates = typed;
        } else {
            numberRows = typed;
            numbers = typed;
            rowsOfUnit.put("", (long) typed);
        }
        NumberSpelling numberSpelling = new NumberSpelling();
        DateSpelling dateSpelling = new DateSpelling(false);
        for (int code = 0; code < cells.size(); code++) {
            if (!missing.amongValues(cells.get(code))) {
                count(cells.get(code), cells.count(code), numberSpelling, dateSpelling);
            }
        }
    }

    private void count(String cell, int rows, NumberSpelling numberSpelling, DateSpelling dateSpelling) {
        double value = numberSpelling.readAnyUnit(cell, Notation.DECIMAL_POINT);
        if (Double.isNaN(value) && numberSpelling.notationMattered()) {
            value = numberSpelling.readAnyUnit(cell, Notation.DECIMAL_COMMA);
        }
        String unit = numberSpelling.lastUnit();
        if (!Double.isNaN(value) && (value != 0 || !unit.isEmpty())) {
            rowsOfUnit.merge(unit, (long) rows, Long::sum);
        }
        if (!Double.isNaN(value) && !NumberSpelling.isWord(unit)) {
            numbers++;
            numberRows += rows;
        } else if (!Double.isNaN(dateSpelling.readAnyZone(cell, Notation.DAY_FIRST))
                || (dateSpelling.notationMattered()
                        && !Double.isNaN(dateSpelling.readAnyZone(cell, Notation.MONTH_FIRST)))) {
            dates++;
            dateRows += rows;
        } else {
            texts++;
            textRows += rows;
            if (!Double.isNaN(value)) {
                measures++;
                measureRows += rows;
                measuresSpaced &= cell.endsWith(" " + unit);
            } else if (hasLetter(cell)) {
                startWithDigits += NumberSpelling.isDigit(cell.charAt(0)) && cell.indexOf(' ') > 0 ? 1 : 0;
            } else {
                nearMisses++;
                nearMissRows += isCensored(cell) ? rows : 0;
            }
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
        if (dateRows > numberRows && (dateRows >= textRows || (dates >= MANY && dates > 2 * texts))) {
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
        // Ticket or part numbers, some with letters, are many and varied in a way that slips of the hand are not.
        int codes = texts - measures - nearMisses;
        if (codes >= 2 * MANY && 5L * codes >= numbers) {
            return ColumnType.TEXT;
        }
        boolean mostlyNumbers = numberRows + nearMissRows >= otherRows - nearMissRows;
        boolean meant = numberRows > 0 && (mostlyNumbers || (numbers >= MANY && numbers > 2 * others));
        return meant ? ColumnType.NUMBER : ColumnType.TEXT;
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
    String unit() {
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

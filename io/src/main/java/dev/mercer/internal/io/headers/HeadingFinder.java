package dev.mercer.internal.io.headers;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.io.source.Limits;
import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.io.source.Row;
import dev.mercer.internal.io.types.Cells;
import dev.mercer.internal.io.types.Census;
import dev.mercer.internal.io.types.MissingTokens;
import dev.mercer.internal.io.types.NumberSpelling;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the header among a sheet's first rows: below any titles, above any units or questions, or not there at all. */
final class HeadingFinder {
    /** The rows at the sample's end that show what the data looks like. */
    private static final int PROFILE_ROWS = 12;

    /** The most rows of units, questions, types and the like under a header. */
    private static final int MOST_CAPTIONS = 5;

    private static final int LONGEST_UNIT = 24;

    private static final Set<String> UNITS = Set.of(
            "m", "cm", "mm", "km", "nm", "g", "kg", "mg", "t", "s", "ms", "min", "h", "d", "l", "ml", "k", "v", "a",
            "w", "kw", "mw", "kwh", "hz", "pa", "kpa", "mpa", "bar", "ppm", "ppb", "db", "day", "days", "years", "usd",
            "eur", "unit", "units");

    private final List<Row> rows;
    private final Request request;
    private final MissingTokens missing;
    private final Set<String> expected;

    /** The columns that hold data, and those among them that hold numbers or dates. */
    private final boolean[] used;

    private final boolean[] valued;
    private int usedCount;
    private int valuedCount;

    /**
     * What stands above a table's data.
     *
     * @param names each column's name as written, which may be empty or repeated
     * @param named whether the file has a header at all
     * @param offset the number of empty columns to the left of the table
     * @param size the number of cells in a row, empty ones on either side included
     * @param skipped the number of rows, not counting empty ones, before the data
     * @param rows the header and the rows that belong to it, if the file has it as a row
     * @param captions the cells of a row of units under it, by their place in a row
     */
    record Heading(
            List<String> names,
            boolean named,
            int offset,
            int size,
            int skipped,
            List<Row> rows,
            List<String> captions) {}

    /** {@code rows} are the first that are not empty. */
    HeadingFinder(List<Row> rows, Request request, MissingTokens missing) {
        this.rows = rows;
        this.request = request;
        this.missing = missing;
        expected = request.expectedNames().stream().map(Names::key).collect(Collectors.toSet());
        if (rows.isEmpty()) {
            throw new InputException(request.source() + " is empty");
        }
        List<Row> profile = rows.subList(Math.max(rows.size() / 2, rows.size() - PROFILE_ROWS), rows.size());
        used = new boolean[extent(profile)];
        valued = new boolean[used.length];
        for (int j = 0; j < used.length; j++) {
            int values = 0;
            int words = 0;
            for (Row row : profile) {
                boolean value = Cells.isValue(row, j);
                used[j] |= !row.isEmpty(j);
                values += value ? 1 : 0;
                words += !value && Cells.isWord(row, j, missing) ? 1 : 0;
            }
            valued[j] = values > 0 && values >= words;
            usedCount += used[j] ? 1 : 0;
            valuedCount += valued[j] ? 1 : 0;
        }
    }

    private static int extent(List<Row> rows) {
        return rows.stream().mapToInt(Row::extent).max().orElse(0);
    }

    Heading find() {
        Boolean given = request.settings().header;
        int at = Boolean.FALSE.equals(given) ? -1 : rowWithExpectedNames();
        boolean named = at >= 0;
        if (!named) {
            at = firstFullRow();
            named = given != null ? given : isHeader(at);
            while (!named && at > 0 && isDataWithGaps(rows.get(at - 1))) {
                at--;
            }
            if (given == null && !named && at > 0 && 2 * coverage(rows.get(at - 1)) > usedCount && isHeader(at - 1)) {
                named = true;
                at--;
            }
            while (named && valuedCount > 0 && at + 2 < rows.size() && isBetterHeader(at + 1)) {
                at++;
            }
        }
        while (named && at + 2 < rows.size() && isUnderGroups(at + 1)) {
            at++;
        }
        int groups = at > 0 && hasRepeats(rows.get(at - 1)) ? at - 1 : at;
        boolean indexed = named && groups + 3 < rows.size() && namesIndex(rows.get(groups + 2), rows.get(groups));
        at = indexed ? groups + 1 : at;
        noteTitles(at);
        int data = indexed ? at + 2 : named ? at + 1 : at;
        if (named && data < rows.size() && isRule(rows.get(data))) {
            data++;
        }
        List<String> captions = new ArrayList<>();
        for (; named && data + 1 < rows.size() && data - at <= MOST_CAPTIONS && isCaption(data, rows.get(at)); data++) {
            Row row = rows.get(data);
            boolean units = hasUnit(row) && captions.isEmpty();
            String kind = units ? "units under the header" : "more of the header";
            request.note("Left out row %s (%s): %s.", row.number(), row.sample(), kind);
            for (int j = 0; units && j < row.extent(); j++) {
                boolean none = missing.amongValues(row.text(j))
                        || row.text(j).equals(rows.get(at).text(j));
                captions.add(none ? "" : row.text(j));
            }
        }
        return heading(at, named, data, captions);
    }

    private Heading heading(int at, boolean named, int data, List<String> captions) {
        Row first = rows.get(at);
        List<Row> body = rows.subList(data, rows.size());
        // R writes no cell, not even an empty one, above its quoted row names.
        boolean rowNames = named
                && extent(body) > first.size()
                && body.stream().allMatch(row -> row.startsQuoted() && row.size() == first.size() + 1);
        int shift = rowNames ? 1 : 0;
        int offset = 0;
        while (offset < first.extent() && first.isEmpty(offset) && isEmpty(body, offset)) {
            offset++;
        }
        int widest = first.isPadded() ? Limits.COLUMNS : first.size() + shift;
        int end = Math.max(first.extent() + shift, Math.min(extent(body), widest));
        List<String> names = new ArrayList<>();
        for (int j = offset; j < end; j++) {
            names.add(named && j >= shift ? first.text(j - shift) : "");
        }
        if (named && at > 0 && hasRepeats(rows.get(at - 1))) {
            Row groups = rows.get(at - 1);
            Row next = rows.get(Math.min(at + 1, data - 1));
            for (int j = offset; namesIndex(next, groups) && j < next.extent(); j++) {
                names.set(j - offset, next.text(j));
            }
            prefixGroups(names, groups, offset);
        }
        int size = Math.max(first.size() + shift, end);
        return new Heading(names, named, offset, size, data, rows.subList(at, data), captions);
    }

    /** A name that is under several groups gets its group's before it, unless it was asked for as it stands. */
    private void prefixGroups(List<String> names, Row groups, int offset) {
        Set<String> seen = new HashSet<>();
        Set<String> shared =
                names.stream().filter(name -> !seen.add(name)).collect(Collectors.toCollection(HashSet::new));
        request.expectedNames().forEach(shared::remove);
        for (int j = 0; j < names.size(); j++) {
            if (shared.contains(names.get(j))) {
                names.set(j, (groups.text(offset + j) + " " + names.get(j)).strip());
            }
        }
    }

    private static boolean isEmpty(List<Row> rows, int column) {
        return rows.stream().allMatch(row -> row.isEmpty(column));
    }

    /** The row that has the most of the names asked for and, among those, is the fullest; or -1. */
    private int rowWithExpectedNames() {
        int best = -1;
        long bestScore = 0;
        for (int at = 0; at < rows.size() && !expected.isEmpty(); at++) {
            Row row = rows.get(at);
            Set<String> matches = expected(row);
            long score = (long) matches.size() * Limits.COLUMNS + coverage(row);
            if (!matches.isEmpty() && score > bestScore) {
                best = at;
                bestScore = score;
            }
            if (values(row) > 0 && isFull(row) && words(row) == 0 && (best >= 0 || usedCount > 2)) {
                break; // The data has begun.
            }
        }
        return best;
    }

    /** The names asked for that a row has. */
    private Set<String> expected(Row row) {
        Set<String> found = new HashSet<>();
        for (int j = 0; j < row.extent(); j++) {
            String key = Names.key(row.text(j));
            if (!row.isEmpty(j) && expected.contains(key) && !Cells.isValue(row, j)) {
                found.add(key);
            }
        }
        return found;
    }

    private int coverage(Row row) {
        return Indices.count(used.length, j -> used[j] && !row.isEmpty(j));
    }

    /** Whether a row fills most columns. A title fills one, and a detail of the export two. */
    private boolean isFull(Row row) {
        int covered = coverage(row);
        return covered == usedCount || (covered > 2 && 3 * covered >= 2 * usedCount);
    }

    private int firstFullRow() {
        for (int at = 0; at < rows.size(); at++) {
            Row row = rows.get(at);
            boolean index = row.isEmpty(0) && coverage(row) == usedCount - 1 && isHeader(at);
            if (isFull(row) || index) {
                return at;
            }
        }
        return 0;
    }

    private boolean isDataWithGaps(Row row) {
        return (row.isPadded() || row.size() >= used.length) && words(row) == 0 && values(row) > 0;
    }

    /** The number of words that a row has in the columns of numbers and dates. */
    private int words(Row row) {
        return Indices.count(valued.length, j -> valued[j] && Cells.isWord(row, j, missing));
    }

    private int values(Row row) {
        return Indices.count(row.extent(), j -> Cells.isValue(row, j));
    }

    private boolean isHeader(int at) {
        Row row = rows.get(at);
        if (valuedCount > 0) {
            return words(row) > 0 || countsFromZero(row);
        }
        List<Row> below = rows.subList(at + 1, rows.size());
        int recurring = Indices.count(row.extent(), j -> !row.isEmpty(j) && recurs(row, j, below));
        return 2 * recurring < row.filled() && values(row) == 0;
    }

    private static boolean recurs(Row row, int column, List<Row> below) {
        String cell = row.text(column);
        return below.stream().anyMatch(other -> cell.equals(other.text(column)) && !other.repeats(row));
    }

    /** Whether a row is 0, 1, 2 and so on, which are the names that pandas gives to an array's columns. */
    private boolean countsFromZero(Row row) {
        int first = row.isEmpty(0) ? 1 : 0;
        IntPredicate inStep = j -> row.text(j).equals(Integer.toString(j - first));
        return row.extent() - first > 2
                && rows.size() > 1
                && IntStream.range(first, row.extent()).allMatch(inStep);
    }

    /** Whether a row under a supposed header is the real one, the other being a title or the names of groups. */
    private boolean isBetterHeader(int at) {
        Row row = rows.get(at);
        Set<String> distinct = new HashSet<>();
        for (int j = 0; j < row.extent(); j++) {
            String cell = row.text(j);
            if (!row.isEmpty(j) && (!distinct.add(cell) || !Character.isLetter(cell.charAt(0)))) {
                return false;
            }
        }

        Row above = rows.get(at - 1);
        boolean fuller = coverage(row) > coverage(above)
                || hasRepeats(above)
                || above.text(0).startsWith("# ");
        return words(row) == valuedCount && values(row) == 0 && (row.isAfterGap() || fuller) && !hasUnit(row);
    }

    /** Whether a row names the columns under a row of their groups. A column in no group has its name in both. */
    private boolean isUnderGroups(int at) {
        Row row = rows.get(at);
        Row above = rows.get(at - 1);
        if (!hasRepeats(above) || coverage(row) < coverage(above) || values(row) > 0 || isRule(row)) {
            return false;
        }
        return valuedCount > 0
                ? words(row) == valuedCount
                        && units(row) < valuedCount
                        && expected(row).containsAll(expected(above))
                : IntStream.range(0, row.extent())
                        .anyMatch(j -> !row.isEmpty(j) && row.text(j).equals(above.text(j)));
    }

    /** Whether a row names only the columns to the left of all groups, as pandas writes under a header of two levels. */
    private boolean namesIndex(Row row, Row groups) {
        return hasRepeats(groups)
                && values(row) == 0
                && IntStream.range(0, row.extent()).allMatch(groups::isEmpty);
    }

    private static boolean hasRepeats(Row row) {
        return IntStream.range(1, row.extent())
                .anyMatch(j -> !row.isEmpty(j) && row.text(j).equals(row.text(j - 1)));
    }

    /** Whether a row is the line of dashes that databases and Markdown draw under a header. */
    private static boolean isRule(Row row) {
        String cells = new String(row.chars(), 0, row.from(row.extent()));
        return IntStream.range(0, row.extent()).anyMatch(j -> row.text(j).contains("--"))
                && cells.chars().allMatch(c -> "-+:".indexOf(c) >= 0);
    }

    /** Whether a row under the header says more of the columns: their units or types, or a survey's questions. */
    private boolean isCaption(int at, Row header) {
        Row row = rows.get(at);
        if (values(row) > 0) {
            return false;
        }
        // Where exports were joined, the next one has these rows again.
        List<Row> below = rows.stream()
                .skip(at + 1L)
                .takeWhile(other -> !other.repeats(header))
                .toList();
        IntPredicate recurs = j -> !row.isEmpty(j)
                && below.stream().anyMatch(other -> other.text(j).equals(row.text(j)));
        int[] words = Indices.where(valued.length, j -> valued[j] && Cells.isWord(row, j, missing));
        if (Arrays.stream(words).anyMatch(j -> isNearNumber(row.text(j)) || recurs.test(j))) {
            return false;
        } else if (words.length > 1 || hasUnit(row) || (words.length == 1 && isProse(row.text(words[0])))) {
            return true;
        }
        // With few numbers to go by, it must be a stranger in every column, and in several whose other cells recur.
        IntPredicate hasCategories = j -> !row.isEmpty(j)
                && 4 * below.stream().map(other -> other.text(j)).distinct().count() < below.size();
        return below.size() > 2 * PROFILE_ROWS
                && IntStream.range(0, row.extent()).noneMatch(recurs)
                && Indices.count(row.extent(), hasCategories) >= (words.length > 0 ? 1 : 3);
    }

    /** A slip or a bound, and not a unit such as 1/s or a numbered question. */
    private static boolean isNearNumber(String cell) {
        return Census.isCensored(cell)
                || (NumberSpelling.isDigit(cell.charAt(0)) && cell.indexOf('/') < 0 && !isProse(cell));
    }

    /** A question, or the JSON in which a survey tool gives its own name for one. */
    private static boolean isProse(String cell) {
        return cell.endsWith("?") || cell.startsWith("{") || cell.split(" ").length > 3;
    }

    private boolean hasUnit(Row row) {
        int units = units(row);
        return units > 0 && 2 * units >= words(row);
    }

    private int units(Row row) {
        int units = 0;
        for (int j = 0; j < valued.length; j++) {
            String cell = valued[j] && Cells.isWord(row, j, missing) ? row.text(j) : "";
            boolean marked = !cell.isEmpty()
                    && ("([%°µμ$€£".indexOf(cell.charAt(0)) >= 0
                            || (cell.contains("/") && cell.length() <= LONGEST_UNIT));
            units += marked || UNITS.contains(Names.key(cell)) ? 1 : 0;
        }
        return units;
    }

    private void noteTitles(int count) {
        Row top = rows.get(0);
        if (count > 0 && !(count == 1 && top.text(0).startsWith("sep="))) {
            String titles = count == 1 ? "a row" : count + " rows";
            request.note("Left out %s above the table, from row %s (%s).", titles, top.number(), top.sample());
        }
    }
}

package dev.mercer.internal.io.excel;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** A sheet's merged ranges. Only the first cell of each is stored, and the others are given its value. */
final class MergedCells {
    /** Rows count from 1 and columns from 0. Both ends belong to the range. */
    private record Range(long top, long bottom, int left, int right) {}

    private record Filled(Range range, SheetCell value) {}

    private final Queue<Range> below = new PriorityQueue<>(Comparator.comparingLong(Range::top));

    /** The ranges that have begun, by their first column, which no two of them can share. */
    private final Map<Integer, Filled> begun = new HashMap<>();

    /** The ranges are listed after the rows, so this takes a pass of its own. */
    MergedCells(Workbook workbook, Workbook.Sheet sheet) throws IOException, XMLStreamException {
        try (XmlPart xml = workbook.open(sheet.part())) {
            while (xml.nextIn("worksheet", "mergeCell")) {
                String[] corners = xml.attribute("ref").replace("$", "").split(":", 2);
                String first = corners[0];
                String last = corners[corners.length - 1];
                below.add(new Range(row(first), row(last), SheetReader.column(first), SheetReader.column(last)));
            }
        }
    }

    private static long row(String address) {
        return Long.parseLong(address.replaceFirst("^[A-Z]+", ""));
    }

    /**
     * Fills the next row. A range that is alone in its rows stays one cell: it is a title or a footnote, or a record
     * that was made taller.
     */
    void fill(long number, List<@Nullable SheetCell> cells) {
        while (!below.isEmpty() && below.peek().top() <= number) {
            Range range = below.remove();
            SheetCell value = range.top() == number && range.left() < cells.size() ? cells.get(range.left()) : null;
            if (value != null) {
                begun.put(range.left(), new Filled(range, value));
            }
        }
        begun.values().removeIf(filled -> filled.range().bottom() < number);
        if (begun.isEmpty() || cells.isEmpty()) {
            return;
        }
        boolean alone =
                begun.size() == 1 && cells.stream().filter(Objects::nonNull).count() == 1;
        for (Filled filled : begun.values()) {
            Range range = filled.range();
            for (int j = range.left(); j <= range.right() && !(alone && range.top() == number); j++) {
                SheetReader.put(cells, j, filled.value());
            }
        }
    }
}

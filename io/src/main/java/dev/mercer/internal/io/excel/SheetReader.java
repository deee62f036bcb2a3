package dev.mercer.internal.io.excel;

import dev.mercer.internal.io.types.NumberSpelling;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** The cells of a sheet as they are stored, a row at a time. */
final class SheetReader implements Closeable {
    private static final int COLUMNS = 1 << 14;

    private final Workbook workbook;
    private final XmlPart xml;
    private long number;

    SheetReader(Workbook workbook, Workbook.Sheet sheet) throws IOException, XMLStreamException {
        this.workbook = workbook;
        xml = workbook.open(sheet.part());
    }

    /** Replaces {@code cells} by the next row's, with null for an empty one; false at the end. */
    boolean next(List<@Nullable SheetCell> cells) throws XMLStreamException {
        if (!xml.nextIn("sheetData", "row")) {
            return false;
        }
        number = Math.max(Long.parseLong("0" + xml.attribute("r")), number + 1);
        cells.clear();
        for (int column = 0; xml.nextIn("row", "c"); column++) {
            String address = xml.attribute("r");
            column = address.isEmpty() ? column : column(address);
            put(cells, column, cell());
        }
        return true;
    }

    /** The last row's number, from 1. */
    long number() {
        return number;
    }

    /** The column, from 0, of an address such as {@code AB12}. */
    static int column(String address) {
        int column = 0;
        for (int i = 0; i < address.length() && address.charAt(i) >= 'A' && column <= COLUMNS; i++) {
            column = 26 * column + address.charAt(i) - 'A' + 1;
        }
        return Objects.checkIndex(column - 1, COLUMNS);
    }

    static void put(List<@Nullable SheetCell> cells, int column, @Nullable SheetCell cell) {
        if (cell != null) {
            while (cells.size() <= column) {
                cells.add(null);
            }
            cells.set(column, cell);
        }
    }

    private @Nullable SheetCell cell() throws XMLStreamException {
        String type = xml.attribute("t");
        String style = xml.attribute("s");
        String formula = null;
        String value = null;
        while (xml.nextIn("c")) {
            if (xml.is("f")) {
                formula = xml.text();
            } else if (xml.is("v") || xml.is("is")) {
                value = xml.is("v") ? xml.text() : xml.richText();
            }
        }
        if (value == null || value.isEmpty()) {
            // Only a formula that gives text can have an empty result.
            boolean computed = formula == null || (value != null && type.equals("str"));
            return computed ? null : new SheetCell.Uncomputed(Objects.requireNonNull(formula));
        }
        double stored = type.isEmpty() || type.equals("n") ? NumberSpelling.plain(value) : Double.NaN;
        if (!Double.isNaN(stored)) {
            return workbook.number(stored, style.isEmpty() ? 0 : Integer.parseInt(style));
        }
        return new SheetCell.Written(
                switch (type) {
                    case "s" -> workbook.string(Integer.parseInt(value.strip()));
                    case "b" -> String.valueOf(value.equals("1") || value.equals("true"));
                    default -> value; // Text, an error such as #N/A, or a date as ISO 8601 writes it.
                });
    }

    @Override
    public void close() throws IOException {
        xml.close();
    }
}

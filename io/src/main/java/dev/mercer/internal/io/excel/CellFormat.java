package dev.mercer.internal.io.excel;

import dev.mercer.internal.columns.Unit;
import dev.mercer.internal.io.types.Captions;
import dev.mercer.table.ColumnType;
import dev.mercer.table.DateColumn;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a number format makes of a cell's number. Dates and elapsed times are stored as days. */
record CellFormat(Kind kind, Unit unit) {
    static final CellFormat GENERAL = new CellFormat(Kind.NUMBER, Unit.NONE);

    /** The serial numbers of 1 January 1970, and of 1 January 10000, from which Excel shows no date. */
    private static final int SERIAL_OF_1970 = 25_569;

    private static final int LAST_SERIAL = 2_958_466;

    /** Excel counts a 29 February 1900 that never was. */
    private static final int FALSE_LEAP_DAY = 60;

    private static final int DAYS_TO_1904 = 1462;

    enum Kind {
        NUMBER,
        DATE,
        ELAPSED
    }

    /** With no {@code code}, the format is the one that ECMA-376 gives this number, East Asian ones included. */
    static CellFormat of(int id, @Nullable String code) {
        if (code == null) {
            boolean date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
            Kind kind = id >= 45 && id <= 47 ? Kind.ELAPSED : date ? Kind.DATE : Kind.NUMBER;
            return new CellFormat(kind, Captions.ofFormat(id, null));
        }
        String fields =
                code.toLowerCase(Locale.ROOT).replaceAll("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^\\]]*]|general", "");
        if (fields.contains("[") || fields.matches("m+:ss.*")) {
            return new CellFormat(Kind.ELAPSED, Unit.NONE);
        }
        boolean date = fields.chars().anyMatch(c -> "dmyhs".indexOf(c) >= 0) && fields.indexOf('#') < 0;
        return new CellFormat(date ? Kind.DATE : Kind.NUMBER, Captions.ofFormat(id, code));
    }

    SheetCell cell(double value, boolean from1904) {
        if (kind == Kind.ELAPSED) {
            return new SheetCell.Typed(ColumnType.NUMBER, seconds(value), Unit.ELAPSED);
        } else if (kind == Kind.NUMBER || !(value >= 0 && value < LAST_SERIAL)) {
            return new SheetCell.Typed(ColumnType.NUMBER, value, unit);
        }
        int shift = from1904 ? DAYS_TO_1904 : value < FALSE_LEAP_DAY ? 1 : 0;
        double days = value < 1 ? value : value + shift - SERIAL_OF_1970;
        return new SheetCell.Typed(ColumnType.DATE, seconds(days), Unit.NONE);
    }

    /** To the millisecond, which is all that a spreadsheet keeps. */
    private static double seconds(double days) {
        return Math.rint(days * DateColumn.SECONDS_PER_DAY * 1000) / 1000;
    }
}

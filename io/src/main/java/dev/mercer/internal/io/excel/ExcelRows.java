package dev.mercer.internal.io.excel;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Unit;
import dev.mercer.internal.io.source.Limits;
import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.io.source.Row;
import dev.mercer.internal.io.source.RowSource;
import dev.mercer.internal.io.source.Spool;
import dev.mercer.internal.io.types.Captions;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.table.ColumnType;
import dev.mercer.table.DateColumn;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet of an .xlsx workbook, with the values that its formulas last had. */
public final class ExcelRows implements RowSource {
    /** The serial number of 1 January 10000, from which Excel shows no date. */
    private static final double LAST_SERIAL = 2_958_466;

    private final Spool file;
    private final Request request;
    private final ReadableWorkbook workbook;
    private final Iterator<org.dhatim.fastexcel.reader.Row> rows;
    private final Map<Integer, Boolean> dateFormats = new HashMap<>();
    private final Map<Integer, Unit> units = new HashMap<>();
    private int lastNumber;

    private ExcelRows(Spool file, ReadableWorkbook workbook, Request request) throws IOException {
        this.file = file;
        this.workbook = workbook;
        this.request = request;
        rows = sheet().openStream().iterator();
    }

    public static RowSource open(Spool file, Request request) throws IOException {
        ReadableWorkbook workbook = null;
        try {
            boolean styled = verify(file, request.source());
            workbook = new ReadableWorkbook(file.path().toFile(), new ReadingOptions(styled, true));
            return new ExcelRows(file, workbook, request);
        } catch (IOException | RuntimeException e) {
            if (workbook != null) {
                workbook.close();
            }
            throw damaged(request.source(), e);
        }
    }

    /** Checks each part's size and checksum, which the library does not, and says whether there are styles. */
    private static boolean verify(Spool file, String source) throws IOException {
        long packed = Files.size(file.path());
        try (ZipFile zip = new ZipFile(file.path().toFile())) {
            if (zip.getEntry("[Content_Types].xml") == null || zip.getEntry("xl/workbook.bin") != null) {
                throw new InputException(source + " is a zip file but not an .xlsx workbook; unpack it or, if it is a"
                        + " spreadsheet of another kind, save it as .xlsx or CSV");
            }
            byte[] buffer = new byte[1 << 16];
            long unpacked = 0;
            boolean styled = false;
            for (ZipEntry entry : Collections.list(zip.entries())) {
                CRC32 checksum = new CRC32();
                try (InputStream part = zip.getInputStream(entry)) {
                    for (int count = part.read(buffer); count >= 0; count = part.read(buffer)) {
                        checksum.update(buffer, 0, count);
                        unpacked += count;
                        Limits.checkUnpacked(source, packed, unpacked);
                    }
                }
                if (checksum.getValue() != entry.getCrc()) {
                    throw new ZipException("a checksum is wrong");
                }
                styled |= entry.getName().endsWith("styles.xml");
            }
            return styled;
        }
    }

    private static InputException damaged(String source, Exception cause) {
        return cause instanceof InputException known
                ? known
                : new InputException(source + " is a damaged or cut-short workbook; save or copy it again", cause);
    }

    /** The sheet asked for, or else the first visible one with the columns asked for, or else with any table. */
    private Sheet sheet() throws IOException {
        List<Sheet> sheets = workbook.getSheets().toList();
        Names names = new Names(sheets.stream().map(Sheet::getName).toList());
        String wanted = request.settings().sheet;
        if (wanted != null) {
            int index = names.indexOf(wanted);
            for (int i = 0; index == Names.ABSENT && i < sheets.size(); i++) {
                index = wanted.equals(Integer.toString(i + 1)) ? i : index;
            }
            if (index == Names.ABSENT) {
                throw InputException.of(
                        "%s has no sheet %s; %s", request.source(), Names.quoted(wanted), names.advice(wanted));
            }
            return sheets.get(index);
        }
        List<Sheet> filled = new ArrayList<>();
        Sheet chosen = null;
        for (Sheet sheet : sheets.size() > 1 ? sheets : List.<Sheet>of()) {
            List<String> cells = sheet.getVisibility() == SheetVisibility.VISIBLE ? firstCells(sheet) : List.of();
            if (!cells.isEmpty()) {
                filled.add(sheet);
                Names found = new Names(cells);
                boolean suits = request.expectedNames().stream().allMatch(name -> found.indexOf(name) != Names.ABSENT);
                chosen = chosen == null && suits ? sheet : chosen;
            }
        }
        chosen = chosen != null ? chosen : filled.isEmpty() ? sheets.get(0) : filled.get(0);
        if (filled.size() > 1) {
            String name = Names.quoted(chosen.getName());
            request.note(
                    "Read the sheet %s out of %s; %s chooses another.",
                    name, Names.listed(names.list()), Setting.SHEET);
        }
        return chosen;
    }

    /** The cells at the top of a sheet, without the lone ones of titles and remarks. */
    private static List<String> firstCells(Sheet sheet) throws IOException {
        try (var rows = sheet.openStream()) {
            return rows.limit(30)
                    .filter(row -> row.getPhysicalCellCount() > 1)
                    .flatMap(row -> row.stream())
                    .filter(cell -> cell != null && !cell.getText().isBlank())
                    .map(Cell::getText)
                    .distinct()
                    .toList();
        }
    }

    @Override
    public boolean next(Row row) {
        try {
            if (!rows.hasNext()) {
                return false;
            }
            org.dhatim.fastexcel.reader.Row cells = rows.next();
            row.start(Math.max(cells.getRowNum(), lastNumber + 1L));
            row.setAfterGap(row.number() > lastNumber + 1L);
            lastNumber = row.number();
            row.pad();
            for (Cell cell : cells) {
                add(cell, row);
            }
            return true;
        } catch (RuntimeException e) {
            throw damaged(request.source(), e);
        }
    }

    private void add(@Nullable Cell cell, Row row) {
        if (cell == null) {
            row.add("");
        } else if (cell.getValue() instanceof BigDecimal) {
            double value = Double.parseDouble(cell.getRawValue());
            if (!isDate(cell) || !(value >= 0 && value < LAST_SERIAL)) {
                row.add(ColumnType.NUMBER, value, unit(cell));
            } else if (value < 1) {
                row.add(ColumnType.DATE, Math.rint(value * DateColumn.SECONDS_PER_DAY * 1000) / 1000);
            } else {
                row.add(ColumnType.DATE, cell.asDate().toInstant(ZoneOffset.UTC).toEpochMilli() / 1000.0);
            }
        } else if (cell.getFormula() != null && cell.getValue() == null && isUncomputed(cell)) {
            // It becomes text, so that the column's reader names it, if that column is read at all.
            row.add("=" + cell.getFormula());
            request.note("The workbook has formulas with no saved value, which are read as text; to compute them,"
                    + " open and save it in a spreadsheet.");
        } else {
            row.add(cell.getText());
        }
    }

    /** The library gives an empty result and a missing one alike, but only a formula with text in it can be empty. */
    private static boolean isUncomputed(Cell cell) {
        return cell.getRawValue() == null || !cell.getFormula().contains("\"");
    }

    private Unit unit(Cell cell) {
        Integer id = cell.getDataFormatId();
        return id == null
                ? Unit.NONE
                : units.computeIfAbsent(id, key -> Captions.ofFormat(key, cell.getDataFormatString()));
    }

    private boolean isDate(Cell cell) {
        Integer id = cell.getDataFormatId();
        return id != null && dateFormats.computeIfAbsent(id, key -> isDateFormat(key, cell.getDataFormatString()));
    }

    /** The numbers are those of the built-in formats of dates and times in ECMA-376, East Asian ones included. */
    private static boolean isDateFormat(int id, @Nullable String format) {
        if (format == null) {
            return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
        }
        String codes = format.replaceAll("\"[^\"]*\"|[\\\\_*].|\\[[^\\]]*]|(?i:general)", "");
        return codes.chars().anyMatch(c -> "dmyhsDMYHS".indexOf(c) >= 0) && codes.indexOf('#') < 0;
    }

    @Override
    public void close() throws IOException {
        try (file) {
            workbook.close();
        }
    }
}

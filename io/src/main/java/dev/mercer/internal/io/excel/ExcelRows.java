package dev.mercer.internal.io.excel;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.io.excel.Workbook.Sheet;
import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.io.source.Row;
import dev.mercer.internal.io.source.RowSource;
import dev.mercer.internal.io.source.Spool;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet of an .xlsx workbook, with the values that its formulas last had. */
public final class ExcelRows implements RowSource {
    private static final int TOP_ROWS = 30;

    private final Spool file;
    private final Request request;
    private final Workbook workbook;
    private final MergedCells merged;
    private final SheetReader rows;
    private final List<@Nullable SheetCell> cells = new ArrayList<>();

    private ExcelRows(Spool file, Workbook workbook, Request request) throws IOException, XMLStreamException {
        this.file = file;
        this.workbook = workbook;
        this.request = request;
        Sheet sheet = sheet();
        merged = new MergedCells(workbook, sheet);
        rows = new SheetReader(workbook, sheet);
    }

    public static RowSource open(Spool file, Request request) throws IOException {
        Workbook workbook = null;
        try {
            workbook = new Workbook(file.path(), request.source());
            return new ExcelRows(file, workbook, request);
        } catch (IOException | XMLStreamException | RuntimeException e) {
            if (workbook != null) {
                workbook.close();
            }
            throw damaged(request.source(), e);
        }
    }

    private static InputException damaged(String source, Exception cause) {
        return cause instanceof InputException known
                ? known
                : new InputException(source + " is a damaged or cut-short workbook; save or copy it again", cause);
    }

    /** The sheet asked for, or else the first visible one with the columns asked for, or else with any table. */
    private Sheet sheet() throws IOException, XMLStreamException {
        List<Sheet> sheets = workbook.sheets();
        Names names = new Names(sheets.stream().map(Sheet::name).toList());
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
            List<String> cells = sheet.visible() ? firstCells(sheet) : List.of();
            if (!cells.isEmpty()) {
                filled.add(sheet);
                Names found = new Names(cells);
                boolean suits = request.expectedNames().stream().allMatch(name -> found.indexOf(name) != Names.ABSENT);
                chosen = chosen == null && suits ? sheet : chosen;
            }
        }
        chosen = chosen != null ? chosen : filled.isEmpty() ? sheets.get(0) : filled.get(0);
        if (filled.size() > 1) {
            String name = Names.quoted(chosen.name());
            request.note(
                    "Read the sheet %s out of %s; %s chooses another.",
                    name, Names.listed(names.list()), Setting.SHEET);
        }
        return chosen;
    }

    /** The cells at the top of a sheet, without the lone ones of titles and remarks. */
    private List<String> firstCells(Sheet sheet) throws IOException, XMLStreamException {
        Set<String> texts = new LinkedHashSet<>();
        Row row = new Row(request.source());
        try (SheetReader top = new SheetReader(workbook, sheet)) {
            for (int i = 0; i < TOP_ROWS && top.next(cells); i++) {
                copyTo(row, top.number());
                if (row.filled() > 1) {
                    IntStream.range(0, row.extent()).mapToObj(row::text).forEach(texts::add);
                }
            }
        }
        return List.copyOf(texts);
    }

    @Override
    public boolean next(Row row) {
        try {
            long previous = rows.number();
            if (!rows.next(cells)) {
                return false;
            }
            merged.fill(rows.number(), cells);
            copyTo(row, rows.number());
            row.setAfterGap(rows.number() > previous + 1);
            for (SheetCell cell : cells) {
                if (cell instanceof SheetCell.Uncomputed) {
                    request.note("The workbook has formulas with no saved value, which are read as text; to compute"
                            + " them, open and save it in a spreadsheet.");
                }
            }
            return true;
        } catch (XMLStreamException | RuntimeException e) {
            throw damaged(request.source(), e);
        }
    }

    private void copyTo(Row row, long number) {
        row.start(number);
        row.pad();
        for (SheetCell cell : cells) {
            if (cell == null) {
                row.add("");
            } else {
                cell.addTo(row);
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (file;
                workbook) {
            rows.close();
        }
    }
}

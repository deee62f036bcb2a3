package dev.mercer.io;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.io.source.ReadSettings;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Consumer;

/** How to read a table. Whatever is not set here is worked out from the file. Instances are immutable. */
public final class ReadOptions {
    public static final ReadOptions DEFAULTS = new ReadOptions(new ReadSettings());

    /** The order of day, month and year in a date such as {@code 03/04/05}. */
    public enum DateOrder {
        DMY,
        MDY,
        YMD
    }

    private final ReadSettings settings;

    private ReadOptions(ReadSettings settings) {
        this.settings = settings;
    }

    private ReadOptions with(Consumer<ReadSettings> change) {
        ReadSettings changed = settings.copy();
        change.accept(changed);
        return new ReadOptions(changed);
    }

    /** The character between cells. A space stands for any run of spaces and tabs. */
    public ReadOptions withSeparator(char separator) {
        if (separator == '"' || separator == '\n' || separator == '\r') {
            throw InputException.of("%s cannot be a quote or a line end", Setting.SEPARATOR);
        }
        return with(s -> s.separator = separator);
    }

    /** The decimal mark, a point or a comma. The other one then separates thousands. */
    public ReadOptions withDecimal(char mark) {
        if (mark != '.' && mark != ',') {
            throw InputException.of(
                    "%s must be '.' or ',', got %s", Setting.DECIMAL, Names.quoted(String.valueOf(mark)));
        }
        return with(s -> s.decimal = mark == '.' ? Notation.DECIMAL_POINT : Notation.DECIMAL_COMMA);
    }

    public ReadOptions withEncoding(Charset encoding) {
        return with(s -> s.encoding = encoding);
    }

    public ReadOptions withDateOrder(DateOrder order) {
        return with(s -> s.dateOrder = switch (order) {
            case DMY -> Notation.DAY_FIRST;
            case MDY -> Notation.MONTH_FIRST;
            case YMD -> Notation.YEAR_FIRST;
        });
    }

    /** A workbook's sheet, by name or by its number from 1. */
    public ReadOptions withSheet(String sheet) {
        return with(s -> s.sheet = sheet);
    }

    /** Whether a row of names comes before the data. Without one, the columns are {@code column1} and so on. */
    public ReadOptions withHeader(boolean present) {
        return with(s -> s.header = present);
    }

    /** The number that a LIBSVM file gives to the first column of a model of named columns: 0 or 1. */
    public ReadOptions withFirstIndex(int index) {
        if (index != 0 && index != 1) {
            throw InputException.of("%s must be 0 or 1, got %s", Setting.FIRST_INDEX, index);
        }
        return with(s -> s.firstIndex = index);
    }

    /** Cells to take as missing, besides the usual ones. */
    public ReadOptions withMissing(List<String> tokens) {
        return with(s -> s.missing = List.copyOf(tokens));
    }

    /**
     * Columns whose values a model should take as they stand, whatever unit or offset they had in training. Digits such as
     * {@code 20201231} stay numbers in them.
     */
    public ReadOptions withAsWritten(List<String> columns) {
        return with(s -> s.asWritten = List.copyOf(columns));
    }

    /** Columns to read as text, with every spelling a category of its own, {@code NA} included. */
    public ReadOptions withCategorical(List<String> columns) {
        return with(s -> s.categorical = List.copyOf(columns));
    }

    /** Columns to read as text whatever they hold, such as a patient's number. */
    public ReadOptions withIdentifiers(List<String> columns) {
        return with(s -> s.identifiers = List.copyOf(columns));
    }

    /** Columns not to read, so that nothing in them can be an error. */
    public ReadOptions withDropped(List<String> columns) {
        return with(s -> s.dropped = List.copyOf(columns));
    }

    /** The only columns to read; all of them if the list is empty. */
    public ReadOptions withOnly(List<String> columns) {
        return with(s -> s.only = List.copyOf(columns));
    }

    /**
     * Columns that are read beside a schema's if the file has them: with the schema's type if it lists them, and otherwise with
     * one that is worked out.
     */
    public ReadOptions withOptional(List<String> columns) {
        return with(s -> s.optional = List.copyOf(columns));
    }

    /** The column to be predicted. It must be there, and its name tells the header from the title rows above it. */
    public ReadOptions withTarget(String column) {
        return with(s -> s.target = column);
    }

    ReadSettings settings() {
        return settings;
    }
}

package dev.mercer.cli.options;

import dev.mercer.internal.columns.Names;
import dev.mercer.io.ReadOptions;
import dev.mercer.numeric.InputException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a file is spelled, where that cannot be worked out from it: a picocli mixin for every command that reads one. */
public final class TableOptions {
    /** For the help of a command's TABLE parameter. */
    public static final String FORMATS = "A CSV, TSV, Excel, Parquet, ARFF or LIBSVM file, or - for standard input.";

    private enum Answer {
        YES,
        NO
    }

    @Option(
            names = "--separator",
            paramLabel = "CHAR",
            order = 800,
            description = "Between cells: a character, tab or space.")
    private @Nullable String separator;

    @Option(names = "--decimal", paramLabel = "CHAR", order = 801, description = "The decimal mark: . or ,")
    private @Nullable String decimal;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            order = 802,
            description = "The text's encoding, such as windows-1252.")
    private @Nullable String encoding;

    @Option(
            names = "--date-order",
            paramLabel = "ORDER",
            order = 803,
            description = "How to read 03/04/05: dmy, mdy or ymd.")
    private ReadOptions.@Nullable DateOrder dateOrder;

    @Option(names = "--header", paramLabel = "yes|no", order = 804, description = "Whether the file names its columns.")
    private @Nullable Answer header;

    @Option(names = "--sheet", paramLabel = "NAME", order = 805, description = "A workbook's sheet, by name or number.")
    private @Nullable String sheet;

    @Option(
            names = "--missing",
            paramLabel = "TOKEN",
            split = ",",
            order = 806,
            description = "Cells to take as missing, besides the usual NA, ? and so on.")
    private List<String> missing = new ArrayList<>();

    @Option(
            names = "--as-written",
            paramLabel = "COLUMN",
            split = ",",
            order = 807,
            description =
                    "Columns to take as they stand, whatever their unit or offset in training; 20201231 is a number.")
    private List<String> asWritten = new ArrayList<>();

    @Option(
            names = "--first-index",
            paramLabel = "0|1",
            order = 808,
            description = "A LIBSVM file's number for the first column, if the model was fitted to another format.")
    private @Nullable Integer firstIndex;

    public ReadOptions options() {
        ReadOptions options = ReadOptions.DEFAULTS.withAsWritten(asWritten);
        options = separator == null ? options : options.withSeparator(character("--separator", separator));
        options = decimal == null ? options : options.withDecimal(character("--decimal", decimal));
        options = encoding == null ? options : options.withEncoding(charset(encoding));
        options = dateOrder == null ? options : options.withDateOrder(dateOrder);
        options = header == null ? options : options.withHeader(header == Answer.YES);
        options = sheet == null ? options : options.withSheet(sheet);
        options = firstIndex == null ? options : options.withFirstIndex(firstIndex);
        return missing.isEmpty() ? options : options.withMissing(missing);
    }

    /** The same, for a table whose target and groups may have been named. */
    public ReadOptions options(@Nullable String target, @Nullable String group) {
        ReadOptions options = target == null ? options() : options().withTarget(target);
        return group == null ? options : options.withIdentifiers(List.of(group));
    }

    private static char character(String option, String given) {
        return switch (given.toLowerCase(Locale.ROOT)) {
            case "tab", "\\t" -> '\t';
            case "space" -> ' ';
            case "comma" -> ',';
            case "semicolon" -> ';';
            case "bar" -> '|';
            case "point" -> '.';
            default -> {
                if (given.length() != 1) {
                    throw new InputException(option + " must be one character, got " + Names.quoted(given));
                }
                yield given.charAt(0);
            }
        };
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new InputException(
                    "--encoding must be a name such as utf-8, utf-16 or windows-1252, got " + Names.quoted(name), e);
        }
    }
}

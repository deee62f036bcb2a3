package dev.mercer.cli.command;

import dev.mercer.certificate.Decision;
import dev.mercer.cli.options.ModelFiles;
import dev.mercer.cli.options.TableOptions;
import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.Flags;
import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.RankingText;
import dev.mercer.cli.print.ReasonsTable;
import dev.mercer.cli.print.ReasonsTable.Cell;
import dev.mercer.cli.print.Terminal;
import dev.mercer.internal.encoding.Encoded;
import dev.mercer.internal.io.csv.CsvOutput;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.store.AtomicFile;
import dev.mercer.io.TableStream;
import dev.mercer.io.Tables;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import dev.mercer.model.Reasons;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.io.ByteArrayOutputStream;
import java.io.Flushable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Writes one CSV row for each row of the table: prediction,baseline and then each column's part, which add up to the"
                        + " difference. For classes the prediction is the probability of the class of interest, or else of the predicted label.",
        footer = {
            "  mercer explain concrete.mercer new-mixes.csv --out parts.csv",
            "  mercer explain churn.mercer customers.csv --top 3 --flagged --keep id"
        })
final class ExplainCommand extends TableCommand {
    /** Enough that the progress moves about once a second. */
    private static final int ROWS_AT_ONCE = 256;

    @Parameters(index = "0", paramLabel = "MODEL", description = ModelFiles.DESCRIPTION)
    private Path file = Path.of("");

    @Parameters(index = "1", paramLabel = "TABLE", description = TableOptions.FORMATS)
    private Path table = Path.of("");

    @Option(names = "--out", paramLabel = "FILE", description = "Where to write. Default: standard output.")
    private @Nullable Path out;

    @Option(
            names = "--top",
            paramLabel = "K",
            description = "Give each row's K largest parts in words, with its values.")
    private @Nullable Integer top;

    @Option(
            names = "--flagged",
            description = "Explain only the rows that the model's decision flags, each with its number in the file.")
    private boolean flagged;

    @Option(
            names = "--keep",
            paramLabel = "COLUMN",
            split = ",",
            description = "Columns to copy to the output, such as identifiers.")
    private List<String> keep = new ArrayList<>();

    private final Set<String> notes = new LinkedHashSet<>();
    private Encoded.Surprises surprises = Encoded.Surprises.NONE;
    private long rows;
    private long rowsFarOutside;

    @Override
    public ExitStatus run(Terminal terminal) throws IOException {
        Path saved = out == null || out.toString().equals("-") ? null : out;
        OutputChecks.reading(file, table).check("--out", saved);
        Model model = ModelFiles.load(file);
        Optional<Decision> decision = model.assessment().decision();
        if (top != null && top < 1) {
            throw new InputException("--top must be at least 1, got " + top);
        } else if (flagged && decision.isEmpty()) {
            throw new InputException(
                    "the model flags no rows; fit it with --recall, --precision or --costs, or leave out --flagged");
        } else if (json() && saved == null) {
            throw new InputException("explain writes CSV, and --json only reports on that; name the file with --out");
        }
        try (TableStream stream = Tables.open(table, format.options(), model.schema(), keep)) {
            if (saved != null) {
                AtomicFile.write(saved, bytes -> write(model, stream, new CsvOutput(bytes), terminal, () -> {}));
            } else {
                ByteArrayOutputStream batch = new ByteArrayOutputStream();
                write(model, stream, new CsvOutput(batch), terminal, () -> {
                    terminal.printData(batch.toByteArray());
                    batch.reset();
                });
            }
            notes.addAll(Flags.of(stream.remarks()));
        }
        notes.addAll(surprises.notes(rowsFarOutside));
        decision.filter(unused -> flagged || top != null)
                .ifPresent(rule -> notes.add("Flagging at p ≥ " + Figures.of(rule.threshold(), 17) + ": "
                        + RankingText.claim(model.assessment(), rule) + "."));
        if (json()) {
            terminal.print(new Json()
                    .put("rows", rows)
                    .put("out", String.valueOf(saved))
                    .putStrings("notes", List.copyOf(notes)));
        }
        terminal.notes(List.copyOf(notes));
        return ExitStatus.SUCCESS;
    }

    /** {@code sent} is flushed after whole rows, so that a bad cell never leaves half of one behind. */
    private void write(Model model, TableStream stream, CsvOutput csv, Terminal terminal, Flushable sent)
            throws IOException {
        Workers workers = budget.resources(terminal).workers();
        ReasonsTable layout = new ReasonsTable(model, top == null ? OptionalInt.empty() : OptionalInt.of(top));
        boolean started = false;
        for (TableStream.Batch batch = stream.next(); batch != null; batch = stream.next()) {
            Table given = batch.table();
            Predictions predictions = model.predict(given, workers);
            surprises = surprises.plus(predictions.surprises());
            rowsFarOutside += predictions.rowsFarOutside();
            if (!started) {
                List<Cell> first = layout.cells(model.explain(given.select(new int[1]), workers))
                        .apply(0);
                csv.header(
                        batch.kept(),
                        Stream.concat(
                                        Stream.of("row").filter(unused -> flagged),
                                        first.stream().map(Cell::name))
                                .toList());
                started = true;
            }
            int[] wanted = Indices.where(given.rows(), row -> !flagged || predictions.flag(row));
            for (int from = 0; from < wanted.length; from += ROWS_AT_ONCE) {
                int[] some = Arrays.copyOfRange(wanted, from, Math.min(from + ROWS_AT_ONCE, wanted.length));
                Reasons reasons = model.explain(given.select(some), workers);
                notes.addAll(reasons.notes());
                write(batch, some, layout.cells(reasons), csv);
                csv.flush();
                sent.flush();
                rows += some.length;
                terminal.progress().update("Explained " + Figures.count(rows, "row"), Double.NaN);
            }
        }
        csv.flush();
        sent.flush();
    }

    private void write(TableStream.Batch batch, int[] chosen, IntFunction<List<Cell>> cells, CsvOutput csv) {
        for (int i = 0; i < chosen.length; i++) {
            for (TextColumn column : batch.kept()) {
                csv.text(column.text(chosen[i]));
            }
            if (flagged) {
                csv.number(batch.table().rowNumber(chosen[i]));
            }
            cells.apply(i).forEach(cell -> cell.text().ifPresentOrElse(csv::text, () -> csv.number(cell.number())));
            csv.endRow();
        }
    }
}

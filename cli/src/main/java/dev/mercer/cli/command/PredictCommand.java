package dev.mercer.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mercer.cli.options.ModelFiles;
import dev.mercer.cli.options.QuantileOptions;
import dev.mercer.cli.options.TableOptions;
import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.SeriesText;
import dev.mercer.cli.print.Terminal;
import dev.mercer.internal.io.csv.Digits;
import dev.mercer.internal.io.csv.PredictionsWriter;
import dev.mercer.internal.store.AtomicFile;
import dev.mercer.internal.text.Words;
import dev.mercer.io.TableStream;
import dev.mercer.io.Tables;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import dev.mercer.model.Task;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Writes one CSV row for each row of the table, in its order: prediction,lower,upper for"
                + " regression, and prediction,set,p_LABEL... for classes, with flag if the model has a decision. Columns are matched by name, and the target"
                + " may be absent.",
        footer = {
            "  mercer predict concrete.mercer new-mixes.csv",
            "  mercer predict claims.mercer june.csv --coverage 0.8 --quantiles 0.5,0.95",
            "  mercer predict sales.mercer --ahead 12",
            "  mercer predict churn.mercer customers.parquet --keep id --flag-outside --out churn.csv"
        })
final class PredictCommand extends TableCommand {
    @Parameters(index = "0", paramLabel = "MODEL", description = ModelFiles.DESCRIPTION)
    private Path file = Path.of("");

    @Parameters(index = "1", arity = "0..1", paramLabel = "TABLE", description = TableOptions.FORMATS)
    private @Nullable Path table;

    @Option(
            names = "--ahead",
            paramLabel = "N",
            description = "In place of a table: the next N times of a forecast's calendar, for each of its series.")
    private @Nullable Integer ahead;

    @Option(names = "--out", paramLabel = "FILE", description = "Where to write. Default: standard output.")
    private @Nullable Path out;

    @Option(
            names = "--keep",
            paramLabel = "COLUMN",
            split = ",",
            description = "Columns to copy to the output, such as identifiers.")
    private List<String> keep = new ArrayList<>();

    @Option(names = "--flag-outside", description = "Add a column that marks the rows far outside the training data.")
    private boolean flagOutside;

    @Option(
            names = "--coverage",
            paramLabel = "P",
            description = "The share of new rows that intervals are to cover. Default: the fit's.")
    private @Nullable Double coverage;

    @Mixin
    private QuantileOptions asked = new QuantileOptions();

    private List<Double> quantiles = List.of();
    private String beforeJsonRow = "{\"predictions\":[\n";

    @Override
    public ExitStatus run(Terminal terminal) throws IOException {
        Workers workers = budget.resources(terminal).workers();
        Path saved = out == null || out.toString().equals("-") ? null : out;
        if ((table == null) == (ahead == null)) {
            throw new InputException("predict needs TABLE or, for a forecast, --ahead N, and not both");
        } else if (ahead != null && !keep.isEmpty()) {
            throw new InputException("--keep copies columns of a table, and --ahead has none; leave it out");
        }
        OutputChecks.reading(file, table).check("--out", saved);
        Model model = ModelFiles.load(file);
        quantiles = asked.of(model);
        AskedLevels levels = new AskedLevels(
                model, coverage == null ? OptionalDouble.empty() : OptionalDouble.of(coverage), !quantiles.isEmpty());
        if (table == null) {
            Table next = model.ahead(Objects.requireNonNull(ahead));
            Queue<TableStream.Batch> only =
                    new ArrayDeque<>(List.of(new TableStream.Batch(next, SeriesText.cells(next))));
            deliver(
                    new PredictionRun(model, levels, only::poll, List::of, workers, terminal.progress()),
                    saved,
                    terminal);
        } else {
            try (TableStream rows = Tables.open(table, format.options(), model.schema(), keep)) {
                deliver(
                        new PredictionRun(model, levels, rows::next, rows::remarks, workers, terminal.progress()),
                        saved,
                        terminal);
            }
        }
        return ExitStatus.SUCCESS;
    }

    private void deliver(PredictionRun run, @Nullable Path saved, Terminal terminal) throws IOException {
        if (saved != null) {
            AtomicFile.write(saved, stream -> writeCsv(run, stream));
            if (json()) {
                terminal.print(run.summary().put("out", saved.toString()));
            }
        } else if (json()) {
            printJson(run, terminal);
        } else {
            printCsv(run, terminal);
        }
        terminal.notes(run.notes());
    }

    private void writeCsv(PredictionRun run, OutputStream stream) throws IOException {
        PredictionsWriter writer = new PredictionsWriter(stream, flagOutside, quantiles);
        run.forEach(writer::write);
        writer.flush();
    }

    /** A batch at a time, so that a bad cell never leaves half a row behind. */
    private void printCsv(PredictionRun run, Terminal terminal) throws IOException {
        ByteArrayOutputStream batch = new ByteArrayOutputStream();
        PredictionsWriter writer = new PredictionsWriter(batch, flagOutside, quantiles);
        run.forEach((predictions, kept) -> {
            writer.write(predictions, kept);
            writer.flush();
            terminal.printData(batch.toByteArray());
            batch.reset();
        });
    }

    /** One JSON object, without ever holding it whole. */
    private void printJson(PredictionRun run, Terminal terminal) throws IOException {
        run.forEach((predictions, kept) -> terminal.printData(jsonRows(predictions, kept)));
        String otherMembers = run.summary().toString().substring(1);
        terminal.printData(("\n]," + otherMembers + "\n").getBytes(UTF_8));
    }

    private byte[] jsonRows(Predictions predictions, List<TextColumn> kept) {
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < predictions.rows(); row++) {
            Json json = answer(predictions, row).put("farOutside", predictions.farOutside(row));
            if (!kept.isEmpty()) {
                Json cells = new Json();
                for (TextColumn column : kept) {
                    cells.put(column.name(), column.text(row));
                }
                json.put("kept", cells);
            }
            text.append(beforeJsonRow).append(json);
            beforeJsonRow = ",\n";
        }
        return text.toString().getBytes(UTF_8);
    }

    private Json answer(Predictions predictions, int row) {
        Json json = new Json();
        if (predictions.task() == Task.REGRESSION) {
            json.put("prediction", Digits.value(predictions, row))
                    .put("lower", Digits.lower(predictions, row))
                    .put("upper", Digits.upper(predictions, row));
            quantiles.forEach(share -> json.put(Words.quantile(share), Digits.quantile(predictions, row, share)));
            return json;
        }
        json.put("prediction", predictions.label(row));
        if (!predictions.calibrated()) {
            return json;
        }
        Json probabilities = new Json();
        List<String> labels = predictions.labels();
        for (int code = 0; code < labels.size(); code++) {
            probabilities.put(labels.get(code), Digits.probability(predictions.probability(row, code)));
        }
        json.putStrings("set", predictions.set(row)).put("probabilities", probabilities);
        return predictions.decides() ? json.put("flag", predictions.flag(row) ? 1 : 0) : json;
    }
}

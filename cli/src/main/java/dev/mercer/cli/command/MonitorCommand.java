package dev.mercer.cli.command;

import dev.mercer.certificate.Delta;
import dev.mercer.cli.options.EvaluationOptions;
import dev.mercer.cli.options.ModelFiles;
import dev.mercer.cli.print.Flags;
import dev.mercer.cli.print.Terminal;
import dev.mercer.cli.print.WatchText;
import dev.mercer.model.Model;
import dev.mercer.model.Watch;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Takes in a batch of new rows, and exits with status 3 once all the batches so far refute what is certified of the model, or a declared"
                        + " limit. Rows with no target are tested for drift in each input, and in the predictions. Look as often as you like.",
        customSynopsis = "mercer monitor MODEL TABLE --state FILE [OPTIONS]",
        footer = {
            "  mercer monitor churn.mercer monday.csv --state churn.watch",
            "  mercer monitor demand.mercer week-12.csv --state demand.watch --limit 140 --in-order"
        })
final class MonitorCommand extends TableCommand {
    @Parameters(index = "0", paramLabel = "MODEL", description = ModelFiles.DESCRIPTION)
    private Path file = Path.of("");

    @Parameters(
            index = "1",
            paramLabel = "TABLE",
            description = "New rows, with or without their true targets, not chosen by their outcome.")
    private Path table = Path.of("");

    @Option(
            names = "--state",
            paramLabel = "FILE",
            required = true,
            description = "Where the evidence is kept between runs. It is created at the first.")
    private Path state = Path.of("");

    @Option(
            names = "--limit",
            paramLabel = "ERROR",
            description = "The error rate, such as 0.1, or the RMSE to refute. Default: all that is certified.")
    private @Nullable Double limit;

    @Option(
            names = "--cap",
            paramLabel = "C",
            description =
                    "With --limit, the size at which an error is capped. Default: the certificate's, or 4 times the limit.")
    private @Nullable Double cap;

    @Option(
            names = "--confidence",
            paramLabel = "P",
            description = "The chance of never raising a false alarm. Default: 0.95.")
    private @Nullable Double confidence;

    @Option(
            names = "--in-order",
            description = "The rows stand in their order of arrival. Otherwise they are shuffled, so that a sorted file"
                    + " cannot pass for drift.")
    private boolean inOrder;

    @Option(names = "--independent", description = "Vouch that the rows are new, even if they equal earlier ones.")
    private boolean independent;

    @Option(
            names = "--group",
            paramLabel = "COLUMN",
            description = "Rows that share this count as one unit. Default: the model's group.")
    private @Nullable String group;

    @Override
    public ExitStatus run(Terminal terminal) throws IOException {
        Workers workers = budget.resources(terminal).workers();
        Optional<Delta> falseAlarm = Optional.ofNullable(confidence).map(Delta::ofConfidence);
        OutputChecks.reading(file, table).check("--state", state);
        Model model = ModelFiles.load(file);
        Optional<String> groups = Optional.ofNullable(group);
        Watch watch =
                new Watch(model, state, given(limit), given(cap), falseAlarm, inOrder, independent, workers, groups);
        String target = model.target().name();
        Table rows = EvaluationOptions.readFor(
                List.of(model),
                groups.stream().toList(),
                table,
                format.options().withOptional(List.of(target)));
        boolean alarmed;
        if (rows.find(target).stream()
                .anyMatch(cells -> !IntStream.range(0, rows.rows()).allMatch(cells::missing))) {
            Watch.Status status = watch.feed(rows);
            finish(terminal, json() ? WatchText.json(status) : WatchText.text(status), Flags.of(status.remarks()));
            alarmed = status.alarmed();
        } else {
            Watch.Inputs status = watch.feedInputs(rows);
            finish(
                    terminal,
                    json() ? WatchText.json(status) : WatchText.text(status, target),
                    Flags.of(status.remarks()));
            alarmed = status.alarmed();
        }
        return alarmed ? ExitStatus.ALARM : ExitStatus.SUCCESS;
    }

    private static OptionalDouble given(@Nullable Double option) {
        return option == null ? OptionalDouble.empty() : OptionalDouble.of(option);
    }
}

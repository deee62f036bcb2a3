package dev.mercer.cli.command;

import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Monitor;
import dev.mercer.cli.options.EvaluationOptions;
import dev.mercer.cli.print.ErrorFigures;
import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.Flags;
import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.Terminal;
import dev.mercer.cli.print.Text;
import dev.mercer.model.Model;
import dev.mercer.model.Watch;
import dev.mercer.numeric.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Takes in a batch of new labelled rows, and exits with status 3 once all the batches so far refute"
                        + " the model's certified error, or a declared limit. Look as often as you like.",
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
            description = "New rows with their true targets, not chosen by their outcome.")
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
            description = "The error rate, such as 0.1, or the RMSE to refute. Default: the certified one.")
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
        Watch.Status status = watch.feed(
                EvaluationOptions.readFor(List.of(model), groups.stream().toList(), table, format.options()));
        terminal.print(json() ? json(status) : text(status));
        terminal.notes(Flags.of(status.remarks()));
        return status.monitor().alarmed() ? ExitStatus.ALARM : ExitStatus.SUCCESS;
    }

    private static OptionalDouble given(@Nullable Double option) {
        return option == null ? OptionalDouble.empty() : OptionalDouble.of(option);
    }

    private static Text text(Watch.Status status) {
        Monitor monitor = status.monitor();
        Measure measure = status.measure();
        String unit = status.grouped() ? "group" : "row";
        Text text = new Text()
                .paragraph("Testing that " + ErrorFigures.name(measure) + " is at most "
                        + ErrorFigures.atMost(measure, status.limit()) + ", as "
                        + (status.certified() ? "certified." : "declared."));
        text.row("This batch", errorOn(measure, status.batchError(), status.batchUnits(), unit));
        text.row("So far", errorOn(measure, status.error(), monitor.steps(), unit));
        if (monitor.alarmed()) {
            String chance = "the chance of an alarm is at most "
                    + Figures.level(monitor.falseAlarm().value());
            String when = "refuted after " + Figures.count(monitor.alarmAt(), unit);
            return text.row("ALARM", when + "; while the limit holds, " + chance);
        }
        String evidence = "the evidence against it is " + Figures.of(monitor.evidence(), 2);
        String threshold = Figures.of(monitor.threshold()) + " raises the alarm";
        return text.row("No alarm", evidence + ", and " + threshold + "; silence certifies nothing");
    }

    private static String errorOn(Measure measure, double error, long units, String unit) {
        return ErrorFigures.of(measure, error) + " on " + Figures.count(units, unit);
    }

    private static Json json(Watch.Status status) {
        Monitor monitor = status.monitor();
        Json json = new Json()
                .put("alarm", monitor.alarmed())
                .putNumber("alarmAt", monitor.alarmed() ? monitor.alarmAt() : Double.NaN);
        Json total = new Json().put("units", monitor.steps()).put("observed", status.error());
        return ErrorFigures.describe(status.measure(), json)
                .put("limit", status.limit())
                .put("certified", status.certified())
                .put("confidence", monitor.falseAlarm().confidence())
                .put("evidence", monitor.evidence())
                .put("threshold", monitor.threshold())
                .put("grouped", status.grouped())
                .put("batch", new Json().put("units", status.batchUnits()).put("observed", status.batchError()))
                .put("total", total.put("batches", status.batches()))
                .putStrings("notes", Flags.of(status.remarks()));
    }
}

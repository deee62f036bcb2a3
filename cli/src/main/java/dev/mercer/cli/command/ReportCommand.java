package dev.mercer.cli.command;

import dev.mercer.cli.options.ModelFiles;
import dev.mercer.cli.options.ResourceOptions;
import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.Terminal;
import dev.mercer.cli.print.Text;
import dev.mercer.cli.report.ModelReport;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Writes a model's report: one HTML file that works offline, on a phone and in print. It shows"
                + " summaries and plotted points, and not the table's rows.",
        customSynopsis = "mercer report MODEL --out FILE [OPTIONS]",
        footer = "  mercer report concrete.mercer --out concrete.html")
final class ReportCommand extends Subcommand {
    @Parameters(paramLabel = "MODEL", description = ModelFiles.DESCRIPTION)
    private Path file = Path.of("");

    @Option(names = "--out", paramLabel = "FILE", required = true, description = "Where to write the page.")
    private Path out = Path.of("");

    @Mixin
    private ResourceOptions resources = new ResourceOptions();

    @Override
    public ExitStatus run(Terminal terminal) throws IOException {
        OutputChecks.reading(file).check("--out", out);
        new ModelReport(ModelFiles.load(file), resources.resources(terminal)).write(out);
        terminal.print(json() ? new Json().put("out", out.toString()) : new Text().line("Saved " + out + "."));
        return ExitStatus.SUCCESS;
    }
}

package dev.mercer.cli.command;

import dev.mercer.cli.options.ModelFiles;
import dev.mercer.cli.print.Flags;
import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.ModelJson;
import dev.mercer.cli.print.ModelText;
import dev.mercer.cli.print.ModelTheory;
import dev.mercer.cli.print.Terminal;
import dev.mercer.cli.print.Text;
import dev.mercer.model.Model;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Describes a saved model: its certificate, its kernels, the columns that matter, and where it"
                + " came from.",
        footer = {"  mercer show concrete.mercer", "  mercer show concrete.mercer --theory"})
final class ShowCommand extends Subcommand {
    @Parameters(paramLabel = "MODEL", description = ModelFiles.DESCRIPTION)
    private Path file = Path.of("");

    @Option(names = "--coefficients", description = "Print every coefficient.")
    private boolean coefficients;

    @Option(names = "--theory", description = "Add what the two papers' bounds say about this model.")
    private boolean theory;

    @Override
    public ExitStatus run(Terminal terminal) throws IOException {
        Model model = ModelFiles.load(file);
        if (json()) {
            Json json = ModelJson.of(model, model.assessment(), coefficients);
            terminal.print(theory ? json.put("theory", ModelTheory.json(model)) : json);
        } else {
            Text text = ModelText.full(model, coefficients);
            terminal.print(theory ? ModelTheory.describe(model, text.line("")) : text);
        }
        terminal.notes(Flags.of(model.assessment().remarks()));
        return ExitStatus.SUCCESS;
    }
}

package dev.mercer.cli;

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

    @Option(names = "--coefficients", order = 0, description = "Print every coefficient.")
    private boolean coefficients;

    @Override
    protected ExitStatus run(Terminal terminal) throws IOException {
        Model model = ModelFiles.load(file);
        if (json()) {
            terminal.print(ModelJson.of(model, model.assessment(), coefficients));
        } else {
            terminal.print(ModelText.full(model, coefficients));
        }
        terminal.notes(model.notes());
        return ExitStatus.SUCCESS;
    }
}

package dev.mercer.cli;

import dev.mercer.io.LibsvmModels;
import dev.mercer.numeric.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Writes a model in another tool's format.",
        footer = {"  mercer export heart.mercer --libsvm heart.model"})
final class ExportCommand extends Subcommand {
    @Parameters(paramLabel = "MODEL", description = ModelFiles.DESCRIPTION)
    private Path file = Path.of("");

    @Option(
            names = "--libsvm",
            paramLabel = "FILE",
            order = 1,
            description = "For svm-predict. The model needs one gaussian, polynomial or linear kernel, on unscaled"
                    + " numeric columns.")
    private @Nullable Path libsvm;

    @Override
    protected ExitStatus run(Terminal terminal) throws IOException {
        if (libsvm == null) {
            throw new InputException("name the format and the file to write, as in --libsvm FILE");
        }
        Outputs.reading(file).check("--libsvm", libsvm);
        List<String> notes = LibsvmModels.write(ModelFiles.load(file), libsvm);
        if (json()) {
            terminal.print(new Json().put("libsvm", libsvm.toString()).putStrings("notes", notes));
        } else {
            terminal.print(new Text().line("Saved " + libsvm + "."));
        }
        terminal.notes(notes);
        return ExitStatus.SUCCESS;
    }
}

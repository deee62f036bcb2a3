package dev.mercer.cli.command;

import dev.mercer.cli.options.ModelFiles;
import dev.mercer.cli.options.QuantileOptions;
import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.Terminal;
import dev.mercer.cli.print.Text;
import dev.mercer.io.LibsvmModels;
import dev.mercer.io.onnx.OnnxModels;
import dev.mercer.model.Model;
import dev.mercer.numeric.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Writes a model in another tool's format.",
        footer = {
            "  mercer export concrete.mercer --onnx concrete.onnx",
            "  mercer export heart.mercer --libsvm heart.model"
        })
final class ExportCommand extends Subcommand {
    @Parameters(paramLabel = "MODEL", description = ModelFiles.DESCRIPTION)
    private Path file = Path.of("");

    @Option(
            names = "--onnx",
            paramLabel = "FILE",
            description = "For ONNX Runtime: a graph that takes the raw columns, one input each.")
    private @Nullable Path onnx;

    @Option(
            names = "--libsvm",
            paramLabel = "FILE",
            description = "For svm-predict. The model needs one gaussian, polynomial or linear kernel, on unscaled"
                    + " numeric columns.")
    private @Nullable Path libsvm;

    @Mixin
    private QuantileOptions asked = new QuantileOptions();

    @Override
    public ExitStatus run(Terminal terminal) throws IOException {
        Path out = onnx == null ? libsvm : onnx;
        if (out == null || (onnx != null && libsvm != null)) {
            throw new InputException("name one format and the file to write: --onnx FILE or --libsvm FILE");
        }
        String format = onnx == null ? "libsvm" : "onnx";
        OutputChecks.reading(file).check("--" + format, out);
        Model model = ModelFiles.load(file);
        List<Double> quantiles = asked.of(model);
        if (onnx == null && !quantiles.isEmpty()) {
            throw new InputException("a LIBSVM model has no quantiles; leave out --quantiles");
        }
        List<String> notes = onnx == null ? LibsvmModels.write(model, out) : OnnxModels.write(model, out, quantiles);
        Json json = new Json().put(format, out.toString()).putStrings("notes", notes);
        return finish(terminal, json() ? json : new Text().line("Saved " + out + "."), notes);
    }
}

package dev.mercer.cli.command;

import dev.mercer.cli.options.ColumnOptions;
import dev.mercer.cli.options.EvaluationOptions;
import dev.mercer.cli.options.KernelOptions;
import dev.mercer.cli.options.ModelFiles;
import dev.mercer.cli.options.TableOptions;
import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.Flags;
import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.Printable;
import dev.mercer.cli.print.Terminal;
import dev.mercer.cli.print.Text;
import dev.mercer.cli.print.TradeOffText;
import dev.mercer.internal.encoding.Encoded;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.io.csv.CsvOutput;
import dev.mercer.internal.search.KernelChoice;
import dev.mercer.internal.search.descent.ColumnScale;
import dev.mercer.internal.store.AtomicFile;
import dev.mercer.io.ReadOptions;
import dev.mercer.io.Tables;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.Kernel;
import dev.mercer.kernel.Metric;
import dev.mercer.kernel.ProfileKernel;
import dev.mercer.model.Model;
import dev.mercer.model.Scale;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.spectrum.KernelSpectrum;
import dev.mercer.solver.spectrum.KernelSpectrum.Bounds;
import dev.mercer.solver.spectrum.TradeOff;
import dev.mercer.table.Column;
import dev.mercer.table.Table;
import dev.mercer.theory.fitted.ModelSpectrum;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = {
            "For a model, gives its kernel's eigenvalues and their decay, and along a path of lambda the trade between"
                    + " sample error and approximation error. It measures the rows that the model keeps, or those of a"
                    + " table named after it.",
            "For a table alone, computes the largest eigenvalues of K/m for a kernel on its m rows, the effective"
                    + " dimension, and each row's kernel principal components. The default kernel is a Gaussian as wide as"
                    + " the rows' spread."
        },
        customSynopsis = {"mercer spectrum MODEL [TABLE] [OPTIONS]", "       mercer spectrum TABLE [OPTIONS]"},
        footer = {
            "  mercer spectrum concrete.mercer",
            "  mercer spectrum concrete.csv --target strength_mpa",
            "  mercer spectrum cells.csv --kernel gaussian --length-scale 3 --centre --components 2 --out map.csv"
        })
final class SpectrumCommand extends TableCommand {
    /** The options that say what a model already knows. */
    private static final List<String> FOR_TABLES = List.of(
            "--out",
            "--centre",
            "--target",
            "--features",
            "--drop",
            "--categorical",
            "--kernel",
            "--length-scale",
            "--gamma",
            "--degree",
            "--scale");

    private static final List<String> FOR_MODELS = List.of("--rows", "--member");

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Parameters(
            index = "0",
            paramLabel = "MODEL",
            description = "A model saved by mercer fit. A table may stand here alone instead.")
    private Path file = Path.of("");

    @Parameters(index = "1", arity = "0..1", paramLabel = "TABLE", description = TableOptions.FORMATS)
    private @Nullable Path labelled;

    @Option(
            names = "--rows",
            paramLabel = "N",
            description = "For a model: the most rows to measure. Time grows as their cube. Default: 2,000.")
    private @Nullable Integer rows;

    @Option(
            names = "--member",
            paramLabel = "K",
            description = "For a model of several kernels: which, by weight. Default: 1.")
    private int member = 1;

    @Option(names = "--components", paramLabel = "K", description = "How many eigenvalues. Default: 20.")
    private int components = 20;

    @Option(names = "--out", paramLabel = "FILE", description = "Write each row's components as CSV.")
    private @Nullable Path out;

    @Option(
            names = "--centre",
            description = "Take out the rows' mean in the kernel's space first, as classical kernel PCA does.")
    private boolean centre;

    @Option(
            names = "--lambda",
            paramLabel = "PENALTY",
            description = "The penalty at which the effective dimension is counted. Default: a model's own, or 1/m.")
    private @Nullable Double lambda;

    @Option(names = "--target", paramLabel = "COLUMN", description = "A column to leave out, as fit does.")
    private @Nullable String target;

    @Mixin
    private ColumnOptions columns = new ColumnOptions();

    @Mixin
    private KernelOptions kernel = new KernelOptions();

    @Override
    public ExitStatus run(Terminal terminal) throws IOException {
        Resources resources = budget.resources(terminal);
        KernelSpectrum.requirePenalty(lambda == null ? 1 : lambda);
        // Only a model is followed by a table, so a first file that is none is refused as a model.
        boolean model = labelled != null || ModelFiles.recognises(file);
        for (String option : model ? FOR_TABLES : FOR_MODELS) {
            if (spec.commandLine().getParseResult().hasMatchedOption(option)) {
                throw new InputException(
                        option + " is for the spectrum of " + (model ? "a table alone" : "a model") + "; leave it out");
            }
        }
        return model ? ofModel(terminal, resources) : ofTable(terminal, resources);
    }

    private ExitStatus ofModel(Terminal terminal, Resources resources) throws IOException {
        int most = rows == null ? Math.min(ModelSpectrum.USUAL_ROWS, TradeOff.mostRows(resources)) : rows;
        if (components < 1) {
            throw new InputException("--components must be at least 1, got " + components);
        }
        Model model = ModelFiles.load(file);
        Optional<Table> table = Optional.ofNullable(labelled)
                .map(path -> EvaluationOptions.readFor(List.of(model), List.of(), path, format.options()));
        ModelSpectrum spectrum = table.isPresent()
                ? ModelSpectrum.of(model, table.get(), member - 1, most, resources)
                : ModelSpectrum.of(model, member - 1, most, resources);
        TradeOffText words = new TradeOffText(model, spectrum);
        double penalty = lambda == null ? spectrum.lambda().orElse(1.0 / spectrum.rows()) : lambda;
        table.ifPresent(read -> terminal.notes(Flags.of(read.remarks())));
        Printable result =
                json() ? words.json(member - 1, components, penalty) : words.text(member - 1, components, penalty);
        return finish(terminal, result, words.notes());
    }

    private ExitStatus ofTable(Terminal terminal, Resources resources) throws IOException {
        KernelChoice choice = choice();
        OutputChecks.reading(file).check("--out", out);

        Table table = features();
        boolean scaled = kernel.scale().orElse(table.sparse() ? Scale.NONE : Scale.STANDARD) != Scale.NONE;
        TableEncoder.Fitted fitted = TableEncoder.fit(
                table, scaled ? TableEncoder.Scaling.STANDARD : TableEncoder.Scaling.NONE_KEEPING_CONSTANTS);
        Encoded encoded = fitted.encoder().inspect(table);
        Points points = encoded.points();
        double lengthScale = choice.typicalLengthScale(points);
        Kernel chosen = choice.family(points).apply(lengthScale);
        KernelSpectrum spectrum = centre
                ? KernelSpectrum.centred(chosen, points, components, resources)
                : KernelSpectrum.of(chosen, points, components, resources);
        if (out != null) {
            Matrix scores = spectrum.featureMap().predict(points, resources.workers());
            AtomicFile.write(out, stream -> write(scores, stream));
        }

        List<String> notes = new ArrayList<>(Flags.of(table.remarks()));
        notes.addAll(fitted.notes());
        notes.addAll(encoded.surprises().notes(0));
        notes.addAll(caveats(spectrum));
        double penalty = lambda == null ? 1.0 / points.rows() : lambda;
        Result result = new Result(spectrum, choice.kernel().name(), lengthScale, points.rows(), penalty, centre);
        Text text = out == null ? result.text() : result.text().line("").line("Saved " + out + ".");
        return finish(terminal, json() ? result.json().putStrings("notes", notes) : text, notes);
    }

    /** With no target to tune on, only a kernel of distances is given a width. */
    private KernelChoice choice() {
        if (kernel.spareDegree().isPresent()) {
            throw new InputException("--degree is for --kernel polynomial; leave it out");
        }
        Kernel base = kernel.kernel().orElseGet(Gaussian::new);
        boolean radial = base instanceof ProfileKernel profiled && profiled.metric() != Metric.DOT_PRODUCT;
        OptionalDouble given = kernel.lengthScale();
        ColumnScale scale = kernel.scale().equals(Optional.of(Scale.RANK)) ? ColumnScale.RANK : ColumnScale.AS_ENCODED;
        return new KernelChoice(base, radial ? given : OptionalDouble.of(given.orElse(1)), scale);
    }

    private Table features() {
        ReadOptions options =
                columns.narrow(format.options(target, null), target == null ? List.of() : List.of(target));
        Table table = Tables.read(file, options);
        if (table.sparse()) {
            return table.only(List.of(Column.Sparse.FEATURES));
        }
        Table features = target == null ? table : table.without(List.of(target));
        if (features.columns().isEmpty()) {
            throw new InputException(
                    table.source() + " has no column left for the kernel; leave out --target or --drop");
        }
        return features;
    }

    private static List<String> caveats(KernelSpectrum spectrum) {
        if (!spectrum.converged()) {
            return List.of(
                    "The iteration did not converge, so the eigenvalues may be too small; try a larger --length-scale.");
        }
        String sampled = "So many rows were projected on a sample of them: each true eigenvalue is larger, by at most ";
        return spectrum.shortfall() == 0 ? List.of() : List.of(sampled + Figures.atMost(spectrum.shortfall()) + ".");
    }

    private static void write(Matrix scores, OutputStream stream) {
        CsvOutput csv = new CsvOutput(stream);
        for (int k = 1; k <= scores.columns(); k++) {
            csv.text("pc" + k);
        }
        csv.endRow();
        for (int row = 0; row < scores.rows(); row++) {
            for (int k = 0; k < scores.columns(); k++) {
                csv.number(scores.get(row, k));
            }
            csv.endRow();
        }
        csv.flush();
    }

    private record Result(
            KernelSpectrum spectrum, String kernel, double lengthScale, int rows, double lambda, boolean centred) {
        Json json() {
            Bounds dimension = spectrum.effectiveDimension(lambda);
            return new Json()
                    .put("rows", rows)
                    .put("kernel", kernel)
                    .put("lengthScale", lengthScale)
                    .put("centred", centred)
                    .put("eigenvalues", spectrum.eigenvalues())
                    .put("shortfall", spectrum.shortfall())
                    .put("converged", spectrum.converged())
                    .put("lambda", lambda)
                    .put("effectiveDimension", dimension.atLeast())
                    .put("effectiveDimensionAtMost", dimension.atMost());
        }

        Text text() {
            Bounds dimension = spectrum.effectiveDimension(lambda);
            String count = Figures.of(dimension.atLeast()).equals(Figures.of(dimension.atMost()))
                    ? Figures.of(dimension.atLeast())
                    : "between " + Figures.atLeast(dimension.atLeast()) + " and " + Figures.atMost(dimension.atMost());
            List<List<String>> table = new ArrayList<>(List.of(List.of("Component", "Eigenvalue of K/m")));
            for (double eigenvalue : spectrum.eigenvalues()) {
                table.add(List.of(Integer.toString(table.size()), Figures.of(eigenvalue, 6)));
            }
            String width = (centred ? ", centred," : "") + " at length scale " + Figures.of(lengthScale);
            return new Text()
                    .row("Kernel", kernel + width + ", on " + Figures.count(rows, "row"))
                    .row("Effective dimension", count + ", at λ = " + Figures.of(lambda))
                    .line("")
                    .table(table);
        }
    }
}

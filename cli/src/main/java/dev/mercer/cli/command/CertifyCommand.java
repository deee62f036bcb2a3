package dev.mercer.cli.command;

import dev.mercer.certificate.Delta;
import dev.mercer.cli.describe.AssessmentText;
import dev.mercer.cli.describe.ModelJson;
import dev.mercer.cli.options.ModelFiles;
import dev.mercer.cli.options.Outputs;
import dev.mercer.cli.options.ResourceOptions;
import dev.mercer.cli.options.TableOptions;
import dev.mercer.cli.options.TermsOptions;
import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.Terminal;
import dev.mercer.cli.print.Text;
import dev.mercer.cli.report.Audit;
import dev.mercer.cli.report.Evidence;
import dev.mercer.model.Assessment;
import dev.mercer.model.Evaluation;
import dev.mercer.model.Model;
import dev.mercer.model.OutsidePredictions;
import dev.mercer.model.Refutation;
import dev.mercer.model.Terms;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = "Certifies a model's error on fresh labelled rows. Rows that the model was trained on are"
                + " recognised, and cannot flatter it. The model is not changed.",
        footer = {
            "  mercer certify boosting.csv new-tests.csv --target strength_mpa --cap 16",
            "  mercer certify concrete.mercer new-tests.csv",
            "  mercer certify concrete.mercer new-tests.csv --confidence 0.99 --report audit.html"
        })
final class CertifyCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "MODEL",
            description = ModelFiles.DESCRIPTION + " Or a file of another tool's predictions, one for each row.")
    private Path file = Path.of("");

    @Parameters(index = "1", paramLabel = "TABLE", description = "Rows with their true targets.")
    private Path table = Path.of("");

    @Option(
            names = "--confidence",
            paramLabel = "P",
            order = 0,
            description = "How sure to be. Default: as in the fit.")
    private @Nullable Double confidence;

    @Option(
            names = "--cap",
            paramLabel = "C",
            order = 1,
            description =
                    "The size at which an error is capped. Choose it before you see any result. Default: the fit's.")
    private @Nullable Double cap;

    @Option(
            names = "--independent",
            order = 2,
            description = "Vouch that the rows are fresh and independent, even if they equal training rows or look like"
                    + " a series in time.")
    private boolean independent;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            order = 3,
            description = "Also write a dated HTML page for an audit, with the files' digests, the rows left out and"
                    + " the assumptions.")
    private @Nullable Path report;

    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private TermsOptions outside = new TermsOptions();

    @Mixin
    private TableOptions spelling = new TableOptions();

    @Mixin
    private ResourceOptions resources = new ResourceOptions();

    @Override
    public ExitStatus run(Terminal terminal) throws IOException {
        Workers workers = resources.resources(terminal).workers();
        Outputs.reading(file, table).check("--report", report);
        if (outside.meansPredictions(file)) {
            Terms terms = outside.terms(confidence, cap, independent, workers);
            OutsidePredictions predictions = outside.predictions(file);
            Table rows = outside.read(table, spelling.options(), List.of());
            Evidence evidence = Evidence.of(predictions, rows, terms);
            audit(evidence);
            return OutsideCertificate.print(predictions, evidence, json(), terminal);
        }
        Model model = ModelFiles.load(file);
        Delta delta = Delta.ofConfidence(confidence == null ? confidenceOf(model) : confidence);
        Table rows = outside.read(table, spelling.options(), List.of(model));
        Evaluation evaluation = model.evaluate(rows, outside.group(), independent, workers);
        List<Refutation> refuted = evaluation.refutations(delta);
        List<String> refutations = refuted.stream().map(Refutation::sentence).toList();
        Assessment assessment = evaluation.assess(delta, cap == null ? OptionalDouble.empty() : OptionalDouble.of(cap));
        audit(Evidence.of(model, rows, evaluation, assessment, refutations));
        if (json()) {
            terminal.print(ModelJson.of(model, assessment, false)
                    .put(
                            "rows",
                            ModelJson.rows(model.provenance().trainingRows(), assessment.rows())
                                    .put("seenInTraining", assessment.rowsSeenInTraining()))
                    .putStrings(
                            "refuted",
                            refuted.stream().map(each -> each.claim().key()).toList()));
        } else {
            Text text = new Text();
            refutations.forEach(text::paragraph);
            text.paragraph("Predicting " + model.target().name() + " ("
                    + model.task().key() + ") for " + Figures.count(assessment.rows(), "row") + " of "
                    + evaluation.table().source() + ".");
            terminal.print(AssessmentText.add(text, "Observed", model.task(), assessment));
        }
        terminal.notes(assessment.notes().stream()
                .filter(note -> !refutations.contains(note))
                .toList());
        return ExitStatus.SUCCESS;
    }

    private void audit(Evidence evidence) throws IOException {
        if (report != null) {
            List<String> arguments =
                    Objects.requireNonNull(spec).commandLine().getParseResult().originalArgs();
            new Audit(file, table, evidence, independent, arguments).write(report);
        }
    }

    private static double confidenceOf(Model model) {
        double chosen = model.assessment().coverage().confidence();
        return chosen > 0 ? chosen : Delta.DEFAULT.confidence();
    }
}

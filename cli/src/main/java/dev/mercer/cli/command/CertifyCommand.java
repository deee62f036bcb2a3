package dev.mercer.cli.command;

import dev.mercer.certificate.Delta;
import dev.mercer.cli.options.EvaluationOptions;
import dev.mercer.cli.print.AssessmentText;
import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.ModelJson;
import dev.mercer.cli.print.Terminal;
import dev.mercer.cli.print.Text;
import dev.mercer.cli.report.Audit;
import dev.mercer.cli.report.Evidence;
import dev.mercer.model.Assessment;
import dev.mercer.model.Evaluation;
import dev.mercer.model.Evaluation.Refutation;
import dev.mercer.model.Model;
import dev.mercer.model.OutsidePredictions;
import dev.mercer.model.Terms;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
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
final class CertifyCommand extends TableCommand {
    @Parameters(
            index = "0",
            paramLabel = "MODEL",
            description = ModelFiles.DESCRIPTION + " Or a file of another tool's predictions, one for each row.")
    private Path file = Path.of("");

    @Parameters(index = "1", paramLabel = "TABLE", description = "Rows with their true targets.")
    private Path table = Path.of("");

    @Mixin
    private EvaluationOptions options = new EvaluationOptions();

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Also write a dated HTML page for an audit, with the files' digests, the rows left out and"
                    + " the assumptions.")
    private @Nullable Path report;

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public ExitStatus run(Terminal terminal) throws IOException {
        Workers workers = budget.resources(terminal).workers();
        OutputChecks.reading(file, table).check("--report", report);
        if (options.meansPredictions(file, ModelFiles.recognises(file))) {
            certifyPredictions(options.terms(workers), terminal);
        } else {
            certifyModel(ModelFiles.load(file), workers, terminal);
        }
        return ExitStatus.SUCCESS;
    }

    private void certifyModel(Model model, Workers workers, Terminal terminal) throws IOException {
        Delta delta = options.delta(model);
        Table rows = options.read(table, format, List.of(model));
        Evaluation evaluation = model.evaluate(rows, options.group(), options.independent(), workers);
        List<Refutation> refuted = evaluation.refutations(delta);
        List<String> refutations = refuted.stream().map(Refutation::sentence).toList();
        Assessment assessment = evaluation.assess(delta, options.cap());
        Evidence evidence = Evidence.of(model, rows, evaluation, assessment, refutations);
        audit(evidence);
        terminal.print(json() ? ModelJson.ofFreshRows(model, assessment, refuted) : text("Predicting ", evidence));
        terminal.notes(evidence.notes());
    }

    private void certifyPredictions(Terms terms, Terminal terminal) throws IOException {
        OutsidePredictions predictions = options.predictions(file);
        Evidence evidence = Evidence.of(predictions, options.read(table, format, List.of()), terms);
        audit(evidence);
        Json json = ModelJson.ofPredictions(evidence.task(), evidence.target(), evidence.assessment());
        terminal.print(json() ? json : text(predictions.table().source() + " predicts ", evidence));
        terminal.notes(evidence.notes());
    }

    private static Text text(String opening, Evidence evidence) {
        Text text = new Text();
        evidence.refutations().forEach(text::paragraph);
        text.paragraph(opening + evidence.target() + " (" + evidence.task().key() + ") for "
                + Figures.count(evidence.assessment().rows(), "row") + " of "
                + evidence.rows().source() + ".");
        return AssessmentText.add(text, "Observed", evidence.task(), evidence.assessment());
    }

    private void audit(Evidence evidence) throws IOException {
        if (report != null) {
            List<String> arguments =
                    Objects.requireNonNull(spec).commandLine().getParseResult().originalArgs();
            new Audit(file, table, evidence, options.independent(), arguments).write(report);
        }
    }
}

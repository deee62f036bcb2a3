package dev.mercer.cli.command;

import dev.mercer.certificate.Delta;
import dev.mercer.cli.options.EvaluationOptions;
import dev.mercer.cli.options.ModelFiles;
import dev.mercer.cli.print.AssessmentText;
import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.ModelJson;
import dev.mercer.cli.print.Terminal;
import dev.mercer.cli.print.Text;
import dev.mercer.cli.report.Audit;
import dev.mercer.cli.report.Evidence;
import dev.mercer.internal.columns.Names;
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
import java.util.Optional;
import java.util.stream.Stream;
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
            "  mercer certify churn.mercer june.csv --by region",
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
            names = "--by",
            paramLabel = "COLUMN",
            description = "Also certify each value of this column, or each band of its numbers.")
    private @Nullable String by;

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
        Table rows = options.read(
                table, format, List.of(model), Stream.ofNullable(by).toList());
        if (by != null && !rows.sparse()) {
            new Names(rows.header()).require(by, rows.source());
        }
        Evaluation evaluation = model.evaluate(rows, options.group(), options.independent(), workers);
        List<Refutation> refuted = evaluation.refutations(delta);
        List<String> refutations = refuted.stream().map(Refutation::sentence).toList();
        Assessment assessment = evaluation.assess(delta, options.cap());
        Evidence evidence =
                Evidence.of(rows, model.target().name(), evaluation, assessment, refutations, Optional.ofNullable(by));
        print(evidence, "Predicting ", ModelJson.ofFreshRows(model, assessment, refuted), terminal);
    }

    private void certifyPredictions(Terms terms, Terminal terminal) throws IOException {
        OutsidePredictions predictions = options.predictions(file);
        Table rows = options.read(table, format, List.of(), List.of());
        Evaluation evaluation = predictions.evaluate(rows, terms);
        Evidence evidence = Evidence.of(
                rows,
                terms.target().orElseThrow(),
                evaluation,
                evaluation.assess(),
                List.of(),
                Optional.ofNullable(by));
        Json json = ModelJson.ofPredictions(evidence.task(), evidence.target(), evidence.assessment());
        print(evidence, predictions.table().source() + " predicts ", json, terminal);
    }

    private void print(Evidence evidence, String opening, Json json, Terminal terminal) throws IOException {
        audit(evidence);
        terminal.print(
                json() ? evidence.subgroups().map(each -> each.add(json)).orElse(json) : text(opening, evidence));
        terminal.notes(evidence.notes());
    }

    private static Text text(String opening, Evidence evidence) {
        Text text = new Text();
        evidence.refutations().forEach(text::paragraph);
        text.paragraph(opening + evidence.target() + " (" + evidence.task().key() + ") for "
                + Figures.count(evidence.assessment().rows(), "row") + " of "
                + evidence.rows().source() + ".");
        AssessmentText.add(text, "Observed", evidence.task(), evidence.assessment());
        return evidence.subgroups()
                .map(each -> each.addTable(text.line("").paragraph(each.lead())))
                .orElse(text);
    }

    private void audit(Evidence evidence) throws IOException {
        if (report != null) {
            List<String> arguments =
                    Objects.requireNonNull(spec).commandLine().getParseResult().originalArgs();
            new Audit(file, table, evidence, options.independent(), arguments).write(report);
        }
    }
}

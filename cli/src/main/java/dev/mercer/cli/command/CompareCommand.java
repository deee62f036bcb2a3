package dev.mercer.cli.command;

import dev.mercer.certificate.Comparison;
import dev.mercer.certificate.Measure;
import dev.mercer.cli.options.EvaluationOptions;
import dev.mercer.cli.options.ModelFiles;
import dev.mercer.cli.print.ErrorFigures;
import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.Flags;
import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.Terminal;
import dev.mercer.cli.print.Text;
import dev.mercer.model.Contender;
import dev.mercer.model.Contest;
import dev.mercer.model.Model;
import dev.mercer.model.OutsidePredictions;
import dev.mercer.model.Terms;
import dev.mercer.numeric.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Decides which of two models is better, from labelled rows that neither was trained on."
                + " Either may be a file of another tool's predictions, one for each row of the table, in its order.",
        footer = {
            "  mercer compare old.mercer new.mercer test.csv",
            "  mercer compare houses.mercer boosting.csv test.csv",
            "  mercer compare churn.mercer probabilities.csv test.csv --metric auc",
            "  mercer compare forest.csv boosting.csv test.csv --target price --cap 200000"
        })
final class CompareCommand extends TableCommand {
    @Parameters(index = "0", paramLabel = "FIRST", description = "A model, or a file of predictions.")
    private Path first = Path.of("");

    @Parameters(index = "1", paramLabel = "SECOND", description = "Another.")
    private Path second = Path.of("");

    @Parameters(index = "2", paramLabel = "TABLE", description = "Rows with their true targets.")
    private Path table = Path.of("");

    /** What names the winner. */
    enum Criterion {
        ERROR,
        BRIER,
        AUC
    }

    @Option(
            names = "--metric",
            paramLabel = "NAME",
            description = "What names the winner: error (the default), or for probabilities brier or auc.")
    private Criterion metric = Criterion.ERROR;

    @Option(
            names = "--positive",
            paramLabel = "LABEL",
            description = "The class of a file's lone column of probabilities. Default: yes, or else the rarer.")
    private @Nullable String positive;

    @Mixin
    private EvaluationOptions options = new EvaluationOptions();

    @Override
    public ExitStatus run(Terminal terminal) throws IOException {
        Terms terms = options.terms(budget.resources(terminal).workers());
        if (metric != Criterion.ERROR && terms.measure().isPresent()) {
            throw new InputException("--cap and --range are for --metric error; leave them out");
        } else if (metric != Criterion.ERROR) {
            terms = terms.withMeasure(metric == Criterion.AUC ? new Measure.Auc() : new Measure.Brier());
        }
        List<Model> models = new ArrayList<>();
        Contender one = open(first, models);
        Contender other = open(second, models);
        Contest contest = Contest.of(one, other, options.read(table, format, models, List.of()), terms);
        return finish(terminal, json() ? json(contest) : text(contest), Flags.of(contest.remarks()));
    }

    private Contender open(Path file, List<Model> models) {
        if (!ModelFiles.recognises(file)) {
            OutsidePredictions read = options.predictions(file);
            return new OutsidePredictions(read.table(), read.column(), Optional.ofNullable(positive));
        }
        Model model = ModelFiles.load(file);
        models.add(model);
        return Contender.of(model);
    }

    private Text text(Contest contest) {
        Measure.Bounded measure = contest.measure();
        Text text = new Text()
                .paragraph(
                        "Comparing " + ErrorFigures.name(measure) + " on " + Figures.count(contest.rows(), "row") + ".")
                .row("First", ErrorFigures.of(measure, contest.first().observed()) + "    (" + first + ")")
                .row("Second", ErrorFigures.of(measure, contest.second().observed()) + "    (" + second + ")");
        if (contest.comparison().isEmpty()) {
            return text.row("No guarantee", contest.obstacle().orElseThrow()).row("Winner", "undecided");
        }
        Comparison comparison = contest.comparison().get();
        Comparison.Difference difference = comparison.difference();
        String scale = squared(measure) ? " in mean squared error" : "";
        String sure = ", " + Figures.level(comparison.delta().confidence()) + " sure";
        String interval = ErrorFigures.atLeast(measure, difference.lower()) + " and "
                + ErrorFigures.atMost(measure, difference.upper());
        String units = comparison.grouped() ? "groups" : "rows";
        text.row("First less second", ErrorFigures.of(measure, difference.observed()) + scale);
        text.row("Difference" + sure, "between " + interval + " on new " + units + " like these");
        String test = comparison.signTest().isPresent()
                ? " (sign test, p = " + Figures.of(comparison.signTest().getAsDouble(), 2) + ")"
                : "";
        return switch (contest.winner()) {
            case FIRST -> text.row("Winner" + sure, "the first, " + first + test);
            case SECOND -> text.row("Winner" + sure, "the second, " + second + test);
            case UNDECIDED ->
                text.row("Winner", "undecided" + test + ", which does not mean equal: more rows may tell");
        };
    }

    private static boolean squared(Measure measure) {
        return measure instanceof Measure.CappedRmse || measure instanceof Measure.RangedRmse;
    }

    private Json json(Contest contest) {
        Measure.Bounded measure = contest.measure();
        String squared = measure instanceof Measure.CappedRmse ? "cappedMse" : "mse";
        Json difference = new Json()
                .put("metric", squared(measure) ? squared : measure.key())
                .put("observed", contest.difference())
                .putNull("lower")
                .putNull("upper");
        Json json = new Json()
                .put("winner", contest.winner().name().toLowerCase(Locale.ROOT))
                .put("kind", contest.comparison().isPresent() ? "guarantee" : "estimate");
        ErrorFigures.describe(measure, json)
                .put("first", side(first, contest.first()))
                .put("second", side(second, contest.second()))
                .put("difference", difference)
                .put("rows", contest.rows())
                .putNull("confidence")
                .put("reason", contest.obstacle().orElse(null));
        contest.comparison().ifPresent(comparison -> {
            Comparison.Difference interval = comparison.difference();
            difference.put("lower", interval.lower()).put("upper", interval.upper());
            json.put("confidence", comparison.delta().confidence())
                    .put("units", comparison.units())
                    .put("grouped", comparison.grouped())
                    .put("signTest", comparison.signTest().orElse(Double.NaN));
        });
        return json.putStrings("notes", Flags.of(contest.remarks()));
    }

    private static Json side(Path file, Contest.Side side) {
        return new Json()
                .put("file", file.toString())
                .put("observed", side.observed())
                .put("error", side.error())
                .put("seenInTraining", side.rowsSeenInTraining());
    }
}

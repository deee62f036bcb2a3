package dev.mercer.cli.command;

import dev.mercer.certificate.Measure;
import dev.mercer.cli.options.FitOptions;
import dev.mercer.cli.print.ErrorFigures;
import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.Flags;
import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.Terminal;
import dev.mercer.cli.print.Text;
import dev.mercer.model.Outlook;
import dev.mercer.model.Outlook.RowsNeeded;
import dev.mercer.model.Trainer;
import dev.mercer.numeric.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Tells how many held-out rows it takes to certify an error. Given a table, with the options that"
                + " fit would get, it also estimates what more training rows would bring. Nothing is saved.",
        customSynopsis = {
            "mercer plan --error E [--expected E] [--cap C]",
            "       mercer plan TABLE --target COLUMN [--error E] [OPTIONS]"
        },
        footer = {
            "  mercer plan --error 0.07 --expected 0.05",
            "  mercer plan --error 5 --expected 4.2 --cap 16",
            "  mercer plan concrete.csv --target strength_mpa --error 5"
        })
final class PlanCommand extends Subcommand {
    @Parameters(paramLabel = "TABLE", arity = "0..1", description = "The rows that you have.")
    private @Nullable Path table;

    @Option(
            names = "--error",
            paramLabel = "E",
            description =
                    "The error to certify: a rate such as 0.07, or an RMSE, which without a table needs --cap or --range.")
    private @Nullable Double error;

    @Option(
            names = "--expected",
            paramLabel = "E",
            description = "The error that you expect. Default: measured on the table, or else 0.")
    private @Nullable Double expected;

    @Mixin
    private FitOptions options = new FitOptions();

    private final Text text = new Text();
    private final Json json = new Json();
    private final List<String> notes = new ArrayList<>();

    @Override
    public ExitStatus run(Terminal terminal) throws IOException {
        if (error == null && (table == null || expected != null)) {
            throw new InputException(
                    "give the error to certify, as in --error 0.07 --expected 0.05, or only a table for its learning curve");
        }
        Trainer trainer = options.trainer(terminal);
        if (table != null) {
            Outlook outlook = trainer.outlook(options.read(table));
            addCurve(outlook);
            addRowsFor(outlook);
        } else if (error != null) {
            RowsNeeded needed = trainer.rowsToCertify(error, expected == null ? 0 : expected);
            ErrorFigures.describe(needed.measure(), json);
            addRows(needed, "row");
        }
        return finish(terminal, json() ? json.putStrings("notes", notes) : text, notes);
    }

    private void addCurve(Outlook outlook) {
        Measure.Bounded measure = outlook.measure();
        List<Point> curve = new ArrayList<>();
        outlook.points().forEach(at -> curve.add(new Point(at.rows(), measure.figure(at.meanLoss()), "measured")));
        LongStream.of(1, 2, 3)
                .map(times -> times * outlook.trainingRows())
                .filter(rows -> rows <= outlook.reach())
                .forEach(rows -> curve.add(new Point(rows, outlook.errorAt(rows), "extrapolated")));
        List<List<String>> lines = new ArrayList<>(List.of(List.of("Training rows", "Error", "")));
        curve.forEach(at -> lines.add(List.of(Figures.count(at.rows), ErrorFigures.of(measure, at.error), at.origin)));
        text.paragraph("Estimated, with no confidence level: " + ErrorFigures.name(measure)
                        + " as the rows grow. A fit on this table trains on "
                        + Figures.count(outlook.trainingRows(), "row") + ".")
                .table(lines);
        ErrorFigures.describe(measure, json)
                .put("trainingRows", outlook.trainingRows())
                .putObjects("learningCurve", curve, Point::json);
        notes.addAll(Flags.of(outlook.remarks()));
    }

    private record Point(long rows, double error, String origin) {
        Json json() {
            return new Json()
                    .put("rows", rows)
                    .put("error", error)
                    .put("kind", "estimate")
                    .put("origin", origin);
        }
    }

    /** A target out of reach is a note, since the curve is what then helps. */
    private void addRowsFor(Outlook outlook) {
        if (error == null) {
            return;
        }
        Measure.Bounded measure = outlook.measure();
        double measured = measure.figure(outlook.pilot().mean());
        if (expected == null && error > 0 && error <= measured) {
            json.putNull("rows");
            notes.add("The measured error, " + ErrorFigures.of(measure, measured) + ", is not below "
                    + ErrorFigures.of(measure, error)
                    + ", so no number of held-out rows would certify that; the model must improve first.");
            return;
        }
        text.line("");
        RowsNeeded needed = expected == null
                ? outlook.rowsToCertify(error)
                : RowsNeeded.of(measure, expected, error, outlook.delta());
        addRows(needed, outlook.grouped() ? "group" : "row");
    }

    private void addRows(RowsNeeded needed, String unit) {
        Measure measure = needed.measure();
        String hoped = ErrorFigures.of(measure, needed.expected());
        text.paragraph(
                "To be " + Figures.level(needed.delta().confidence()) + " sure that " + ErrorFigures.name(measure)
                        + " is at most " + ErrorFigures.of(measure, needed.target()) + ", hold out:");
        String even = "for an even chance, estimated from this table's errors";
        String assured =
                "enough in " + Figures.level(RowsNeeded.ASSURANCE) + " of tries, if the true error is at most ";
        needed.fromPilot().ifPresent(rows -> text.row("  " + Figures.count(rows, unit), even));
        text.row("  " + Figures.count(needed.ifAsExpected(), unit), "enough if their error turns out at most " + hoped);
        text.row("  " + Figures.count(needed.assured(), unit), assured + hoped);
        json.put("error", needed.target())
                .put("expected", needed.expected())
                .put("confidence", needed.delta().confidence())
                .put("rows", needed.ifAsExpected())
                .put("rowsAssured", needed.assured())
                .put("rowsForAnyData", needed.forAnyData());
        needed.fromPilot().ifPresent(rows -> json.put("rowsFromPilot", rows));
    }
}

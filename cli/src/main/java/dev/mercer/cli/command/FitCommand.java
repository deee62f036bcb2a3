package dev.mercer.cli.command;

import dev.mercer.cli.options.FitOptions;
import dev.mercer.cli.options.TableOptions;
import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.Flags;
import dev.mercer.cli.print.ModelJson;
import dev.mercer.cli.print.ModelText;
import dev.mercer.cli.print.Printable;
import dev.mercer.cli.print.Terminal;
import dev.mercer.cli.report.ModelReport;
import dev.mercer.internal.io.csv.CsvOutput;
import dev.mercer.internal.store.AtomicFile;
import dev.mercer.model.Fit;
import dev.mercer.model.Model;
import dev.mercer.model.Trainer;
import dev.mercer.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Fits a model to a table, certifies its error on rows that it never saw, and saves it. Whatever"
                + " you do not fix is tuned.",
        customSynopsis = "mercer fit TABLE --target COLUMN [OPTIONS]",
        footer = {
            "  mercer fit concrete.csv --target strength_mpa",
            "  mercer fit visits.xlsx --target outcome --group patient --drop name,phone",
            "  mercer fit week-2.csv --target price --like week-1.mercer --out week-2.mercer",
            "  mercer fit heart_scale --method svm --cost 1 --gamma 0.08"
        })
public final class FitCommand extends Subcommand {
    @Parameters(paramLabel = "TABLE", description = TableOptions.FORMATS)
    private Path table = Path.of("");

    @Option(
            names = "--out",
            paramLabel = "MODEL",
            description = "Where to save the model. Default: the table's name with .mercer, in this folder.")
    private @Nullable Path out;

    @Option(names = "--report", paramLabel = "FILE", description = "Also write the report, as one HTML file.")
    private @Nullable Path report;

    @Option(
            names = "--test",
            paramLabel = "FILE",
            description = "Hold out the rows of this file, and none of the table.")
    private @Nullable Path test;

    @Option(
            names = "--save-held-out",
            paramLabel = "FILE",
            description = "Write the held-out rows as CSV, so that anyone can recompute the certificate.")
    private @Nullable Path heldOut;

    @Mixin
    private FitOptions options = new FitOptions();

    @Override
    public ExitStatus run(Terminal terminal) throws IOException {
        Trainer trainer = options.trainer(terminal);
        Path saved = out == null ? defaultName(table) : out;
        OutputChecks.reading(table, test, options.like())
                .check("--out", saved)
                .check("--save-held-out", heldOut)
                .check("--report", report);

        terminal.progress().update("Reading the table", Double.NaN);
        Table rows = options.read(table);
        Fit fit = (test == null ? trainer : trainer.test(options.readLike(test, rows))).run(rows);
        Model model = fit.model();
        model.save(saved);
        if (heldOut != null && fit.heldOut().rows() > 0) {
            AtomicFile.write(heldOut, stream -> CsvOutput.write(fit.heldOut(), stream));
        } else if (heldOut != null) {
            terminal.note("No rows were held out, so " + heldOut + " was not written.");
        }
        if (report != null) {
            terminal.progress().update("Writing the report", Double.NaN);
            new ModelReport(model, options.resources(terminal)).write(report);
        }

        double seconds = terminal.secondsElapsed();
        String closing =
                "Saved " + saved + (report == null ? "" : " and " + report) + " in " + Figures.duration(seconds) + ".";
        Printable result = json()
                ? ModelJson.of(model, model.assessment(), false)
                        .put("out", saved.toString())
                        .put("seconds", seconds)
                : ModelText.summary(model).line(closing);
        return finish(terminal, result, Flags.of(model.assessment().remarks()));
    }

    /** {@code data/sales.csv.gz} gives {@code sales.mercer}. It is never the input's own name. */
    public static Path defaultName(Path table) {
        Path file = table.toAbsolutePath().normalize().getFileName();
        String name = file == null || table.toString().equals("-") ? "model" : file.toString();
        name = name.endsWith(".gz") ? name.substring(0, name.length() - ".gz".length()) : name;
        int dot = name.lastIndexOf('.');
        return Path.of((dot > 0 && !name.endsWith(".mercer") ? name.substring(0, dot) : name) + ".mercer");
    }
}

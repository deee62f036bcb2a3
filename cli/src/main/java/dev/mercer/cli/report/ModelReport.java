package dev.mercer.cli.report;

import dev.mercer.cli.describe.Certificates;
import dev.mercer.cli.describe.ModelText;
import dev.mercer.cli.describe.ModelTheory;
import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.Flags;
import dev.mercer.cli.print.Text;
import dev.mercer.model.Diagnostics;
import dev.mercer.model.Model;
import dev.mercer.model.Provenance;
import dev.mercer.numeric.Resources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The page about a model. It holds summaries and plotted points, and not the table's rows. */
public final class ModelReport {
    private final Model model;
    private final Provenance origin;

    private ModelReport(Model model) {
        this.model = model;
        this.origin = model.provenance();
    }

    public static void write(Model model, Resources resources, Path file) throws IOException {
        new ModelReport(model).page(resources).write(file);
    }

    private Page page(Resources resources) {
        List<Section> sections = new ArrayList<>(List.of(errors(), ColumnSections.importance(model)));
        // The fitted curve is the one column's effect.
        if (!(model.diagnostics() instanceof Diagnostics.Scatter scatter)
                || scatter.input().isEmpty()) {
            sections.add(ColumnSections.effects(model));
        }
        sections.add(new Section("Notes on the data", "")
                .withBullets(Flags.of(model.assessment().remarks())));
        sections.add(inside(resources));
        if (origin.trainingRows() > 0) {
            sections.add(bounds());
            sections.add(reproduction());
        }
        Verdict verdict = Verdict.of(model.task(), model.assessment(), evidence());
        return new Page("Model report", model.target().name(), subtitle(), verdict, sections);
    }

    private String subtitle() {
        String source = origin.source().substring(origin.source().lastIndexOf(File.separatorChar) + 1);
        if (origin.trainingRows() == 0) {
            return "A model read from " + source + ".";
        }
        return "Learned from " + Figures.count(origin.trainingRows(), "row") + " of " + source + ", with "
                + Figures.count(model.inputs().size(), "input column")
                + (model.labels().size() > 1
                        ? " and " + Figures.count(model.labels().size()) + " classes."
                        : ".");
    }

    private String evidence() {
        int rows = model.assessment().rows();
        return origin.heldOutRows() > 0
                ? Figures.count(rows, "held-out row")
                : Figures.count(rows, "training row") + ", each left out of its own prediction";
    }

    private Section errors() {
        String lead = "Measured on " + evidence()
                + (origin.heldOutRows() > 0
                        ? ", which played no part in the predictions."
                        : ". Whatever was tuned was tuned on such rows, so the figures may flatter it a little.");
        if (model.diagnostics() instanceof Diagnostics.Scatter scatter
                && scatter.actual().size() < model.assessment().rows()) {
            lead += " The charts show a random "
                    + Figures.count(scatter.actual().size()) + " of them.";
        }
        Section section = new Section("How the predictions compare with the truth", lead);
        if (model.diagnostics() instanceof Diagnostics.Scatter scatter
                && !scatter.actual().isEmpty()) {
            section.charts.addAll(new RegressionCharts(model, scatter).charts());
        } else if (model.diagnostics() instanceof Diagnostics.Confusion confusion) {
            section.charts.addAll(new ClassCharts(model.labels(), confusion, origin.heldOutRows() > 0).charts());
            section.tables.add(ClassCharts.table(model.assessment()));
        }
        return section;
    }

    private Section inside(Resources resources) {
        Section section = new Section("Inside the model", "For readers who know kernel methods.");
        Spectra.chart(model.predictor(), resources).ifPresent(section.charts::add);
        return section.with(ModelText.addMethod(new Text(), model, false));
    }

    private Section bounds() {
        Text text = Certificates.describe(model.certificate(), new Text());
        return new Section(
                        "The papers' bounds beside the certificate",
                        "What the learning theory of Cucker and Smale (2002), and of Williamson, Smola and Schölkopf (1999),"
                                + " says of this model. It is usually far looser than the certificate.")
                .with(ModelTheory.describe(model, text));
    }

    private Section reproduction() {
        String source = origin.source();
        List<String> words = new ArrayList<>(List.of("mercer", "fit", source.startsWith("-") ? "./" + source : source));
        for (Provenance.Setting setting : origin.settings()) {
            String option = "--" + setting.name();
            if (setting.value().isEmpty()) {
                words.add(option);
            } else if (setting.value().startsWith("-")) {
                words.add(option + "=" + setting.value());
            } else {
                words.addAll(List.of(option, setting.value()));
            }
        }
        return new Section(
                        "How to reproduce the fit",
                        "The same table, settings and version give the same model, up to rounding. Add --save-held-out"
                                + " to get any held-out rows, from which anyone can recompute the certificate.")
                .withCommand(words)
                .with(ModelText.addOrigin(new Text(), model));
    }
}

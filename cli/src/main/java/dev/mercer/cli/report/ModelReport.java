package dev.mercer.cli.report;

import static dev.mercer.cli.report.Plot.axis;
import static dev.mercer.cli.report.Plot.values;

import dev.mercer.cli.print.Certificates;
import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.Flags;
import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.ModelText;
import dev.mercer.cli.print.ModelTheory;
import dev.mercer.cli.print.Text;
import dev.mercer.cli.report.Chart.Size;
import dev.mercer.cli.report.Plot.Colour;
import dev.mercer.cli.report.Plot.Mark;
import dev.mercer.cli.report.Plot.Scale;
import dev.mercer.internal.columns.Names;
import dev.mercer.model.Diagnostics;
import dev.mercer.model.Effect;
import dev.mercer.model.Importance;
import dev.mercer.model.Model;
import dev.mercer.model.Provenance;
import dev.mercer.model.Task;
import dev.mercer.numeric.Resources;
import dev.mercer.table.ColumnType;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** The page about a model. It holds summaries and plotted points, and not the table's rows. */
public record ModelReport(Model model, Resources resources) {
    private static final int MOST_BARS = 10;

    public void write(Path file) throws IOException {
        List<Section> sections =
                new ArrayList<>(List.of(RankingCharts.section(model, evidence()), errors(), importance()));
        // The fitted curve is the one column's effect.
        if (!(model.diagnostics() instanceof Diagnostics.Scatter scatter)
                || scatter.input().isEmpty()) {
            sections.add(effects());
        }
        sections.add(new Section("Notes on the data", "")
                .withBullets(Flags.of(model.assessment().remarks())));
        sections.add(inside());
        if (origin().trainingRows() > 0) {
            sections.add(reproduction());
            sections.add(bounds().foldedAway());
        }
        Verdict verdict = Verdict.of(model.task(), model.assessment(), evidence());
        new Page("Model report", model.target().name(), subtitle(), verdict, sections).write(file);
    }

    private Provenance origin() {
        return model.provenance();
    }

    private String subtitle() {
        String path = origin().source();
        String source = path.substring(path.lastIndexOf(File.separatorChar) + 1);
        if (origin().trainingRows() == 0) {
            return "A model read from " + source + ".";
        }
        int classes = model.labels().size();
        return "Learned from " + Figures.count(origin().trainingRows(), "row") + " of " + source + ", with "
                + Figures.count(model.inputs().size(), "input column")
                + (classes > 1 ? " and " + Figures.count(classes) + " classes." : ".");
    }

    private String evidence() {
        int rows = model.assessment().rows();
        if (model.forecast().isPresent() && origin().heldOutRows() == 0) {
            int origins = model.assessment().trial().orElseThrow().origins();
            return Figures.count(rows, "forecast") + " from " + Figures.count(origins, "earlier time");
        }
        return origin().heldOutRows() > 0
                ? Figures.count(rows, "held-out row")
                : Figures.count(rows, "training row") + ", each left out of its own prediction";
    }

    private Section errors() {
        if (model.forecast().isPresent()) {
            Section section = new Section(
                    "How the forecasts compare with the truth",
                    "Measured on " + evidence() + ". No forecast saw a row after its start.");
            section.charts.addAll(new SeriesCharts(model, model.forecast().get()).charts());
            return section;
        }
        String lead = "Measured on " + evidence()
                + (origin().heldOutRows() > 0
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
            section.charts.addAll(new ClassCharts(model.labels(), confusion, origin().heldOutRows() > 0).charts());
            section.tables.add(ClassCharts.table(model.assessment()));
        }
        return section;
    }

    private Section importance() {
        List<Importance> columns =
                model.importance().stream().filter(column -> column.share() > 0).toList();
        String shown = columns.size() > MOST_BARS ? " These are the first " + MOST_BARS + "." : "";
        Section section = new Section(
                "Which columns matter",
                "Each column's share of the squared change in the predictions when its values are swapped between rows."
                        + shown + " This describes the model; it does not show what causes what.");
        if (model.importance().size() > 1) {
            for (Importance column : columns.subList(0, Math.min(columns.size(), MOST_BARS))) {
                long percent = Math.round(100 * column.share());
                long width = Math.round(100 * column.share() / columns.get(0).share());
                section.bars.add(new Section.Bar(column.column(), width, percent == 0 ? "< 1%" : percent + "%"));
            }
        }
        return section.with(ModelText.addWords(new Text(), model));
    }

    private Section effects() {
        boolean numbers = model.task() == Task.REGRESSION;
        Section section = new Section(
                "How the prediction moves",
                "The average " + (numbers ? "prediction" : "probability of a class") + " over a sample of training"
                        + " rows, as one column is changed and the others are left alone. The charts share a scale.");
        DoubleSummaryStatistics reach = model.effects().stream()
                .flatMap(effect -> effect.predictions().stream())
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
        Size size = model.effects().size() % 3 == 0 || model.effects().size() > 4 ? Size.THIRD : Size.HALF;
        for (Effect effect : model.effects()) {
            String name = effect.label()
                    .map(label -> "probability of " + Names.quoted(label))
                    .orElse(model.target().name());
            Json answer = axis(name, numbers ? Scale.NUMBER : Scale.SHARE, reach.getMin(), reach.getMax());
            if (!effect.predictions().isEmpty()) {
                section.charts.add(plot(effect, answer).chart(effect.column(), "", size));
            }
        }
        return section;
    }

    private static Plot plot(Effect effect, Json answer) {
        double[] predictions = values(effect.predictions());
        if (effect.type() == ColumnType.TEXT) {
            double[] places =
                    IntStream.range(0, predictions.length).asDoubleStream().toArray();
            return new Plot(answer, axis("", effect.categories()))
                    .add(Mark.POINTS, Colour.BLUE, "", predictions, places);
        }
        return new Plot(axis("", Scale.of(effect.type())), answer)
                .add(Mark.STEPS, Colour.BLUE, "", values(effect.values()), predictions);
    }

    private Section inside() {
        Section section = new Section("Inside the model", "For readers who know kernel methods.");
        section.charts.addAll(Spectra.charts(model, resources));
        return section.with(ModelText.addMethod(new Text(), model, false));
    }

    private Section bounds() {
        Text text = Certificates.describe(model.certificate(), new Text());
        String lead = "What the learning theory of Cucker and Smale (2002), and of Williamson, Smola and Schölkopf"
                + " (1999), says of this model. It is usually far looser than the certificate.";
        return new Section("The papers' bounds beside the certificate", lead).with(ModelTheory.describe(model, text));
    }

    private Section reproduction() {
        String source = origin().source();
        List<String> words = new ArrayList<>(List.of("mercer", "fit", source.startsWith("-") ? "./" + source : source));
        for (Provenance.Setting setting : origin().settings()) {
            String option = "--" + setting.name();
            if (setting.value().isEmpty()) {
                words.add(option);
            } else if (setting.value().startsWith("-")) {
                words.add(option + "=" + setting.value());
            } else {
                words.addAll(List.of(option, setting.value()));
            }
        }
        String lead = "The same table, settings and version give the same model, up to rounding. Add --save-held-out"
                + " to get any held-out rows, from which anyone can recompute the certificate.";
        Text text = ModelText.addOrigin(new Text(), model);
        return new Section("How to reproduce the fit", lead).withCommand(words).with(text);
    }
}

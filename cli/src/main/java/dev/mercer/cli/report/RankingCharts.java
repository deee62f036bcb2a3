package dev.mercer.cli.report;

import static dev.mercer.cli.report.Plot.axis;
import static dev.mercer.cli.report.Plot.values;

import dev.mercer.certificate.Decision;
import dev.mercer.certificate.Ranking;
import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.RankingText;
import dev.mercer.cli.report.Chart.Size;
import dev.mercer.cli.report.Plot.Colour;
import dev.mercer.cli.report.Plot.Mark;
import dev.mercer.cli.report.Plot.Scale;
import dev.mercer.internal.columns.Names;
import dev.mercer.model.Assessment;
import dev.mercer.model.Diagnostics;
import dev.mercer.model.Diagnostics.Curve;
import dev.mercer.model.Model;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/**
 * Pictures of how the class of interest is ranked, with the model's decision marked on each.
 *
 * @param heldOut whether the rows were held out; if not, the probabilities were fitted to them
 */
record RankingCharts(Ranking ranking, Optional<Decision> decision, Curve curve, boolean heldOut) {
    private static final double[] WHOLE = {0, 1};

    /** The section on them, which is empty if the model has no class of interest. */
    static Section section(Model model, String evidence) {
        Assessment assessment = model.assessment();
        Optional<Curve> curve =
                model.diagnostics() instanceof Diagnostics.Confusion confusion ? confusion.curve() : Optional.empty();
        if (curve.isEmpty() || assessment.ranking().isEmpty()) {
            return new Section("", "");
        }
        RankingCharts charts = new RankingCharts(
                assessment.ranking().get(),
                assessment.decision(),
                curve.get(),
                model.provenance().heldOutRows() > 0);
        Section section = new Section(
                "How well it finds " + charts.label(),
                "Rows are flagged from the highest probability down. Each curve shows what that achieves on " + evidence
                        + ".");
        section.charts.addAll(List.of(charts.gains(), charts.precision(), charts.roc(), charts.calibration()));
        return section;
    }

    private String label() {
        return Names.quoted(ranking.positive());
    }

    private Chart gains() {
        Plot plot = new Plot(axis("rows flagged", Scale.SHARE), axis("share of " + label() + " caught", Scale.SHARE));
        return drawn(
                        plot,
                        fromZero(curve.flagged()),
                        fromZero(curve.recall()),
                        WHOLE,
                        Decision::flagged,
                        Decision::recall)
                .chart(
                        "Gains",
                        "What reviewing the riskiest rows would catch: " + RankingText.riskiest(ranking) + ".",
                        Size.HALF);
    }

    private Chart precision() {
        Plot plot = new Plot(
                axis("recall: share of " + label() + " caught", Scale.SHARE, 0, 1),
                axis("precision: flagged rows that are " + label(), Scale.SHARE, 0, 1));
        double[] chance = {ranking.share(), ranking.share()};
        return drawn(
                        plot,
                        values(curve.recall()),
                        values(curve.precision()),
                        chance,
                        Decision::recall,
                        Decision::precision)
                .chart(
                        "Precision and recall",
                        "Catching more costs more false alarms. The average precision is "
                                + Figures.of(ranking.averagePrecision()) + ".",
                        Size.HALF);
    }

    private Chart roc() {
        Plot plot =
                new Plot(axis("other rows flagged", Scale.SHARE), axis("share of " + label() + " caught", Scale.SHARE));
        ToDoubleFunction<Decision> falsePositiveRate =
                rule -> (rule.flagged() - rule.recall() * ranking.share()) / (1 - ranking.share());
        return drawn(
                        plot,
                        fromZero(curve.falsePositiveRate()),
                        fromZero(curve.recall()),
                        WHOLE,
                        falsePositiveRate,
                        Decision::recall)
                .chart(
                        "ROC curve",
                        "The area under it, the AUC, is " + Figures.of(ranking.auc()) + ": the chance that a row of "
                                + label() + " is ranked above another row.",
                        Size.HALF);
    }

    private Plot drawn(
            Plot plot,
            double[] xs,
            double[] ys,
            double[] byChance,
            ToDoubleFunction<Decision> x,
            ToDoubleFunction<Decision> y) {
        plot.add(Mark.LINE, Colour.BLUE, "this model", xs, ys)
                .add(Mark.GUIDE, Colour.GREY, "flagging at random", WHOLE, byChance);
        decision.ifPresent(rule ->
                plot.add(Mark.SPOT, Colour.ORANGE, "its decision", new double[] {x.applyAsDouble(rule)}, new double[] {
                    y.applyAsDouble(rule)
                }));
        return plot;
    }

    private static double[] fromZero(List<Double> shares) {
        return DoubleStream.concat(DoubleStream.of(0), DoubleStream.of(values(shares)))
                .toArray();
    }

    private Chart calibration() {
        double most = curve.calibration().stream()
                .mapToDouble(bin -> Math.max(bin.probability(), bin.accuracy()))
                .max()
                .orElse(1);
        Plot plot = new Plot(
                axis("probability of " + label(), Scale.SHARE), axis("share that are " + label(), Scale.SHARE));
        return ClassCharts.calibration(
                plot, Mark.POINTS, curve.calibration(), new double[] {0, most}, heldOut, Size.HALF);
    }
}

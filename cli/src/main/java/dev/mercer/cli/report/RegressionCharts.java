package dev.mercer.cli.report;

import static dev.mercer.cli.report.Plot.axis;
import static dev.mercer.cli.report.Plot.values;

import dev.mercer.cli.report.Chart.Size;
import dev.mercer.cli.report.Plot.Colour;
import dev.mercer.cli.report.Plot.Mark;
import dev.mercer.cli.report.Plot.Scale;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.encoding.Reading;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.model.Diagnostics.Scatter;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import dev.mercer.table.ColumnType;
import dev.mercer.table.DateColumn;
import dev.mercer.table.Field;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** Pictures of a regression's errors. */
record RegressionCharts(Model model, Scatter scatter) {
    /** About one for each pixel of a full-width chart. */
    private static final int CURVE_POINTS = 1000;

    /** The fitted curve if the model has one column, predicted against actual, and the residuals. */
    List<Chart> charts() {
        List<Chart> charts = new ArrayList<>();
        for (Encoding encoding : model.encoder().encodings()) {
            if (!scatter.input().isEmpty()
                    && encoding instanceof Encoding.Numeric numeric
                    && numeric.reading() == Reading.VALUE
                    && charts.isEmpty()) {
                charts.add(curve(numeric));
            }
        }
        charts.add(againstActual());
        charts.add(residuals());
        return charts;
    }

    private Chart curve(Encoding.Numeric training) {
        Field input = model.inputs().get(0);
        DoubleSummaryStatistics reach = reach(values(scatter.input()));
        double least = Math.min(reach.getMin(), training.least());
        double most = Math.max(reach.getMax(), training.greatest());
        double[] grid = new double[CURVE_POINTS];
        Arrays.setAll(grid, i -> least + (most - least) * i / (CURVE_POINTS - 1));
        Predictions fitted = model.predict(Table.of(
                input.type() == ColumnType.DATE
                        ? new DateColumn(input.name(), grid, Notation.PLAIN)
                        : NumberColumn.of(input.name(), grid)));

        Plot plot = new Plot(axis(input.name(), Scale.of(input.type())), axis(target(), Scale.NUMBER));
        if (bounded()) {
            double[] lower =
                    IntStream.range(0, CURVE_POINTS).mapToDouble(fitted::lower).toArray();
            double[] upper =
                    IntStream.range(0, CURVE_POINTS).mapToDouble(fitted::upper).toArray();
            plot.add(Mark.BAND, Colour.BLUE, "interval", grid, lower, upper);
        }
        plot.add(Mark.LINE, Colour.BLUE, "prediction", grid, fitted.values());
        boolean isTime = model.design()
                .time()
                .map(time -> time.name().equals(input.name()))
                .orElse(model.design().timed());
        String beyond = isTime && most > training.greatest()
                ? " The training rows end at "
                        + (input.type() == ColumnType.DATE
                                ? DateColumn.format(training.greatest())
                                : NumberColumn.format(training.greatest()))
                        + "; past that, the curve is a forecast."
                : "";
        return plot.add(Mark.POINTS, Colour.ORANGE, "tested rows", values(scatter.input()), values(scatter.actual()))
                .chart(
                        "The fitted curve",
                        "The prediction at each value of the model's one column." + beyond,
                        Size.FULL);
    }

    private Chart againstActual() {
        double[] predicted = values(scatter.predicted());
        Plot plot = new Plot(axis("predicted " + target(), Scale.NUMBER), axis("actual " + target(), Scale.NUMBER));
        if (bounded()) {
            plot.add(
                    Mark.WHISKERS,
                    Colour.BLUE,
                    "interval",
                    predicted,
                    values(scatter.lower()),
                    values(scatter.upper()));
        }
        plot.add(Mark.GUIDE, Colour.GREY, "", ends(predicted), ends(predicted));
        String covered = bounded()
                ? " The intervals were made wide enough to hold most tested rows, so that they do is no evidence;"
                        + " “mercer certify” checks them on fresh rows."
                : "";
        return withPoints(plot, predicted, values(scatter.actual()))
                .chart(
                        "Predicted against actual",
                        "A perfect prediction lies on the dashed line." + covered,
                        Size.HALF);
    }

    private Chart residuals() {
        double[] predicted = values(scatter.predicted());
        double[] errors = new double[predicted.length];
        Arrays.setAll(errors, i -> scatter.actual().get(i) - predicted[i]);
        Plot plot = new Plot(axis("predicted " + target(), Scale.NUMBER), axis("actual − predicted", Scale.NUMBER))
                .add(Mark.GUIDE, Colour.GREY, "", ends(predicted), new double[2]);
        return withPoints(plot, predicted, errors)
                .chart(
                        "Residuals",
                        "Above the dashed line the model predicted too little, and below it too much.",
                        Size.HALF);
    }

    private Plot withPoints(Plot plot, double[] xs, double[] ys) {
        int[] inside = IntStream.range(0, xs.length).filter(this::covered).toArray();
        int[] outside = IntStream.range(0, xs.length).filter(i -> !covered(i)).toArray();
        String label = bounded() ? "inside its interval" : "";
        return plot.add(Mark.POINTS, Colour.BLUE, label, Indices.select(xs, inside), Indices.select(ys, inside))
                .add(
                        Mark.POINTS,
                        Colour.ORANGE,
                        "outside it",
                        Indices.select(xs, outside),
                        Indices.select(ys, outside));
    }

    private boolean covered(int point) {
        double actual = scatter.actual().get(point);
        return scatter.lower().get(point) <= actual && actual <= scatter.upper().get(point);
    }

    private boolean bounded() {
        return Double.isFinite(model.assessment().coverage().meanSize());
    }

    private String target() {
        return model.target().name();
    }

    private static double[] ends(double[] values) {
        DoubleSummaryStatistics reach = reach(values);
        return new double[] {reach.getMin(), reach.getMax()};
    }

    private static DoubleSummaryStatistics reach(double[] values) {
        return Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
    }
}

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
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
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
        double[] tested = ends(values(scatter.input()));
        double least = Math.min(tested[0], training.least());
        double most = Math.max(tested[1], training.greatest());
        double[] grid = onGrid(i -> least + (most - least) * i / (CURVE_POINTS - 1));
        boolean dates = input.type() == ColumnType.DATE;
        Predictions fitted = model.predict(Table.of(
                dates ? new DateColumn(input.name(), grid, Notation.PLAIN) : NumberColumn.of(input.name(), grid)));

        Plot plot = new Plot(axis(input.name(), Scale.of(input.type())), axis(target(), Scale.NUMBER));
        if (bounded()) {
            plot.add(Mark.BAND, Colour.BLUE, "interval", grid, onGrid(fitted::lower), onGrid(fitted::upper));
        }
        plot.add(Mark.LINE, Colour.BLUE, "prediction", grid, fitted.values());
        plot.add(Mark.POINTS, Colour.ORANGE, "tested rows", values(scatter.input()), values(scatter.actual()));
        Optional<String> time = model.design().time().map(Field::name);
        boolean isTime = time.map(input.name()::equals).orElse(model.design().timed());
        String caption = "The prediction at each value of the model's one column.";
        if (isTime && most > training.greatest()) {
            String end = dates ? DateColumn.format(training.greatest()) : NumberColumn.format(training.greatest());
            caption += " The training rows end at " + end + "; past that, the curve is a forecast.";
        }
        return plot.chart("The fitted curve", caption, Size.FULL);
    }

    private static double[] onGrid(IntToDoubleFunction value) {
        return IntStream.range(0, CURVE_POINTS).mapToDouble(value).toArray();
    }

    private Chart againstActual() {
        double[] predicted = values(scatter.predicted());
        Plot plot = new Plot(axis("predicted " + target(), Scale.NUMBER), axis("actual " + target(), Scale.NUMBER));
        String caption = "A perfect prediction lies on the dashed line.";
        if (bounded()) {
            double[] lower = values(scatter.lower());
            plot.add(Mark.WHISKERS, Colour.BLUE, "interval", predicted, lower, values(scatter.upper()));
            caption += " The intervals were made wide enough to hold most tested rows, so that they do is no evidence;"
                    + " “mercer certify” checks them on fresh rows.";
        }
        plot.add(Mark.GUIDE, Colour.GREY, "", ends(predicted), ends(predicted));
        return withPoints(plot, predicted, values(scatter.actual()))
                .chart("Predicted against actual", caption, Size.HALF);
    }

    private Chart residuals() {
        double[] predicted = values(scatter.predicted());
        double[] errors = new double[predicted.length];
        Arrays.setAll(errors, i -> scatter.actual().get(i) - predicted[i]);
        Plot plot = new Plot(axis("predicted " + target(), Scale.NUMBER), axis("actual − predicted", Scale.NUMBER))
                .add(Mark.GUIDE, Colour.GREY, "", ends(predicted), new double[2]);
        String caption = "Above the dashed line the model predicted too little, and below it too much.";
        return withPoints(plot, predicted, errors).chart("Residuals", caption, Size.HALF);
    }

    private Plot withPoints(Plot plot, double[] xs, double[] ys) {
        int[] inside = IntStream.range(0, xs.length).filter(this::covered).toArray();
        int[] outside = IntStream.range(0, xs.length).filter(i -> !covered(i)).toArray();
        String label = bounded() ? "inside its interval" : "";
        plot.add(Mark.POINTS, Colour.BLUE, label, Indices.select(xs, inside), Indices.select(ys, inside));
        plot.add(Mark.POINTS, Colour.ORANGE, "outside it", Indices.select(xs, outside), Indices.select(ys, outside));
        return plot;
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

    /** The least and the greatest finite value. */
    private static double[] ends(double[] values) {
        DoubleSummaryStatistics reach =
                Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
        return new double[] {reach.getMin(), reach.getMax()};
    }
}

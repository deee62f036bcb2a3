package dev.mercer.cli.report;

import static dev.mercer.cli.report.Plot.axis;
import static dev.mercer.cli.report.Plot.values;

import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.SeriesText;
import dev.mercer.cli.report.Chart.Size;
import dev.mercer.cli.report.Plot.Colour;
import dev.mercer.cli.report.Plot.Mark;
import dev.mercer.cli.report.Plot.Scale;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.series.Forecaster;
import dev.mercer.model.Forecast;
import dev.mercer.model.Forecast.Band;
import dev.mercer.model.Forecast.Trace;
import dev.mercer.model.Forecast.Trial;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Pictures of a forecast: its series with their backtests and their future, and its error at each horizon. */
record SeriesCharts(Model model, Forecast forecast) {
    private static final int MOST_SERIES = 4;
    private static final int MOST_ROWS = 900;
    private static final int MOST_AHEAD = 400;

    /** More history than so many horizons would leave the forecasts too narrow to see. */
    private static final int HORIZONS_SHOWN = 11;

    List<Chart> charts() {
        List<Chart> charts = new ArrayList<>();
        for (int series : ((Forecaster) model.predictor()).largest(MOST_SERIES)) {
            charts.add(course(series));
        }
        if (forecast.series().size() == 1 && model.provenance().trainingRows() > shownRows()) {
            charts.add(whole());
        }
        charts.add(byHorizon());
        return charts;
    }

    private Trial trial() {
        return model.assessment().trial().orElseThrow();
    }

    private int shownRows() {
        return (int) Math.min(Math.max(HORIZONS_SHOWN * trial().horizon(), 60), MOST_ROWS);
    }

    private Chart whole() {
        Table rows = forecast.history(0, Integer.MAX_VALUE);
        int stretch = (rows.rows() - 1) / MOST_ROWS + 1;
        Partition stretches = Partition.of(
                IntStream.range(0, rows.rows()).map(row -> row / stretch).toArray());
        double[] values = rows.numbers(model.target().name()).values();
        String caption = stretch == 1 ? "" : "Each point is the mean of " + Figures.count(stretch, "row") + ".";
        return empty().add(Mark.LINE, Colour.GREY, "", stretches.means(times(rows)), stretches.means(values))
                .chart("The whole series", caption, Size.HALF);
    }

    private Plot empty() {
        return new Plot(
                axis(forecast.time().name(), Scale.of(forecast.time().type())),
                axis(model.target().name(), Scale.NUMBER));
    }

    private double[] times(Table rows) {
        return rows.continuous(forecast.time().name()).values();
    }

    private Chart course(int series) {
        Table past = forecast.history(series, shownRows());
        double[] times = times(past);
        Plot plot = empty();
        List<Trace> traces = trial().traces().stream()
                .filter(trace ->
                        trace.series() == series && trace.times().stream().allMatch(time -> time >= times[0]))
                .toList();
        traces.forEach(trace -> plot.add(
                Mark.BAND, Colour.ORANGE, "", values(trace.times()), values(trace.lower()), values(trace.upper())));
        plot.add(
                Mark.LINE,
                Colour.GREY,
                "what happened",
                times,
                past.numbers(model.target().name()).values());
        for (int i = 0; i < traces.size(); i++) {
            plot.add(
                    Mark.LINE,
                    Colour.ORANGE,
                    i == 0 ? "backtest" : "",
                    values(traces.get(i).times()),
                    values(traces.get(i).predicted()));
        }
        String caption = traces.isEmpty() ? "" : "Each backtest saw only the rows before its start. ";
        if (forecast.needs().isEmpty()) {
            addFuture(plot, series);
            caption += "The forecast is from all the rows that the model has, which end at "
                    + SeriesText.latest(forecast) + ". ";
        } else {
            caption += "No forecast is drawn, since it needs the future values of other columns. ";
        }
        String level = Figures.level(model.assessment().coverage().level());
        String title = forecast.group()
                .map(group ->
                        Names.printable(group.name() + " " + forecast.series().get(series)))
                .orElse("History, backtests and forecast");
        return plot.chart(title, caption + "The bands aim to hold " + level + " of the values.", Size.FULL);
    }

    private void addFuture(Plot plot, int series) {
        Table rows = forecast.ahead(series, (int) Math.min(Math.max(Math.ceil(trial().horizon()), 2), MOST_AHEAD));
        Predictions next = model.predict(rows);
        plot.add(Mark.BAND, Colour.BLUE, "", times(rows), each(next, next::lower), each(next, next::upper));
        plot.add(Mark.LINE, Colour.BLUE, "forecast", times(rows), next.values());
    }

    private static double[] each(Predictions rows, IntToDoubleFunction value) {
        return IntStream.range(0, rows.rows()).mapToDouble(value).toArray();
    }

    private Chart byHorizon() {
        Trial trial = trial();
        double[] steps = ofBands(Band::steps);
        String unit = forecast.words(1).equals("1 step") ? "" : ", of " + forecast.words(1) + " each";
        Plot plot = new Plot(
                        axis("steps ahead" + unit, Scale.NUMBER),
                        axis("RMSE", Scale.NUMBER, 0, model.assessment().error()))
                .add(Mark.STEPS, Colour.BLUE, "this model", steps, ofBands(Band::error))
                .add(Mark.LINE, Colour.GREY, "the last value", steps, ofBands(Band::lastValue));
        if (trial.lastSeason().isPresent()) {
            double[] errors = ofBands(band -> band.lastSeason().orElse(Double.NaN));
            plot.add(Mark.LINE, Colour.PURPLE, "the value " + trial.period() + " before", steps, errors);
        }
        return plot.chart("Error by horizon", "A forecast is worth having where it lies below the others.", Size.HALF);
    }

    private double[] ofBands(ToDoubleFunction<Band> figure) {
        return trial().bands().stream().mapToDouble(figure).toArray();
    }
}

package dev.mercer.cli.print;

import dev.mercer.internal.series.Blend;
import dev.mercer.internal.series.Forecaster;
import dev.mercer.internal.series.TimeKernel;
import dev.mercer.internal.series.Timeline;
import dev.mercer.model.Assessment;
import dev.mercer.model.Forecast;
import dev.mercer.model.Model;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.DateColumn;
import dev.mercer.table.Field;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A forecast in words and as JSON. */
public final class SeriesText {
    private SeriesText() {}

    /** What is forecast, how well, and from what. */
    static Text performance(Model model, Forecast forecast) {
        int series = forecast.series().size();
        String groups = forecast.group()
                .map(group -> " for each " + group.name() + " (" + Figures.count(series) + " series)")
                .orElse("");
        int heldOut = model.provenance().heldOutRows();
        Text text = new Text()
                .paragraph("Forecasting " + model.target().name() + groups + " from "
                        + Figures.count(model.provenance().trainingRows(), "row") + ", up to "
                        + forecast.time().name() + " " + latest(forecast) + stepSize(model)
                        + (heldOut == 0 ? "" : ", with " + Figures.count(heldOut) + " held out") + ".");
        AssessmentText.add(text, heldOut == 0 ? "Backtest" : "Held-out", model.task(), model.assessment());
        List<String> seasons = forecast.seasons().stream().map(forecast::words).toList();
        String growth = forecast.logarithmic() > 0.5 ? "; in proportion to the level" : "";
        String none = isPlain(model) ? "none found" : "none beyond what the columns explain";
        text.row("Seasons", seasons.isEmpty() ? none : String.join(", ", seasons) + growth);
        return isPlain(model) ? text : text.row("Also needs", String.join(", ", names(forecast.needs())));
    }

    /** A step of plain numbers has no name. */
    private static String stepSize(Model model) {
        Timeline timeline = ((Forecaster) model.predictor()).timeline();
        boolean unnamed = timeline.counted() == Timeline.Counted.NUMBERS && timeline.step() != 1;
        return unnamed ? ", in steps of " + Figures.of(timeline.step()) : "";
    }

    /** Whether it is a forecast from nothing but its series' past. */
    static boolean isPlain(Model model) {
        return model.forecast().filter(forecast -> forecast.needs().isEmpty()).isPresent();
    }

    /** Adds the error of some forecasts, beside the baselines. {@code origin} is the first word. */
    static void addError(Text text, String origin, double error, Forecast.Trial trial) {
        String from = trial.origins() > 1 ? ", from " + trial.origins() + " origins" : "";
        String season = trial.lastSeason().isPresent()
                ? "; the value " + trial.period() + " before: "
                        + Figures.of(trial.lastSeason().getAsDouble())
                : "";
        text.row(
                origin + " RMSE",
                Figures.of(error) + ", up to " + trial.reach() + " ahead" + from,
                "(repeating the last value: " + Figures.of(trial.lastValue()) + season + ")");
    }

    /** Adds the processes that a forecast averages. */
    static void addKernels(Text text, Model model) {
        if (model.predictor() instanceof Forecaster forecaster) {
            List<String> lines = new ArrayList<>();
            for (Blend.Part process : forecaster.blend().processes()) {
                TimeKernel kernel = process.kernel();
                lines.add(Figures.of(process.weight(), 2) + " × " + (process.logarithmic() ? "on logarithms, " : "")
                        + (kernel.drift() > 0 ? "a level, a trend" : "a steady level") + ", a memory of "
                        + forecaster.timeline().words(Math.ceil(kernel.fading()))
                        + (process.seasonal() ? ", seasons" : ""));
            }
            text.row("Kernels in time", lines);
        }
    }

    /** The time of the latest row, as a table would have it. */
    public static String latest(Forecast forecast) {
        return forecast.time().type() == ColumnType.DATE
                ? DateColumn.format(forecast.latest())
                : NumberColumn.format(forecast.latest());
    }

    static Json json(Forecast forecast, Assessment assessment) {
        Json json = new Json()
                .put("time", forecast.time().name())
                .put("group", forecast.group().map(Field::name).orElse(null))
                .put("series", forecast.series().size())
                .put("latest", latest(forecast))
                .put("step", forecast.words(1))
                .put(
                        "seasons",
                        forecast.seasons().stream()
                                .mapToDouble(Double::doubleValue)
                                .toArray())
                .put("logarithmic", forecast.logarithmic())
                .putStrings("needs", names(forecast.needs()));
        assessment
                .trial()
                .ifPresent(trial -> errors(
                                json, trial.lastValue(), trial.lastSeason().orElse(Double.NaN))
                        .putNumber("horizon", trial.horizon())
                        .put("origins", trial.origins())
                        .putObjects("byHorizon", trial.bands(), SeriesText::band));
        return json;
    }

    private static Json band(Forecast.Band band) {
        Json json = new Json().putNumber("steps", band.steps()).put("error", band.error());
        return errors(json, band.lastValue(), band.lastSeason().orElse(Double.NaN));
    }

    private static Json errors(Json json, double lastValue, double lastSeason) {
        return json.put("lastValue", lastValue).put("lastSeason", lastSeason);
    }

    private static List<String> names(List<Field> fields) {
        return fields.stream().map(Field::name).toList();
    }

    /** The rows ahead as text that reads back the same: all times in one form, with an offset if training's had one. */
    public static List<TextColumn> cells(Table rows) {
        return rows.columns().stream().map(SeriesText::cells).toList();
    }

    public static TextColumn cells(Column column) {
        if (!(column instanceof DateColumn dates)) {
            return TextColumn.from(column);
        }
        boolean offset =
                dates.field().unit().filter(unit -> !unit.sign().isEmpty()).isPresent();
        boolean clock =
                offset || Arrays.stream(dates.values()).anyMatch(time -> time % DateColumn.SECONDS_PER_DAY != 0);
        String[] cells = new String[dates.rows()];
        Arrays.setAll(cells, dates::text);
        Arrays.setAll(
                cells, row -> cells[row] + (clock && !cells[row].contains("T") ? "T00:00" : "") + (offset ? "Z" : ""));
        return TextColumn.of(column.name(), cells);
    }
}

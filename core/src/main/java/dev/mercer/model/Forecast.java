package dev.mercer.model;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.fit.Calibrated;
import dev.mercer.internal.fit.Forecasting;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.scoring.Answered;
import dev.mercer.internal.scoring.FreshRows;
import dev.mercer.internal.series.Baselines;
import dev.mercer.internal.series.Blend;
import dev.mercer.internal.series.Forecaster;
import dev.mercer.internal.series.Origins;
import dev.mercer.internal.series.Season;
import dev.mercer.internal.series.Timeline;
import dev.mercer.internal.series.Track;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.uncertainty.Answers;
import dev.mercer.internal.uncertainty.Scored;
import dev.mercer.numeric.InputException;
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
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * What a model of series in time knows of them. Its times are numbers, or dates as seconds from 1970, and a
 * <i>step</i> is the usual time from one row to the next.
 */
public final class Forecast {
    private static final int MOST_STEPS = 1_000_000;
    private static final int MOST_ROWS = 5_000_000;

    /** A season that does nothing gets about half of the weight. */
    private static final double CLEAR_SHARE = 2 / 3.0;

    private final Forecaster forecaster;
    private final TableEncoder encoder;
    private final Field target;

    Forecast(Forecaster forecaster, TableEncoder encoder, Field target) {
        this.forecaster = forecaster;
        this.encoder = encoder;
        this.target = target;
    }

    public Field time() {
        return encoder.inputs().get(encoder.inputs().size() - 1);
    }

    /** The column that names each row's series, if there are several. */
    public Optional<Field> group() {
        return forecaster.tracks().size() == 1
                ? Optional.empty()
                : Optional.of(encoder.inputs().get(encoder.inputs().size() - 2));
    }

    /** The series' names, in order. A lone series has an empty one. */
    public List<String> series() {
        return group().isPresent() && encoder.encoding(encoder.columns() - 2) instanceof Encoding.Categories names
                ? names.labels().list()
                : List.of("");
    }

    /** The other columns that it reads, and whose future values a forecast therefore needs. */
    public List<Field> needs() {
        return encoder.inputs().subList(0, encoder.inputs().size() - (group().isPresent() ? 2 : 1));
    }

    List<String> columns() {
        return encoder.inputs().stream().map(Field::name).toList();
    }

    /** The time of the latest row that it has seen. */
    public double latest() {
        return forecaster.timeline().latest();
    }

    /** Some steps in words, such as {@code 12 months}. */
    public String words(double steps) {
        return forecaster.timeline().words(steps);
    }

    /** The periods of the seasons, in steps, shortest first; none if the rows leave them in doubt. */
    public List<Double> seasons() {
        Blend blend = forecaster.blend();
        return blend.share(Blend.Part::seasonal) > CLEAR_SHARE
                ? blend.seasons().stream().map(Season::period).toList()
                : List.of();
    }

    /** The share of the forecast that is made from logarithms, in which seasons and errors grow with the level. */
    public double logarithmic() {
        return forecaster.blend().share(Blend.Part::logarithmic);
    }

    /**
     * The next rows of each series, after its own latest: the group, if there is one, and the time. Steps at which no
     * week had a row, such as weekends, are passed over. Add any columns that it {@link #needs}, and predict them.
     */
    public Table ahead(int rows) {
        return ahead(Indices.range(0, forecaster.tracks().size()), rows);
    }

    /** The same for one of the {@link #series}, by its place. */
    public Table ahead(int series, int rows) {
        return ahead(new int[] {series}, rows);
    }

    private Table ahead(int[] series, int rows) {
        int most = Math.min(MOST_STEPS, Math.max(MOST_ROWS / series.length, 1));
        if (rows < 1 || rows > most) {
            throw InputException.of("%s must be from 1 to %s for this model, got %s", Setting.AHEAD, most, rows);
        }
        double[] times = Arrays.stream(series)
                .mapToObj(code -> forecaster
                        .timeline()
                        .after(forecaster.tracks().get(code).origin(), rows))
                .flatMapToDouble(Arrays::stream)
                .toArray();
        int[] codes =
                IntStream.range(0, times.length).map(row -> series[row / rows]).toArray();
        List<Column> columns = new ArrayList<>();
        group().ifPresent(field -> columns.add(new TextColumn(field.name(), series(), codes)));
        columns.add(times(times));
        return Table.of(columns);
    }

    /** The times and targets of up to {@code most} of the latest rows of one of the {@link #series}, by its place. */
    public Table history(int series, int most) {
        Track track = forecaster.tracks().get(series);
        int[] rows = Indices.range(Math.max(track.steps().length - most, 0), track.steps().length);
        return Table.of(
                times(Matrices.map(Indices.select(track.steps(), rows), forecaster.timeline()::time)),
                NumberColumn.of(target.name(), Indices.select(track.values(), rows)));
    }

    private Column times(double[] values) {
        Field time = time();
        return time.type() == ColumnType.DATE
                ? new DateColumn(time.name(), values, time.notation(), time.unit())
                : new NumberColumn(time.name(), values, time.notation(), time.unit());
    }

    /** The next rows of a model that needs nothing else. */
    static Table ahead(Model model, int rows) {
        Forecast forecast = model.forecast()
                .orElseThrow(() -> InputException.of(
                        "this model is no forecast, so it has no calendar to continue; predict a table of %s, or fit"
                                + " a series of numbers with %s and no named method or kernel",
                        listed(model.inputs()), Setting.TIME));
        if (!forecast.needs().isEmpty()) {
            throw InputException.of(
                    "the forecast needs the future values of %s; predict a table that has them beside %s, or leave"
                            + " them out of the fit with %s",
                    listed(forecast.needs()), Names.quoted(forecast.time().name()), Setting.DROP);
        }
        return forecast.ahead(rows);
    }

    private static String listed(List<Field> fields) {
        return Names.listed(fields.stream().map(Field::name).toList());
    }

    /** How its forecasts for some labelled rows fared. */
    Trial trial(Answered rows, FreshRows fresh) {
        int[] judged = fresh.account().scenarios().get(0).rows();
        Origins origins = Origins.of(forecaster, rows.encoded().points().select(judged));
        return Trial.of(forecaster, origins, rows.scored().select(judged), false);
    }

    /**
     * How some forecasts fared, beside those that take no skill. Each error is an RMSE, over the same rows.
     *
     * @param horizon the most steps ahead that any looked
     * @param reach the same in words
     * @param origins from how many times they were made; 1 if all are from the model's latest rows
     * @param lastValue the error of repeating the latest value known at the origin
     * @param lastSeason that of repeating the latest known season, of whichever period does best
     * @param period that period in words; empty if there is no season
     * @param bands the same errors by how far ahead the forecasts looked
     * @param traces a few of the forecasts, to draw
     */
    public record Trial(
            double horizon,
            String reach,
            int origins,
            double lastValue,
            OptionalDouble lastSeason,
            String period,
            List<Band> bands,
            List<Trace> traces) {
        private static final int MOST_BANDS = 28;
        private static final int TRACED_SERIES = 4;
        private static final int MOST_TRACES = 5;
        private static final int MOST_TRACED_ROWS = 400;

        public Trial {
            bands = List.copyOf(bands);
            traces = List.copyOf(traces);
        }

        /** The lesser error of the two ways that take no skill. */
        public double baseline() {
            return Math.min(lastValue, lastSeason.orElse(lastValue));
        }

        /** That way, in words. */
        public String baselineName() {
            return baseline() < lastValue ? "the value " + period + " before" : "the last value";
        }

        /** A warning, if forecasts with this error do not beat the baseline. */
        Optional<Note> shortfall(double error) {
            return error < baseline() || error == 0
                    ? Optional.empty()
                    : Optional.of(Note.of("The forecasts did not beat repeating " + baselineName() + "."));
        }

        static Trial of(Forecasting fitted) {
            Calibrated calibrated = fitted.calibrated();
            Forecaster forecaster = (Forecaster) calibrated.pipeline().predictor();
            return of(
                    forecaster,
                    fitted.origins(),
                    calibrated.readings().each().get(0),
                    calibrated.judging().heldOutRows() == 0);
        }

        /** {@code rolling} is whether the origins are those of backtests, and not the model's own latest rows. */
        static Trial of(Forecaster forecaster, Origins origins, Scored scored, boolean rolling) {
            Timeline timeline = forecaster.timeline();
            Baselines baselines = Baselines.of(forecaster, origins, scored.actual());
            int[] all = Indices.range(0, origins.size());
            double horizon =
                    Arrays.stream(all).mapToDouble(origins::ahead).max().orElseThrow();
            double width = Math.ceil(horizon / MOST_BANDS);
            List<Band> bands = new ArrayList<>();
            for (int band = 1; band <= MOST_BANDS; band++) {
                double end = band * width;
                int[] rows = Indices.filter(all, row -> origins.ahead(row) > end - width && origins.ahead(row) <= end);
                if (rows.length > 0) {
                    double error = baselines.error(scored.answers().values(), rows);
                    bands.add(new Band(
                            Math.min(end, horizon), error, baselines.ofLastValue(rows), baselines.ofLastSeason(rows)));
                }
            }
            return new Trial(
                    horizon,
                    timeline.words(horizon),
                    rolling ? (int) Arrays.stream(origins.origins()).distinct().count() : 1,
                    baselines.ofLastValue(all),
                    baselines.ofLastSeason(all),
                    baselines.period().isPresent()
                            ? timeline.words(baselines.period().getAsDouble())
                            : "",
                    bands,
                    rolling ? traces(forecaster, origins, (Answers.Numbers) scored.answers(), horizon) : List.of());
        }

        /** Of the series with the largest values, the latest forecasts that do not overlap. */
        private static List<Trace> traces(
                Forecaster forecaster, Origins origins, Answers.Numbers answers, double horizon) {
            List<Trace> traces = new ArrayList<>();
            for (int series : forecaster.largest(TRACED_SERIES)) {
                int[] own = Indices.where(origins.size(), row -> origins.series()[row] == series);
                double before = Double.POSITIVE_INFINITY;
                for (int i = own.length - 1, count = 0; i >= 0 && count < MOST_TRACES; i--) {
                    double origin = origins.origins()[own[i]];
                    if (origin + horizon <= before) {
                        int[] rows = Arrays.stream(own)
                                .filter(row -> origins.origins()[row] == origin)
                                .limit(MOST_TRACED_ROWS)
                                .toArray();
                        traces.add(new Trace(
                                series,
                                Arrays.stream(rows)
                                        .mapToObj(row -> forecaster.timeline().time(origins.steps()[row]))
                                        .toList(),
                                Arrays.stream(rows)
                                        .mapToObj(row -> answers.values()[row])
                                        .toList(),
                                Arrays.stream(rows).mapToObj(answers::lower).toList(),
                                Arrays.stream(rows).mapToObj(answers::upper).toList()));
                        before = origin;
                        count++;
                    }
                }
            }
            return traces;
        }
    }

    /** The errors of the forecasts that looked up to so many {@code steps} ahead, and farther than the band before. */
    public record Band(double steps, double error, double lastValue, OptionalDouble lastSeason) {}

    /** The forecasts from one origin for one of the {@link #series}, by its place. The lists run in step. */
    public record Trace(
            int series, List<Double> times, List<Double> predicted, List<Double> lower, List<Double> upper) {
        public Trace {
            times = List.copyOf(times);
            predicted = List.copyOf(predicted);
            lower = List.copyOf(lower);
            upper = List.copyOf(upper);
        }
    }
}

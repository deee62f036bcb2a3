package dev.mercer.internal.drift;

import dev.mercer.certificate.Binomial;
import dev.mercer.certificate.Delta;
import dev.mercer.internal.dependence.Design;
import dev.mercer.internal.dependence.KnownRows;
import dev.mercer.internal.dependence.RowHashes;
import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.scoring.Readings;
import dev.mercer.internal.series.Forecaster;
import dev.mercer.numeric.InputException;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How the rows that judged a model answer each {@link Gauge}. Training rows chose the questions.
 *
 * @param samples one for each reading of those rows
 * @param trained the same for training rows, which a model predicts better than others and must not take for drift
 * @param distinct whether hardly any training row has the features of another
 */
public record Usual(List<Gauge> gauges, List<Tallied> samples, Tallied trained, boolean distinct) {
    /** Bounds the time and the size of a monitor's state. */
    private static final int MOST_INPUTS = 1000;

    /** No population is quite steady, so the odds of a yes may move by this factor unremarked. */
    private static final double TOLERANCE = 1.25;

    /** How many of some independent rows say yes, to each question of each gauge in turn. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Tallied(int rows, int[] counts) {
        public Tallied {
            if (rows < 1 || Arrays.stream(counts).anyMatch(count -> count < 0 || count > rows)) {
                throw new InputException("counts must lie between 0 and their number of rows");
            }
        }

        double share(int question) {
            return (double) counts[question] / rows;
        }
    }

    public Usual {
        gauges = List.copyOf(gauges);
        samples = List.copyOf(samples);
        int questions = gauges.stream().mapToInt(Gauge::questions).sum();
        if (samples.isEmpty()
                || trained.counts.length != questions
                || samples.stream().anyMatch(sample -> sample.counts.length != questions)) {
            throw new InputException("the usual rows need a count for each question");
        }
    }

    /** Unless the {@code judging} rows were {@code heldOut}, their predictions are not the model's own, and are not asked after. */
    public static Usual of(
            Sighting sample,
            Table judging,
            Readings readings,
            boolean heldOut,
            Pipeline pipeline,
            Design design,
            OptionalInt positive) {
        TableEncoder encoder = pipeline.encoder();
        List<Gauge> gauges = new ArrayList<>();
        for (int column = 0;
                column < encoder.columns()
                        && gauges.size() < MOST_INPUTS
                        && !sample.table().sparse();
                column++) {
            if (column == 0 || encoder.inputOf(column) != encoder.inputOf(column - 1)) {
                gauges.add(gauge(column, sample, encoder, design));
            }
        }
        // A forecast is meant to move on.
        if (heldOut && !(pipeline.predictor() instanceof Forecaster)) {
            int classes = positive.isPresent() ? 0 : pipeline.target().match(numbers -> 0, Response::outputs);
            gauges.add(Gauge.of(Gauge.PREDICTION, classes, sample, encoder));
        }
        Sighting judged = new Sighting(
                judging, encoder.encode(judging), readings.all().answers().figures(positive));
        List<Tallied> samples = readings.scenarios().stream()
                .map(scenario -> tally(gauges, judged, scenario.oneRowEach(), encoder))
                .toList();
        Tallied trained = tally(gauges, sample, Indices.range(0, sample.points().rows()), encoder);
        return new Usual(
                gauges, samples, trained, KnownRows.hardlyRepeat(Partition.of(RowHashes.ofFeatures(sample.points()))));
    }

    private static Gauge gauge(int column, Sighting sample, TableEncoder encoder, Design design) {
        Field field = encoder.inputs().get(encoder.inputOf(column));
        boolean movesOn = Stream.of(
                        design.unit(),
                        design.group().map(Field::name),
                        design.time().map(Field::name))
                .anyMatch(Optional.of(field.name())::equals);
        if (!movesOn && encoder.encoding(column) instanceof Encoding.Categories categories) {
            return Gauge.of(column, categories.labels().size(), sample, encoder);
        }
        return !movesOn && field.type() == ColumnType.NUMBER
                ? Gauge.of(column, 0, sample, encoder)
                : Gauge.ofPresence(column);
    }

    private static Tallied tally(List<Gauge> gauges, Sighting sighting, int[] rows, TableEncoder encoder) {
        IntStream counts =
                gauges.stream().flatMapToInt(gauge -> IntStream.of(gauge.count(gauge.cells(sighting, encoder), rows)));
        return new Tallied(rows.length, counts.toArray());
    }

    /** Whether the gauges read columns that the encoder makes. */
    public boolean suits(TableEncoder encoder) {
        return gauges.stream()
                .allMatch(gauge -> gauge.column() >= Gauge.PREDICTION && gauge.column() < encoder.columns());
    }

    int questions() {
        return trained.counts.length;
    }

    /** The greatest chance of a yes, or of a no, that is no drift. With confidence 1 − δ, the true one is no greater. */
    double limit(int question, boolean yes, Delta delta) {
        double most = yes ? trained.share(question) : 1 - trained.share(question);
        for (Tallied sample : samples) {
            most = Math.max(
                    most,
                    Binomial.upperBound(
                            yes ? sample.counts[question] : sample.rows - sample.counts[question], sample.rows, delta));
        }
        return TOLERANCE * most / (1 - most + TOLERANCE * most);
    }
}

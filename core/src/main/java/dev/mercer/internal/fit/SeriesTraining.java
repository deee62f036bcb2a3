package dev.mercer.internal.fit;

import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.encoding.Reading;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.search.series.ColumnEffects;
import dev.mercer.internal.search.series.Ensemble;
import dev.mercer.internal.search.series.Histories;
import dev.mercer.internal.search.series.History;
import dev.mercer.internal.search.series.SeasonSearch;
import dev.mercer.internal.search.words.WordLearner;
import dev.mercer.internal.series.Forecaster;
import dev.mercer.internal.series.Season;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Everything that is learned of some series from a set of their rows. No other row's cells reach it.
 *
 * @param labels those of the series that have such rows
 * @param histories theirs, which count the training's kept rows
 */
record SeriesTraining(
        SeriesRows series, Training training, Labels labels, List<History> histories, List<Season> seasons) {
    /** The processes, and the other columns' effects if those help. */
    record Learnt(Ensemble ensemble, Optional<ColumnEffects> effects) {}

    static SeriesTraining of(FitSettings settings, SeriesRows series, int[] given) {
        Training training = Training.of(settings, series.rows(), given, true);
        List<History> all = series.histories(training.kept());
        List<String> labels = new ArrayList<>();
        List<History> histories = new ArrayList<>();
        for (int code : Indices.where(all.size(), each -> all.get(each).size() > 0)) {
            labels.add(series.labels().get(code));
            histories.add(all.get(code));
        }
        List<Season> seasons = SeasonSearch.among(histories, series.timeline());
        return new SeriesTraining(series, training, new Labels(labels), histories, seasons);
    }

    /** The columns besides the group and the time that the rows allow a learner. */
    List<Field> others() {
        return training.encoder().inputs().stream()
                .filter(input ->
                        !input.name().equals(series.time()) && !series.group().equals(Optional.of(input.name())))
                .toList();
    }

    Learnt learn() {
        Optional<ColumnEffects> effects = others().isEmpty() ? Optional.empty() : effects();
        if (effects.isEmpty()) {
            return new Learnt(Ensemble.learn(histories, seasons, Histories.scales(histories)), effects);
        }
        ColumnEffects found = effects.get();
        List<History> left = histories.stream()
                .map(own -> found.takenFrom(own, found.ofRows()))
                .toList();
        // The columns may have hidden a season, or made one.
        List<Season> again = SeasonSearch.among(left, series.timeline());
        return new Learnt(Ensemble.learn(left, again, List.of(found.logarithmic())), effects);
    }

    private Optional<ColumnEffects> effects() {
        FitSettings settings = training.settings();
        TableEncoder encoder = encoder(true, 1);
        DensePoints points = points(series.rows().table().select(training.kept()));
        int others = others().size();
        int[] plain = Indices.where(
                points.columns(), j -> encoder.inputOf(j) < others && !(encoder.encoding(j) instanceof Encoding.Text));
        Learner chosen = settings.method().learner();
        Learner learner = encoder.textInputs().isEmpty() ? chosen : new WordLearner(chosen, encoder);
        // What the series' course leaves of one row tells little of the next.
        Sampling apart = Sampling.independent(points.rows());
        Function<double[], Learned> learn = left -> learner.learn(
                new TrainingSet(points, Matrix.ofColumn(left), training.set().weights(), apart, false),
                settings.seed(),
                settings.resources());
        return ColumnEffects.learn(histories, seasons, points, plain, learn, settings.workers());
    }

    /** Some rows as the effects see them. */
    DensePoints points(Table rows) {
        return Forecaster.withoutTime(
                encoder(true, 1).inspect(rows, training.settings().workers()).points());
    }

    /**
     * The encoder that a {@link Forecaster} needs. A missing time stands for the next step, and one within the horizon
     * lies inside the training data.
     */
    TableEncoder encoder(boolean withOthers, double horizon) {
        List<Field> inputs = new ArrayList<>(withOthers ? others() : List.of());
        List<Encoding> encodings = new ArrayList<>(training.encoder().encodings());
        encodings.removeIf(encoding -> encoding.input() >= inputs.size());
        Table table = series.rows().table();
        if (labels.size() > 1) {
            encodings.add(new Encoding.Categories(inputs.size(), labels, false));
            inputs.add(table.column(series.group().orElseThrow()).field());
        }
        double first =
                histories.stream().mapToDouble(own -> own.steps()[0]).min().orElseThrow();
        double next = series.timeline().time(1);
        double least = series.timeline().time(first);
        double greatest = series.timeline().time(horizon);
        encodings.add(
                new Encoding.Numeric(inputs.size(), Reading.VALUE, next, 0, 1, least, greatest, Optional.empty()));
        inputs.add(table.column(series.time()).field());
        return new TableEncoder(inputs, encodings);
    }
}

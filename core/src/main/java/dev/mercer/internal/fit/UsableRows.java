package dev.mercer.internal.fit;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.dependence.Counters;
import dev.mercer.internal.dependence.Design;
import dev.mercer.internal.dependence.Observations;
import dev.mercer.internal.dependence.Records;
import dev.mercer.internal.dependence.RowHashes;
import dev.mercer.internal.dependence.Series;
import dev.mercer.internal.dependence.UnitColumn;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Column;
import dev.mercer.table.Field;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The usable rows of a table, with each column's role, before any split.
 *
 * @param table the rows that have a target and a weight above 0
 */
@SuppressWarnings("ArrayRecordComponent")
public record UsableRows(
        Table table,
        String target,
        Response.Kind kind,
        List<String> features,
        double[] weights,
        Design design,
        Sampling sampling) {
    static final int LEAST_TO_TRAIN = 2;

    /** Sentences on what was left out are added to {@code notes}. */
    public static UsableRows of(FitSettings settings, Table read, List<Note> notes) {
        FitSettings.Data data = withQueriesAsGroups(settings.data(), read, notes);
        Table given = data.group().map(read::withSpare).orElse(read);
        if (data.target().isEmpty() && !given.sparse()) {
            throw InputException.of(
                    "name the column to predict with %s; %s has %s",
                    Setting.TARGET, given.source(), Names.listed(given.names()));
        }
        String target = given.column(data.target().orElse(Column.Sparse.LABEL)).name();
        List<String> features = features(data, given, target);
        TextRoles.check(settings, given, features);
        Table table = Design.labelled(given, target, notes);
        double[] weights = weights(data, table);
        int[] counted = Indices.where(weights.length, row -> weights[row] > 0);
        if (counted.length < weights.length) {
            notes.add(Note.of("Left out " + Words.rows(weights.length - counted.length) + " of weight 0."));
            table = table.select(counted);
        }
        if (table.rows() < LEAST_TO_TRAIN) {
            throw new InputException(table.source() + " has " + Words.count(table.rows(), "usable row")
                    + ", but a fit needs at least " + LEAST_TO_TRAIN + " rows, and a guarantee about "
                    + Division.rowsToCertify(settings));
        }
        Optional<Field> group = data.group().map(name -> given.text(name).field());
        Optional<Field> time = data.time().map(name -> given.column(name).field());
        Design design = Design.declared(group, time, data.independent());
        Sampling sampling = Sampling.independent(table.rows());
        if (group.isPresent()) {
            sampling = sampling.withGroups(
                    RowHashes.groups(design.groups(table).orElseThrow()).codes());
        }
        if (time.isPresent()) {
            sampling = sampling.withTimes(
                    table.continuous(Design.filled(table, time.get().name())).values());
        }
        Response.Kind kind = data.task()
                .or(() -> settings.like().map(old -> old.pipeline().target().kind()))
                .orElse(Response.Kind.guess(table.column(target)));
        return new UsableRows(table, target, kind, features, Indices.select(weights, counted), design, sampling);
    }

    /** A LIBSVM file's {@code qid:} is its group, unless all the rows have the same. */
    private static FitSettings.Data withQueriesAsGroups(FitSettings.Data asked, Table given, List<Note> notes) {
        Optional<Column> queries = given.findOrSpare(Column.Sparse.QUERY).filter(unused -> given.sparse());
        if (queries.isEmpty()
                || asked.independent()
                || asked.group().isPresent()
                || RowHashes.groups(queries.get()).count() < 2) {
            return asked;
        }
        notes.add(Note.of(
                "Rows with the same qid are a group, so the figures are about new queries; %s overrules this.",
                Setting.INDEPENDENT));
        return asked.withGroup(Column.Sparse.QUERY);
    }

    public Observations observations() {
        return new Observations(table, features, target, kind == Response.Kind.CLASSES);
    }

    /** The same rows, found to be a series. Only if {@code splitByTime} do the splits follow it. */
    UsableRows asSeries(Series series, boolean splitByTime) {
        return with(design.asSeries(), splitByTime ? sampling.withTimes(series.times(table)) : sampling);
    }

    /** The same rows, with those of equal code kept together in every split. */
    UsableRows inGroups(int[] codes) {
        return with(design, sampling.withGroups(codes));
    }

    UsableRows with(Design found, Sampling drawn) {
        return new UsableRows(table, target, kind, features, weights, found, drawn);
    }

    UsableRows select(int[] rows) {
        return new UsableRows(
                table.select(rows),
                target,
                kind,
                features,
                Indices.select(weights, rows),
                design,
                sampling.select(rows));
    }

    UsableRows without(List<String> columns) {
        List<String> others = new ArrayList<>(features);
        others.removeAll(columns);
        return new UsableRows(table, target, kind, others, weights, design, sampling);
    }

    /** The same rows without any features that only count the {@code training} rows, unless those were asked for. */
    UsableRows withoutCounters(FitSettings settings, int[] training, List<Note> notes) {
        boolean asked =
                settings.data().features().isPresent() || settings.like().isPresent();
        List<String> counters = asked ? List.of() : Counters.among(observations(), training);
        if (!counters.isEmpty()) {
            notes.add(Note.of(
                    "Left out %s: numbers that count or name the rows. To learn from such a column, list it in %s.",
                    Names.listed(counters), Setting.FEATURES));
        }
        return without(counters);
    }

    /** The same rows, with the column noted that may name their units. */
    UsableRows withUnitColumn(Records records, Workers workers) {
        Optional<Column> unit = design.settled() || design.timed()
                ? Optional.empty()
                : UnitColumn.find(observations(), records, workers);
        return unit.map(column -> with(design.withUnit(column.name()), sampling))
                .orElse(this);
    }

    /** The column of declared groups, or else the one that may name units. */
    Optional<Column> units() {
        return design.groups(table).or(() -> design.unit().flatMap(table::findOrSpare));
    }

    private static List<String> features(FitSettings.Data data, Table table, String target) {
        List<String> roles = new ArrayList<>(List.of(target));
        for (Optional<String> role : List.of(data.group(), data.time(), data.weight())) {
            if (role.isPresent() && roles.contains(table.column(role.get()).name())) {
                throw new InputException("column " + Names.quoted(role.get())
                        + " has two of the roles of target, group, time and weight; give it one");
            }
            role.ifPresent(name -> roles.add(table.column(name).name()));
        }
        List<String> chosen = data.features().isPresent()
                ? table.only(data.features().get()).names()
                : table.without(roles).names();
        if (chosen.contains(target)) {
            throw InputException.of(
                    "the target %s cannot be a feature; take it off %s", Names.quoted(target), Setting.FEATURES);
        }
        List<String> features = new ArrayList<>(chosen);
        for (String name : data.dropped()) {
            // A reader may have left the column out already.
            if (table.find(name).isPresent() || new Names(table.header()).indexOf(name) == Names.ABSENT) {
                features.remove(table.column(name).name());
            }
        }
        // Where time is all there is, as in a plain series, it is what the model must learn from.
        return features.isEmpty() && data.time().isPresent() && data.features().isEmpty()
                ? List.of(table.column(data.time().get()).name())
                : features;
    }

    private static double[] weights(FitSettings.Data data, Table table) {
        if (data.weight().isEmpty()) {
            return Matrices.filled(table.rows(), 1);
        }
        Column column = table.column(data.weight().get());
        double[] weights = table.numbers(Design.filled(table, column.name())).values();
        for (int row = 0; row < weights.length; row++) {
            if (weights[row] < 0) {
                throw new InputException(table.where(row, column.name()) + ": a weight cannot be "
                        + NumberColumn.format(weights[row]) + "; give 0 or more");
            }
        }
        return weights;
    }

    /** The {@code chosen} rows as a learner takes them, given their encoded points and targets. */
    public TrainingSet trainingSet(int[] chosen, Points points, Matrix targets) {
        boolean classes = kind == Response.Kind.CLASSES;
        return new TrainingSet(points, targets, Indices.select(weights, chosen), sampling.select(chosen), classes);
    }
}

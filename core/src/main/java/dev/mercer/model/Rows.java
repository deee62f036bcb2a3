package dev.mercer.model;

import dev.mercer.numeric.Indices;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Column;
import dev.mercer.table.Field;
import dev.mercer.table.Names;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Sampling;
import dev.mercer.table.SparseColumn;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The usable rows of a table, with each column's role, before any split.
 *
 * @param table the rows that have a target and a weight above 0
 * @param groupHashes empty without a group column
 */
@SuppressWarnings("ArrayRecordComponent")
record Rows(
        Table table,
        String target,
        Task task,
        List<String> features,
        double[] weights,
        Design design,
        long[] groupHashes,
        Sampling sampling) {
    static final int LEAST_TO_TRAIN = 2;

    /** Sentences on what was left out are added to {@code notes}. */
    static Rows of(Settings settings, Table given, List<String> notes) {
        if (settings.target.isEmpty() && !given.sparse()) {
            throw new InputException("name the column to predict with --target; " + given.source() + " has "
                    + Names.listed(given.names()));
        }
        String target = given.column(settings.target.orElse(SparseColumn.LABEL)).name();
        List<String> features = features(settings, given, target);
        Table table = Design.labelled(given, target, notes);
        double[] weights = weights(settings, table);
        int[] counted = Scored.where(weights.length, row -> weights[row] > 0);
        if (counted.length < weights.length) {
            notes.add("Left out " + Words.rows(weights.length - counted.length) + " of weight 0.");
            table = table.select(counted);
        }
        if (table.rows() < LEAST_TO_TRAIN) {
            throw new InputException(table.source() + " has " + Words.count(table.rows(), "usable row")
                    + ", but a fit needs at least " + LEAST_TO_TRAIN + " rows, and a guarantee about "
                    + Division.rowsToCertify(settings));
        }
        Optional<Field> group = settings.group.map(name -> given.text(name).field());
        Optional<Field> time = settings.time.map(name -> given.column(name).field());
        Design design = new Design(group, time, false, false, settings.independent);
        long[] groupHashes = design.groupHashes(table);
        Sampling sampling = design.grouped(table, groupHashes);
        if (time.isPresent()) {
            sampling = sampling.withTimes(
                    table.continuous(Design.filled(table, time.get().name())).values());
        }
        Task task =
                settings.task.or(() -> settings.like.map(Model::task)).orElse(Target.guessTask(table.column(target)));
        return new Rows(table, target, task, features, Indices.select(weights, counted), design, groupHashes, sampling);
    }

    /** The same rows, found to be a series. Only if {@code splitByTime} do the splits follow it. */
    Rows asSeries(Series series, boolean splitByTime) {
        Design found = new Design(design.group(), design.time(), true, design.copies(), false);
        Sampling timed = splitByTime ? sampling.withTimes(series.times(table.rows())) : sampling;
        return new Rows(table, target, task, features, weights, found, groupHashes, timed);
    }

    /** The same rows, with those of equal hash grouped as copies. */
    Rows asCopies(long[] hashes) {
        Design found = new Design(design.group(), design.time(), design.series(), true, false);
        return new Rows(
                table, target, task, features, weights, found, groupHashes, sampling.withGroups(Twins.codes(hashes)));
    }

    private static List<String> features(Settings settings, Table table, String target) {
        List<String> roles = new ArrayList<>(List.of(target));
        for (Optional<String> role : List.of(settings.group, settings.time, settings.weight)) {
            if (role.isPresent() && roles.contains(table.column(role.get()).name())) {
                throw new InputException("column " + Names.quoted(role.get())
                        + " has two of the roles of target, group, time and weight; give it one");
            }
            role.ifPresent(name -> roles.add(table.column(name).name()));
        }
        List<String> chosen = settings.features.isPresent()
                ? table.only(settings.features.get()).names()
                : table.without(roles).names();
        if (chosen.contains(target)) {
            throw new InputException(
                    "the target " + Names.quoted(target) + " cannot be a feature; take it off --features");
        }
        List<String> features = new ArrayList<>(chosen);
        for (String name : settings.dropped) {
            // A reader may have left the column out already.
            if (table.find(name).isPresent() || new Names(table.header()).indexOf(name) == Names.ABSENT) {
                features.remove(table.column(name).name());
            }
        }
        // Where time is all there is, as in a plain series, it is what the model must learn from.
        return features.isEmpty() && settings.time.isPresent() && settings.features.isEmpty()
                ? List.of(table.column(settings.time.get()).name())
                : features;
    }

    private static double[] weights(Settings settings, Table table) {
        if (settings.weight.isEmpty()) {
            double[] ones = new double[table.rows()];
            Arrays.fill(ones, 1);
            return ones;
        }
        Column column = table.column(settings.weight.get());
        double[] weights = table.numbers(Design.filled(table, column.name())).values();
        for (int row = 0; row < weights.length; row++) {
            if (weights[row] < 0) {
                throw new InputException(table.where(row, column.name()) + ": a weight cannot be "
                        + NumberColumn.format(weights[row]) + "; give 0 or more");
            }
        }
        return weights;
    }
}

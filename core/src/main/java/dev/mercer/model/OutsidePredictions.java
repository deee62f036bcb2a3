package dev.mercer.model;

import dev.mercer.certificate.Coverage;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.dependence.Counters;
import dev.mercer.internal.dependence.Design;
import dev.mercer.internal.dependence.KnownRows;
import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.encoding.Reading;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.response.ClassResponse;
import dev.mercer.internal.response.NumericResponse;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.scoring.Answered;
import dev.mercer.internal.scoring.FreshRows;
import dev.mercer.internal.scoring.OutsideChances;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Words;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.internal.uncertainty.Yardstick;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.Predictor;
import dev.mercer.table.Column;
import dev.mercer.table.Field;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;

/**
 * What another tool predicted for a labelled table: one number or label for each of its rows, in the same order. Mercer
 * cannot tell which rows that tool was trained on, so the caller vouches that it saw none of these.
 *
 * <p>To be compared by {@link Measure.Brier} or {@link Measure.Auc}, the table holds probabilities: in a column {@code p_LABEL}
 * for each class or, for two classes, in {@code column}.
 *
 * @param positive the class of the probabilities in {@code column}; by default yes, or else the rarer
 */
public record OutsidePredictions(Table table, String column, Optional<String> positive) implements Contender {
    private static final List<String> USUAL_NAMES =
            List.of("prediction", "predictions", "predicted", "pred", "ypred", "yhat");
    private static final List<String> PROBABILITY_NAMES = List.of("probability", "proba", "prob", "p", "score");

    public OutsidePredictions {
        column = table.column(column).name();
    }

    public OutsidePredictions(Table table, String column) {
        this(table, column, Optional.empty());
    }

    /** The table's only column, or the one with a name such as {@code prediction}. */
    public static OutsidePredictions of(Table table) {
        List<String> names = table.names();
        List<String> likely = names.stream()
                .filter(name -> names.size() == 1 || USUAL_NAMES.contains(Names.key(name)))
                .toList();
        if (likely.isEmpty()) {
            likely = names.stream()
                    .filter(name ->
                            name.startsWith(OutsideChances.PREFIX) || PROBABILITY_NAMES.contains(Names.key(name)))
                    .limit(1)
                    .toList();
        }
        if (likely.size() != 1) {
            throw InputException.of(
                    "%s has the columns %s; name the one that holds the predictions with %s",
                    table.source(), Names.listed(names), Setting.COLUMN);
        }
        return new OutsidePredictions(table, likely.get(0));
    }

    /** The certificate of the predictor that made these. The terms name the target and, for regression, a cap or range. */
    public Assessment certify(Table rows, Terms terms) {
        return evaluate(rows, terms).assess();
    }

    /** These predictions beside the truth, on the terms of {@link #certify}. */
    public Evaluation evaluate(Table rows, Terms terms) {
        Answered answered = answer(rows, terms);
        if (terms.measure().isEmpty() && task(rows, terms) == Task.REGRESSION) {
            throw new InputException(Contest.NEEDS_CAP);
        }
        Response target = answered.target();
        boolean numbers = target.kind() == Response.Kind.NUMBERS;
        OptionalDouble cap = numbers && terms.measure().orElse(null) instanceof Measure.CappedRmse capped
                ? OptionalDouble.of(capped.cap())
                : OptionalDouble.empty();
        Yardstick yardstick = new Yardstick(
                terms.delta(),
                Coverage.DEFAULT,
                false,
                0,
                cap,
                plainGuess(target, answered.table()),
                OptionalInt.empty());
        FreshRows fresh = FreshRows.of(List.of(answered), features(answered), terms.independent(), terms.workers());
        return new Evaluation(rows, answered, fresh, yardstick, Optional.empty());
    }

    /** The columns that the other tool may have read: all but the target, any counter, and these predictions. */
    List<String> features(Answered rows) {
        List<String> columns = new ArrayList<>(rows.table().names());
        columns.remove(rows.table().column(rows.target().field().name()).name());
        columns.removeIf(name -> name.equals(column) || USUAL_NAMES.contains(Names.key(name)));
        columns.removeAll(Counters.among(
                rows.observations(columns), Indices.range(0, rows.table().rows())));
        return columns;
    }

    /** The task that the terms give or imply. */
    public Task task(Table rows, Terms terms) {
        return terms.task()
                .or(() -> terms.measure()
                        .map(measure -> Contest.isOfClasses(measure) ? Task.CLASSIFICATION : Task.REGRESSION))
                .orElseGet(() -> Task.of(Response.Kind.guess(truth(rows, terms))));
    }

    /** The predictions become one more column of the rows, and a model that repeats that column is evaluated. */
    Answered answer(Table rows, Terms terms) {
        Column truth = truth(rows, terms);
        requireOneForEachRow(rows, rows.column(truth.name()));
        if (terms.measure().filter(Contest::isOfProbabilities).isPresent()) {
            return ofProbabilities(rows, truth.name(), terms);
        }
        String name = column;
        while (rows.find(name).isPresent()) {
            name += " predicted";
        }
        boolean classes = task(rows, terms) == Task.CLASSIFICATION;
        Optional<Measure.RangedRmse> range =
                terms.measure().filter(Measure.RangedRmse.class::isInstance).map(Measure.RangedRmse.class::cast);
        Response target =
                classes ? new ClassResponse(truth.field(), labels(truth)) : new NumericResponse(truth.field(), range);
        if (classes && range.isPresent()) {
            throw InputException.of(
                    "%s is for regression, but the target holds classes; leave it out, or give %s",
                    Setting.RANGE, Setting.TASK.is("regression"));
        }
        Column echoed = classes
                ? renamed(table.text(column), name)
                : NumberColumn.of(name, table.numbers(column).values());
        double most = Double.MAX_VALUE;
        Encoding encoding = target.match(
                numbers -> new Encoding.Numeric(0, Reading.VALUE, 0, 0, 1, -most, most, Optional.empty()),
                labelled -> new Encoding.Categories(0, labelled.labels(), false));
        Optional<Field> group = terms.group().map(groups -> rows.text(groups).field());
        Optional<Field> time = terms.time().map(times -> rows.column(times).field());
        TableEncoder encoder = new TableEncoder(List.of(echoed.field()), List.of(encoding));
        Pipeline pipeline =
                new Pipeline(encoder, new Echo(target.outputs(), classes), target, new Uncertainty.Unknown());
        Design design = Design.declared(group, time, false);
        return Answered.of(rows.with(echoed), pipeline, design, KnownRows.NONE, terms.workers())
                .without(name);
    }

    /** The true labels stand in for predicted ones, until the probabilities replace them. */
    private Answered ofProbabilities(Table rows, String target, Terms terms) {
        Column truth = rows.column(target);
        Answered answered =
                new OutsidePredictions(rows, target).answer(rows, terms.withMeasure(new Measure.ErrorRate()));
        Labels labels = ((ClassResponse) answered.target()).labels();
        OptionalInt code = positive.stream()
                .mapToInt(label -> labels.require(label, target))
                .findAny();
        List<Note> notes = new ArrayList<>();
        int[] labelled = Indices.where(rows.rows(), row -> !truth.missing(row));
        return answered.withChances(
                new OutsideChances(table, labels, labelled, answered.scored().actual()).read(column, code, notes),
                notes);
    }

    /** The target's cells, in the rows that have one. */
    private static Column truth(Table rows, Terms terms) {
        String target = terms.target()
                .orElseThrow(() -> InputException.of(
                        "name the column that was predicted with %s; %s has %s",
                        Setting.TARGET, rows.source(), Names.listed(rows.names())));
        return Design.labelled(rows.only(List.of(target)), target, new ArrayList<>())
                .column(target);
    }

    private void requireOneForEachRow(Table rows, Column truth) {
        if (table.rows() != rows.rows()) {
            throw new InputException(table.source() + " has " + Words.count(table.rows(), "prediction") + ", but "
                    + rows.source() + " has " + Words.rows(rows.rows())
                    + "; give one for each row, in the same order, under a header such as 'prediction'");
        }
        Column predictions = table.column(column);
        for (int row = 0; row < rows.rows(); row++) {
            if (predictions.missing(row) && !truth.missing(row)) {
                throw new InputException(table.where(row, column)
                        + ": the prediction is missing, and leaving the row out would flatter the model; fill it in");
            }
        }
    }

    /** The true labels, and after them any that are only predicted. */
    private Labels labels(Column truth) {
        Labels known = Labels.classes(truth);
        Column predictions = table.column(column);
        int[] codes = known.codes(predictions);
        int[] strange = Indices.where(codes.length, row -> codes[row] == Labels.UNSEEN);
        Set<String> labels = new LinkedHashSet<>(known.list());
        Arrays.stream(strange).mapToObj(predictions::text).forEach(labels::add);
        if (2L * strange.length > codes.length || labels.size() > Labels.MOST_CLASSES) {
            throw InputException.of(
                    "%s: %s is not one of the target's labels, %s; give predicted labels, compare probabilities with %s, or give %s",
                    table.where(strange[0], column),
                    Names.quoted(predictions.text(strange[0])),
                    Names.listed(known.list()),
                    Setting.METRIC,
                    Setting.TASK.is("regression"));
        }
        return new Labels(List.copyOf(labels));
    }

    private static TextColumn renamed(TextColumn text, String name) {
        int[] codes = new int[text.rows()];
        Arrays.setAll(codes, text::code);
        return new TextColumn(name, text.labels(), codes);
    }

    /** The rows' own mean or commonest class, for want of training rows. It sets the baseline, and no guarantee. */
    private static double plainGuess(Response target, Table labelled) {
        double[] means = target.matrix(target.values(labelled)).columnMeans(Matrices.filled(labelled.rows(), 1));
        return target.answers(Matrix.ofRows(means))[0];
    }

    /** Repeats the only encoded column: a number as it is, a class's code as that class's score. */
    private record Echo(int outputs, boolean classes) implements Predictor {
        @Override
        public Matrix predict(Points points, Workers workers) {
            Matrix echoed = new Matrix(points.rows(), outputs);
            for (int row = 0; row < points.rows(); row++) {
                double value = points.get(row, 0);
                echoed.set(row, classes ? (int) value : 0, classes ? 1 : value);
            }
            return echoed;
        }
    }
}

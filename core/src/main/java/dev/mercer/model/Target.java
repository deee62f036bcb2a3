package dev.mercer.model;

import dev.mercer.certificate.Measure.RangedRmse;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.encoding.WildCells;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.table.Column;
import dev.mercer.table.Field;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.List;
import java.util.Optional;

/**
 * The column that a model predicts.
 *
 * @param classes the labels of the training rows, for classification
 * @param range the declared range of a number, to which predictions are clipped
 * @param wild a row whose number is one of these is not learned from, though it counts wherever a model is judged
 */
public record Target(Field field, Optional<Labels> classes, Optional<RangedRmse> range, Optional<WildTargets> wild) {
    /** Past this, squares and their sums overflow. */
    private static final double LARGEST = 1e140;

    public Target {
        if (classes.isPresent() && range.isPresent()) {
            throw new InputException("--range is for regression, but the target holds classes; leave it out, or give"
                    + " --task regression");
        }
    }

    /** One that believes every number. */
    public Target(Field field, Optional<Labels> classes, Optional<RangedRmse> range) {
        this(field, classes, range, Optional.empty());
    }

    /** Text, and numbers of exactly two values, are classes. */
    static Task guessTask(Column column) {
        if (!(column instanceof NumberColumn numbers)) {
            return column instanceof TextColumn ? Task.CLASSIFICATION : Task.REGRESSION;
        }
        double second = Double.NaN;
        for (int row = 1; row < numbers.rows(); row++) {
            double value = numbers.get(row);
            if (value != numbers.get(0) && value != second) {
                if (!Double.isNaN(second)) {
                    return Task.REGRESSION;
                }
                second = value;
            }
        }
        return Double.isNaN(second) ? Task.REGRESSION : Task.CLASSIFICATION;
    }

    public Task task() {
        return classes.isPresent() ? Task.CLASSIFICATION : Task.REGRESSION;
    }

    /** How many outputs a predictor of this target has. */
    public int outputs() {
        return classes.isPresent() ? classes.get().size() : 1;
    }

    /** Each row's number, or its class's code, or {@link Labels#UNSEEN}. No row may lack its target. */
    public double[] values(Table rows) {
        if (classes.isPresent()) {
            int[] codes = classes.get().codes(rows.column(field.name()));
            double[] values = new double[codes.length];
            for (int row = 0; row < codes.length; row++) {
                values[row] = codes[row];
            }
            return values;
        }
        double[] values = field.alike(rows, rows.numbers(field.name())).values();
        for (int row = 0; row < values.length; row++) {
            if (range.isPresent() && !range.get().contains(values[row])) {
                throw new InputException(rows.where(row, field.name()) + ": " + NumberColumn.format(values[row])
                        + " lies outside the declared range; give a --range that holds every possible target, or none");
            } else if (Math.abs(values[row]) > LARGEST) {
                throw new InputException(rows.where(row, field.name()) + ": " + values[row]
                        + " is too large to square; name it with --missing, or use a larger unit");
            }
        }
        return values;
    }

    /** The places of the {@link #values} that may be learned from. */
    public int[] believed(double[] values) {
        return Indices.where(values.length, row -> wild.isEmpty() || !wild.get().include(values[row]));
    }

    /** A sentence on the rows whose number is wild, if there are any. */
    List<String> wildNotes(Table rows) {
        return wildCells(rows).stream()
                .map(cells ->
                        "The target " + Names.quoted(field.name()) + " is too far from the rest to be believed in "
                                + Words.rows(cells.rows()) + ": " + cells.listed()
                                + ". The model learns from no such row, but one"
                                + " that judges it counts as it stands, and inflates the plain RMSE; correct the cells, or name"
                                + " them with --missing.")
                .toList();
    }

    /** Refuses a target that was taken for a quantity only because a wild value joined its two classes. */
    void refuseHiddenClasses(Table rows, double[] believed) {
        Optional<WildCells> cells = wildCells(rows);
        if (cells.isPresent() && guessTask(NumberColumn.of(field.name(), believed)) == Task.CLASSIFICATION) {
            throw new InputException("the target " + Names.quoted(field.name()) + " has two values, but for "
                    + cells.get().listed()
                    + "; if that stands for no data, name it with --missing, and otherwise give --task");
        }
    }

    private Optional<WildCells> wildCells(Table rows) {
        return wild.map(found -> WildCells.of(rows, rows.numbers(field.name()), found::include))
                .filter(cells -> cells.rows() > 0);
    }

    /** What a learner fits for these {@link #values}: the numbers themselves, or a one-hot row for each class. */
    public Matrix matrix(double[] values) {
        if (classes.isEmpty()) {
            return new Matrix(values.length, 1, values);
        }
        Matrix oneHot = new Matrix(values.length, outputs());
        for (int row = 0; row < values.length; row++) {
            if (values[row] >= 0) {
                oneHot.set(row, (int) values[row], 1);
            }
        }
        return oneHot;
    }

    /** The answer that each row of a predictor's outputs stands for, in the terms of {@link #values}. */
    double[] answers(Matrix outputs) {
        double[] answers = new double[outputs.rows()];
        for (int row = 0; row < answers.length; row++) {
            int best = 0;
            for (int label = 1; label < outputs.columns(); label++) {
                best = outputs.get(row, label) > outputs.get(row, best) ? label : best;
            }
            answers[row] = classes.isPresent() ? best : clip(outputs.get(row, 0));
        }
        return answers;
    }

    double clip(double value) {
        return range.isPresent() ? range.get().clip(value) : value;
    }
}

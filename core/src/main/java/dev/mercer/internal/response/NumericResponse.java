package dev.mercer.internal.response;

import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Measure.RangedRmse;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.encoding.WildCells;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.table.Field;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/**
 * A number to predict.
 *
 * @param range as the user declared it; predictions are clipped to it
 * @param wild a row whose number is one of these is not learned from, though it counts wherever a model is judged
 */
public record NumericResponse(Field field, Optional<RangedRmse> range, Optional<WildTargets> wild) implements Response {
    /** Past this, squares and their sums overflow. */
    private static final double LARGEST = 1e140;

    /** One that believes every number. */
    public NumericResponse(Field field, Optional<RangedRmse> range) {
        this(field, range, Optional.empty());
    }

    @Override
    public <R> R match(Function<NumericResponse, R> ifNumbers, Function<ClassResponse, R> ifClasses) {
        return ifNumbers.apply(this);
    }

    @Override
    public Kind kind() {
        return Kind.NUMBERS;
    }

    @Override
    public int outputs() {
        return 1;
    }

    @Override
    public double[] values(Table rows) {
        double[] values = field.alike(rows, rows.numbers(field.name())).values();
        for (int row = 0; row < values.length; row++) {
            if (range.isPresent() && !range.get().contains(values[row])) {
                throw InputException.of(
                        "%s: %s lies outside the declared range; give a %s that holds every possible target, or none",
                        rows.where(row, field.name()), NumberColumn.format(values[row]), Setting.RANGE);
            } else if (Math.abs(values[row]) > LARGEST) {
                throw InputException.of(
                        "%s: %s is too large to square; name it with %s, or use a larger unit",
                        rows.where(row, field.name()), values[row], Setting.MISSING);
            }
        }
        return values;
    }

    @Override
    public int[] believed(double[] values) {
        return Indices.where(values.length, row -> wild.isEmpty() || !wild.get().include(values[row]));
    }

    @Override
    public List<Note> wildNotes(Table rows) {
        return wildCells(rows).stream()
                .map(cells -> Note.of(
                        "The target %s is too far from the rest to be believed in %s: %s. The model learns from no such row, but one"
                                + " that judges it counts as it stands, and inflates the plain RMSE; correct the cells, or name them with %s.",
                        Names.quoted(field.name()), Words.rows(cells.rows()), cells.listed(), Setting.MISSING))
                .toList();
    }

    /** Refuses a target that was taken for a quantity only because a wild value joined its two classes. */
    public void refuseHiddenClasses(Table rows, double[] believed) {
        Optional<WildCells> cells = wildCells(rows);
        if (cells.isPresent() && Kind.guess(NumberColumn.of(field.name(), believed)) == Response.Kind.CLASSES) {
            throw InputException.of(
                    "the target %s has two values, but for %s; if that stands for no data, name it with %s, and"
                            + " otherwise give %s",
                    Names.quoted(field.name()), cells.get().listed(), Setting.MISSING, Setting.TASK);
        }
    }

    private Optional<WildCells> wildCells(Table rows) {
        return wild.map(found -> WildCells.of(rows, rows.numbers(field.name()), found::include))
                .filter(cells -> cells.rows() > 0);
    }

    @Override
    public Matrix matrix(double[] values) {
        return new Matrix(values.length, 1, values);
    }

    @Override
    public double[] answers(Matrix outputs) {
        return Matrices.map(outputs.column(0), this::clip);
    }

    public double clip(double value) {
        return range.isPresent() ? range.get().clip(value) : value;
    }

    @Override
    public Measure plainError() {
        return new Measure.PlainRmse();
    }

    @Override
    public Optional<Measure.Bounded> boundedError(OptionalDouble cap) {
        return cap.isPresent()
                ? Optional.of(new Measure.CappedRmse(cap.getAsDouble()))
                : range.map(declared -> declared);
    }
}

package dev.mercer.internal.response;

import dev.mercer.certificate.Measure;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Note;
import dev.mercer.numeric.Matrix;
import dev.mercer.table.Column;
import dev.mercer.table.Field;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/** The column that a model predicts, and all that follows from whether it holds a quantity or classes. */
public sealed interface Response permits NumericResponse, ClassResponse {
    /** Which of the two a column is taken for, before its labels are known. */
    enum Kind {
        NUMBERS,
        CLASSES;

        /** Text, and numbers of exactly two values, are classes. No cell may be missing. */
        public static Kind guess(Column column) {
            if (!(column instanceof NumberColumn numbers)) {
                return column instanceof TextColumn ? CLASSES : NUMBERS;
            }
            // Adding 0 makes −0 and 0 one value.
            DoubleStream values = Arrays.stream(numbers.values()).map(value -> value + 0.0);
            return values.distinct().limit(3).count() == 2 ? CLASSES : NUMBERS;
        }

        /** The task, as a user names it. */
        public String task() {
            return this == CLASSES ? "classification" : "regression";
        }
    }

    /** For what differs between the two and belongs to a later step. A new kind then has to be handled there. */
    <R> R match(Function<NumericResponse, R> ifNumbers, Function<ClassResponse, R> ifClasses);

    Kind kind();

    Field field();

    /** How many outputs a predictor of it has. */
    int outputs();

    /** Each row's number, or its class's code, or {@link Labels#UNSEEN}. No row may lack its target. */
    double[] values(Table rows);

    /** The places of the {@link #values} that may be learned from. */
    default int[] believed(double[] values) {
        return Indices.range(0, values.length);
    }

    /** A sentence on the rows that are not {@link #believed}, if there are any. */
    default List<Note> wildNotes(Table rows) {
        return List.of();
    }

    /** What a learner fits for these {@link #values}: the numbers themselves, or a one-hot row for each class. */
    Matrix matrix(double[] values);

    /** The answer that each row of a predictor's outputs stands for, in the terms of {@link #values}. */
    double[] answers(Matrix outputs);

    /** The error rate, or the RMSE with no cap. */
    Measure plainError();

    /** The bounded measure that the response itself decides, or that {@code cap} does; empty if there is none yet. */
    Optional<Measure.Bounded> boundedError(OptionalDouble cap);
}

package dev.mercer.internal.response;

import dev.mercer.certificate.Measure;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.predictor.Committee;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** A label to predict, among those of the training rows. */
public record ClassResponse(Field field, Labels labels) implements Response {
    @Override
    public <R> R match(Function<NumericResponse, R> ifNumbers, Function<ClassResponse, R> ifClasses) {
        return ifClasses.apply(this);
    }

    @Override
    public Kind kind() {
        return Kind.CLASSES;
    }

    @Override
    public int outputs() {
        return labels.size();
    }

    @Override
    public double[] values(Table rows) {
        return Arrays.stream(labels.codes(rows.column(field.name())))
                .asDoubleStream()
                .toArray();
    }

    @Override
    public Matrix matrix(double[] values) {
        Matrix oneHot = new Matrix(values.length, outputs());
        for (int row = 0; row < values.length; row++) {
            if (values[row] >= 0) {
                oneHot.set(row, (int) values[row], 1);
            }
        }
        return oneHot;
    }

    @Override
    public double[] answers(Matrix outputs) {
        double[] answers = new double[outputs.rows()];
        Arrays.setAll(answers, row -> Committee.leader(outputs, row));
        return answers;
    }

    @Override
    public Measure plainError() {
        return new Measure.ErrorRate();
    }

    @Override
    public Optional<Measure.Bounded> boundedError(OptionalDouble cap) {
        if (cap.isPresent()) {
            throw InputException.of("%s is for regression, but the target holds classes; leave it out", Setting.CAP);
        }
        return Optional.of(new Measure.ErrorRate());
    }
}

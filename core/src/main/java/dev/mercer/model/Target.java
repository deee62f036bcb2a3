package dev.mercer.model;

import dev.mercer.internal.response.Response;
import dev.mercer.numeric.Matrix;
import dev.mercer.table.Field;
import dev.mercer.table.Table;

/** Turns the column that a model predicts into what a learner fits. */
public final class Target {
    private final Response response;

    Target(Response response) {
        this.response = response;
    }

    public Field field() {
        return response.field();
    }

    public Task task() {
        return Task.of(response.kind());
    }

    /** How many outputs a predictor of this target has. */
    public int outputs() {
        return response.outputs();
    }

    /** Each row's number, or its class's code, which is negative for a class that no training row has. */
    public double[] values(Table rows) {
        return response.values(rows);
    }

    /** What a learner fits for these {@link #values}: the numbers themselves, or a one-hot row for each class. */
    public Matrix matrix(double[] values) {
        return response.matrix(values);
    }

    /** The same as plain data, to send to another process. */
    public Response response() {
        return response;
    }
}

package dev.mercer.spark;

import dev.mercer.model.Task;
import dev.mercer.model.Trainer;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.util.DefaultParamsReadable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;

/** Learns to predict a number, with an interval for each row and a certificate of its error. */
public final class MercerRegressor extends MercerEstimator<MercerRegressor> {
    private static final long serialVersionUID = 1L;

    public MercerRegressor() {
        this(Identifiable.randomUID("mercerRegressor"));
    }

    public MercerRegressor(String uid) {
        super(uid, Task.REGRESSION);
    }

    public static MLReader<MercerRegressor> read() {
        return new DefaultParamsReadable<MercerRegressor>() {}.read();
    }

    public static MercerRegressor load(String path) {
        return read().load(path);
    }

    public DoubleParam cap() {
        return new DoubleParam(this, "cap", "the size at which the certificate caps an error");
    }

    public MercerRegressor setCap(double value) {
        return with(cap(), value);
    }

    @Override
    Trainer trainer() {
        return pass(super.trainer(), cap(), (next, value) -> next.cap((Double) value));
    }
}

package dev.mercer.spark;

import dev.mercer.model.Task;
import dev.mercer.model.Trainer;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.util.DefaultParamsReadable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;

/** Learns to predict a label, with probabilities, a set of plausible labels and a certificate of its error rate. */
public final class MercerClassifier extends MercerEstimator<MercerClassifier> {
    private static final long serialVersionUID = 1L;

    public MercerClassifier() {
        this(Identifiable.randomUID("mercerClassifier"));
    }

    public MercerClassifier(String uid) {
        super(uid, Task.CLASSIFICATION);
    }

    public static MLReader<MercerClassifier> read() {
        return new DefaultParamsReadable<MercerClassifier>() {}.read();
    }

    public static MercerClassifier load(String path) {
        return read().load(path);
    }

    public BooleanParam coveragePerClass() {
        return new BooleanParam(this, "coveragePerClass", "makes label sets reach the coverage in every class");
    }

    public MercerClassifier setCoveragePerClass(boolean value) {
        return with(coveragePerClass(), value);
    }

    @Override
    Trainer trainer() {
        return pass(super.trainer(), coveragePerClass(), (next, value) -> next.coveragePerClass((Boolean) value));
    }
}

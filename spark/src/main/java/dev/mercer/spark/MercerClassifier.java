package dev.mercer.spark;

import dev.mercer.model.Task;
import dev.mercer.model.Trainer;
import dev.mercer.numeric.InputException;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleArrayParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.Param;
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

    public Param<String> positive() {
        return new Param<>(this, "positive", "the class of interest; of two, by default the rarer");
    }

    public MercerClassifier setPositive(String value) {
        return with(positive(), value);
    }

    public DoubleParam recall() {
        return new DoubleParam(this, "recall", "flags enough rows to catch this share of the class of interest");
    }

    public MercerClassifier setRecall(double value) {
        return with(recall(), value);
    }

    public DoubleParam precision() {
        return new DoubleParam(this, "precision", "flags as many rows as leaves this share in the class of interest");
    }

    public MercerClassifier setPrecision(double value) {
        return with(precision(), value);
    }

    public DoubleArrayParam costs() {
        return new DoubleArrayParam(
                this, "costs", "flags a row where that is cheaper: the costs of a false alarm and of a miss");
    }

    public MercerClassifier setCosts(double falsePositive, double falseNegative) {
        return with(costs(), new double[] {falsePositive, falseNegative});
    }

    @Override
    boolean decides() {
        return isSet(recall()) || isSet(precision()) || isSet(costs());
    }

    @Override
    Trainer trainer() {
        Trainer trainer =
                pass(super.trainer(), coveragePerClass(), (next, value) -> next.coveragePerClass((Boolean) value));
        trainer = pass(trainer, positive(), Trainer::positive);
        trainer = pass(trainer, recall(), (next, value) -> next.recall((Double) value));
        trainer = pass(trainer, precision(), (next, value) -> next.precision((Double) value));
        return pass(trainer, costs(), (next, value) -> {
            if (value.length != 2) {
                throw new InputException("costs must be two numbers, for a false alarm and for a miss");
            }
            return next.costs(value[0], value[1]);
        });
    }
}

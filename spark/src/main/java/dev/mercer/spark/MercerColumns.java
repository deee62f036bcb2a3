package dev.mercer.spark;

import java.util.List;
import org.apache.spark.ml.param.DoubleArrayParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.param.StringArrayParam;

/**
 * The columns that an estimator and its model share. An output column whose name is empty is left out.
 * {@link #explainParams} says what each holds.
 *
 * @param <S> the class itself, which the setters return
 */
public interface MercerColumns<S extends MercerColumns<S>> extends Params {
    /** Sets any parameter, and returns this. */
    @SuppressWarnings("unchecked")
    default <T> S with(Param<T> param, T value) {
        set(param, value);
        return (S) this;
    }

    default Param<String> featuresCol() {
        return new Param<>(this, "featuresCol", "the column of feature vectors, unless inputCols is set");
    }

    /** The column of feature vectors, in place of any {@link #inputCols}. */
    default S setFeaturesCol(String value) {
        clear(inputCols());
        return with(featuresCol(), value);
    }

    default StringArrayParam inputCols() {
        return new StringArrayParam(this, "inputCols", "plain columns of numbers, text, booleans or dates");
    }

    /** Plain columns of numbers, text, booleans or dates, in place of {@link #featuresCol}. They may hold nulls. */
    default S setInputCols(String[] value) {
        return with(inputCols(), value.clone());
    }

    /** As {@link #setInputCols(String[])}. */
    default S setInputCols(List<String> value) {
        return setInputCols(value.toArray(new String[0]));
    }

    /** Only a fit reads this column. A model keeps its name. */
    default Param<String> groupCol() {
        return new Param<>(this, "groupCol", "rows that share a value stay together, and claims are about new groups");
    }

    /** Only a fit reads this column. A model keeps its name. */
    default Param<String> timeCol() {
        return new Param<>(
                this, "timeCol", "the rows' times: the latest are held out, and every figure is an estimate");
    }

    default Param<String> predictionCol() {
        return new Param<>(this, "predictionCol", "the column for the predicted number or label");
    }

    default S setPredictionCol(String value) {
        return with(predictionCol(), value);
    }

    default Param<String> lowerCol() {
        return new Param<>(this, "lowerCol", "the column for the lower end of a regression's interval");
    }

    default S setLowerCol(String value) {
        return with(lowerCol(), value);
    }

    default Param<String> upperCol() {
        return new Param<>(this, "upperCol", "the column for the upper end of a regression's interval");
    }

    default S setUpperCol(String value) {
        return with(upperCol(), value);
    }

    default DoubleArrayParam quantileProbabilities() {
        return new DoubleArrayParam(this, "quantileProbabilities", "the shares at which a regression gives quantiles");
    }

    /** Asks a regression for these quantiles, in {@link #quantilesCol}. A fitted model may be asked for others. */
    default S setQuantileProbabilities(double[] value) {
        return with(quantileProbabilities(), value.clone());
    }

    default Param<String> quantilesCol() {
        return new Param<>(this, "quantilesCol", "the column for the vector of a regression's quantiles");
    }

    default S setQuantilesCol(String value) {
        return with(quantilesCol(), value);
    }

    default DoubleParam intervalCoverage() {
        return new DoubleParam(
                this, "intervalCoverage", "the coverage of a regression's intervals, in place of the fit's");
    }

    default S setIntervalCoverage(double value) {
        return with(intervalCoverage(), value);
    }

    default Param<String> probabilityCol() {
        return new Param<>(this, "probabilityCol", "the column for the vector of the classes' probabilities");
    }

    default S setProbabilityCol(String value) {
        return with(probabilityCol(), value);
    }

    default Param<String> rawPredictionCol() {
        return new Param<>(
                this, "rawPredictionCol", "the column for the classes' scores, which are their probabilities");
    }

    default S setRawPredictionCol(String value) {
        return with(rawPredictionCol(), value);
    }

    default Param<String> setCol() {
        return new Param<>(this, "setCol", "the column for the array of plausible labels");
    }

    default S setSetCol(String value) {
        return with(setCol(), value);
    }

    default Param<String> flagCol() {
        return new Param<>(
                this, "flagCol", "the column that is 1 where the model's decision flags the row, and else 0");
    }

    default S setFlagCol(String value) {
        return with(flagCol(), value);
    }
}

package dev.mercer.certificate;

import dev.mercer.numeric.InputException;
import java.math.BigDecimal;

/** The chance, over the draw of the rows, that a guarantee is wrong. */
public record Delta(double value) {
    /** 95% confidence. */
    public static final Delta DEFAULT = new Delta(0.05);

    public Delta {
        if (!(value > 0 && value < 1)) {
            throw new InputException("delta must lie strictly between 0 and 1, got " + value);
        }
    }

    /** δ = 1 − confidence, in decimal arithmetic, so that 0.95 gives exactly the double 0.05. */
    public static Delta ofConfidence(double confidence) {
        if (!(confidence > 0 && confidence < 1)) {
            throw new InputException(
                    "the confidence must lie strictly between 0 and 1, such as 0.95, got " + confidence);
        }
        return new Delta(complement(confidence));
    }

    /** 1 − δ. */
    public double confidence() {
        return complement(value);
    }

    /** The share of each of {@code statements} statements that must hold together. */
    public Delta dividedBy(int statements) {
        return new Delta(value / statements);
    }

    /** ln(1/δ). */
    public double logInverse() {
        return -Math.log(value);
    }

    static double complement(double probability) {
        return BigDecimal.ONE.subtract(BigDecimal.valueOf(probability)).doubleValue();
    }
}

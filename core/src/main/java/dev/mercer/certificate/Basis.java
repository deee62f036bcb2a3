package dev.mercer.certificate;

import dev.mercer.numeric.InputException;
import java.util.StringJoiner;

/** The argument that a guarantee rests on. It must be named before any rows are scored. */
public enum Basis {
    /** Rows that played no part in the model. */
    HOLDOUT("holdout"),
    /** Every row scores the fold model that was built without it. */
    CROSS_VALIDATION("cross-validation"),
    /** The divergence of a Gaussian process posterior from its prior. */
    PAC_BAYES("pac-bayes"),
    /** The function's norm and the trace of the Gram matrix. */
    RADEMACHER("rademacher"),
    /** The number of rows from which the model can be rebuilt. */
    COMPRESSION("compression");

    private final String key;

    Basis(String key) {
        this.key = key;
    }

    /** The stable name, as in model files and on the command line. */
    public String key() {
        return key;
    }

    /** The basis with the given {@link #key}. */
    public static Basis named(String key) {
        StringJoiner known = new StringJoiner(", ");
        for (Basis basis : values()) {
            if (basis.key.equals(key)) {
                return basis;
            }
            known.add(basis.key);
        }
        throw new InputException("there is no certificate named '" + key + "'; choose one of " + known);
    }
}

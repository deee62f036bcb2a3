package dev.mercer.model;

import java.util.Locale;

/** What kind of answer a model gives. */
public enum Task {
    /** A number, with an interval. */
    REGRESSION,
    /** A label, with probabilities and a set of plausible labels. */
    CLASSIFICATION;

    /** The name in lower case, as on the command line. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}

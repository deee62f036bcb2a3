package dev.mercer.model;

import dev.mercer.internal.response.Response;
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

    static Task of(Response.Kind kind) {
        return kind == Response.Kind.CLASSES ? CLASSIFICATION : REGRESSION;
    }

    Response.Kind kind() {
        return this == CLASSIFICATION ? Response.Kind.CLASSES : Response.Kind.NUMBERS;
    }
}

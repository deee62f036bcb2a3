package dev.mercer.theory;

import dev.mercer.internal.text.Note;
import dev.mercer.numeric.InputException;

/** Input that lies outside a theorem's assumptions, so that the theorem says nothing about it. */
public final class AssumptionException extends InputException {
    private static final long serialVersionUID = 1L;

    private final String assumption;

    public AssumptionException(String assumption, String finding) {
        this(assumption, Note.of(finding));
    }

    public AssumptionException(String assumption, Note finding) {
        super(Note.of("the assumption \"%s\" does not hold: %s", assumption, finding));
        this.assumption = assumption;
    }

    /** The assumption that failed, as the theorem states it. */
    public String assumption() {
        return assumption;
    }
}

package dev.mercer.numeric;

/** A fault that the caller can mend: in a file, an option or the size of a job. The message names the remedy. */
public class InputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }
}

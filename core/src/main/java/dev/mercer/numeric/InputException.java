package dev.mercer.numeric;

import dev.mercer.internal.text.Note;
import org.jspecify.annotations.Nullable;

/** A fault that the caller can mend: in a file, an option or the size of a job. The message names the remedy. */
public class InputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final Note note;

    public InputException(String message) {
        this(Note.of(message), null);
    }

    public InputException(String message, Throwable cause) {
        this(Note.of(message), cause);
    }

    public InputException(Note note) {
        this(note, null);
    }

    public InputException(Note note, @Nullable Throwable cause) {
        super(note.toString(), cause);
        this.note = note;
    }

    /** With a message that names settings: see {@link Note#of(String, Object...)}. */
    public static InputException of(String template, Object... values) {
        return new InputException(Note.of(template, values));
    }

    /** The message, for a front end that names settings in its own way. */
    public Note note() {
        return note;
    }
}

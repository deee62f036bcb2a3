package dev.mercer.theory.fitted;

import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Wording;
import dev.mercer.theory.Statement;
import java.util.List;

/**
 * What one theorem says about a model.
 *
 * @param key a short name that does not change
 * @param subject what the deviation is between, in words
 * @param statement on the rows that the model had
 * @param rowsNeeded the rows on which the deviation would fall to the error of guessing; infinite if none are known to
 * @param reasons why the statement is only illustrative; empty if its assumptions hold for this model
 */
public record Finding(
        String key, String name, String subject, Statement statement, double rowsNeeded, List<Note> reasons) {
    public Finding {
        reasons = List.copyOf(reasons);
    }

    /** The {@link #reasons} in Java's terms. */
    public List<String> caveats() {
        return Wording.JAVA.of(reasons);
    }

    public boolean illustrative() {
        return !reasons.isEmpty();
    }

    /** Whether the deviation is already smaller than the error of guessing. */
    public boolean informative() {
        return !statement.vacuous() && statement.rows() >= rowsNeeded;
    }
}

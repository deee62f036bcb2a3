package dev.mercer.theory.fitted;

import dev.mercer.theory.Statement;
import java.util.Comparator;
import java.util.List;

/**
 * What one theorem says about a model.
 *
 * @param key a short name that does not change
 * @param subject what the deviation is between, in words
 * @param statement on the rows that the model had
 * @param rowsNeeded the rows on which the deviation would fall to the error of guessing; infinite if none are known to
 * @param unmet why the statement is only illustrative; empty if its assumptions hold for this model
 */
public record Finding(
        String key, String name, String subject, Statement statement, double rowsNeeded, List<Caveat> unmet) {
    /** An assumption that a model's history does not meet. */
    public enum Caveat {
        DEPENDENT_ROWS("the rows are not independent"),
        OBSERVED_RANGE("the target's range was observed, not declared"),
        SEEN_ROWS("the held-out rows are not all fresh"),
        CHOSEN_KERNEL("the kernel was chosen from the data"),
        UNBOUNDED_KERNEL("the kernel's largest value was taken from the data"),
        SCALED_COLUMNS("the columns were scaled or encoded from the data"),
        UNBOUNDED_INTERCEPT("the intercept has no bound fixed in advance"),
        MANY_CLASSES("the bound is for one class's score at a time"),
        WEIGHTED_ROWS("the rows have weights"),
        OBSERVED_BOX("the box was taken from the data"),
        NO_FIXED_BALL("the model is not exactly least squares in a ball fixed in advance");

        private final String reason;

        Caveat(String reason) {
            this.reason = reason;
        }
    }

    /** Those whose assumptions hold come first, and then the smaller deviations. */
    public static final Comparator<Finding> SHARPEST_FIRST =
            Comparator.comparing(Finding::illustrative).thenComparingDouble(finding -> finding.statement.epsilon());

    public Finding {
        unmet = List.copyOf(unmet);
    }

    /** The {@link #unmet} assumptions in words. */
    public List<String> caveats() {
        return unmet.stream().map(caveat -> caveat.reason).toList();
    }

    public boolean illustrative() {
        return !unmet.isEmpty();
    }

    /** Whether the deviation is already smaller than the error of guessing. */
    public boolean informative() {
        return !statement.vacuous() && statement.rows() >= rowsNeeded;
    }
}

package dev.mercer.model;

import dev.mercer.certificate.Certificate;
import dev.mercer.internal.columns.Names;
import java.util.Optional;

/**
 * A model's error under one reading of a table that has several.
 *
 * @param unit the column that may name units, such as patients
 * @param error the plain RMSE, or the error rate
 * @param certificate holds if this reading is the true one
 */
public record Alternative(Population about, Optional<String> unit, double error, Certificate certificate) {
    /** What new rows are taken to be. */
    public enum Population {
        /** Independent rows, which repeat records and units as the table's do. */
        SAME_ROWS,
        /** Records unlike any in training: the table's repeats are copies. */
        NEW_RECORDS,
        /** Rows with a value of the unit column that no training row has. */
        NEW_UNITS
    }

    /** The population in words. */
    public String population() {
        String column = unit.map(Names::printable).orElse("");
        return switch (about) {
            case SAME_ROWS -> unit.isPresent() ? "more rows of the same " + column : "rows that repeat as these do";
            case NEW_RECORDS -> "rows unlike any in training";
            case NEW_UNITS -> "rows with a new " + column;
        };
    }

    /** The bound, or else the observed figure. */
    static double figure(Certificate certificate) {
        return certificate instanceof Certificate.Guarantee guarantee ? guarantee.bound() : certificate.observed();
    }
}

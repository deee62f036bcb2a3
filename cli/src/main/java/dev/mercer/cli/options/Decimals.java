package dev.mercer.cli.options;

import dev.mercer.internal.columns.Names;
import dev.mercer.numeric.InputException;
import java.math.BigDecimal;

/** Reads the numbers in options that picocli cannot convert, such as the ends of a range. */
public final class Decimals {
    private Decimals() {}

    public static double parse(String option, String text) {
        try {
            return new BigDecimal(text.strip()).doubleValue();
        } catch (NumberFormatException e) {
            throw new InputException(
                    option + " takes a finite number, such as 0.05 or 1e6, got " + Names.quoted(text), e);
        }
    }
}

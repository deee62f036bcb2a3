package dev.mercer.certificate;

import dev.mercer.numeric.InputException;

/** The share of new rows, 1 − α, that an interval or label set should cover. */
public record Coverage(double value) {
    /** Nine rows in ten. */
    public static final Coverage DEFAULT = new Coverage(0.9);

    public Coverage {
        if (!(value > 0 && value < 1)) {
            throw new InputException("the coverage must lie strictly between 0 and 1, such as 0.9, got " + value);
        }
    }

    /** The coverage 1 − α, in decimal arithmetic. */
    public static Coverage ofAlpha(double alpha) {
        if (!(alpha > 0 && alpha < 1)) {
            throw new InputException("alpha must lie strictly between 0 and 1, got " + alpha);
        }
        return new Coverage(Delta.complement(alpha));
    }

    /** The share that may be missed. */
    public double alpha() {
        return Delta.complement(value);
    }
}

package dev.mercer.internal.columns;

/**
 * What a file says that a column's values are measured in. A model remembers it, and refuses a column in another.
 *
 * @param sign a unit, a currency or {@code %}; empty for plain numbers, and for times as a clock showed them
 * @param significant whether a value that lacks the sign may mean something else, as 12 may beside 12%. It is false for a
 *     sign that is often left off: a currency, or one in a row under the header or in a sheet's number format
 */
public record Unit(String sign, boolean significant) {
    /** Plain numbers, or times with no offset. */
    public static final Unit NONE = new Unit("", false);

    /** Times with an offset, which are read as UTC. */
    public static final Unit UTC = new Unit("UTC", true);

    /** Durations, which are read as seconds. */
    public static final Unit ELAPSED = new Unit("elapsed seconds", true);

    /** Text in which {@code NA} and the like are labels, and not missing. */
    public static final Unit LITERAL = new Unit("literal", false);

    /** Whether values in {@code later} can stand beside values in this one. */
    public boolean admits(Unit later) {
        return (sign.isEmpty() || later.sign.isEmpty()) ? !(significant || later.significant) : sign.equals(later.sign);
    }

    /** By the sign alone, since the first call of a record's {@code equals} costs a short command 20 ms. */
    public boolean isElapsed() {
        return sign.equals(ELAPSED.sign);
    }
}

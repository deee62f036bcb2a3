package dev.mercer.internal.encoding;

/** The range, mean and population deviation of a column's values, without its missing cells. */
public record Moments(int count, double least, double greatest, double mean, double deviation) {
    public static Moments of(double[] values) {
        int count = 0;
        double least = Double.POSITIVE_INFINITY;
        double greatest = Double.NEGATIVE_INFINITY;
        for (int row = 0; row < values.length; row++) {
            if (!Double.isNaN(values[row])) {
                count++;
                least = Math.min(least, values[row]);
                greatest = Math.max(greatest, values[row]);
            }
        }
        if (!(least < greatest)) {
            double only = count == 0 ? 0 : least;
            return new Moments(count, only, only, only, 0);
        }
        // Sums are taken from the middle of the range and in units of it, so that no offset or magnitude costs digits.
        double middle = least / 2 + greatest / 2;
        double unit = Math.scalb(1.0, Math.getExponent(Math.max(greatest - middle, middle - least)));
        double sum = 0;
        for (int row = 0; row < values.length; row++) {
            sum += Double.isNaN(values[row]) ? 0 : (values[row] - middle) / unit;
        }
        double shift = sum / count;
        double squares = 0;
        for (int row = 0; row < values.length; row++) {
            double gap = Double.isNaN(values[row]) ? 0 : (values[row] - middle) / unit - shift;
            squares += gap * gap;
        }
        double deviation = Math.max(Math.sqrt(squares / count) * unit, Double.MIN_VALUE);
        return new Moments(count, least, greatest, middle + shift * unit, deviation);
    }
}

package dev.mercer.internal.kernel;

import dev.mercer.numeric.InputException;
import java.util.Arrays;

/** One column that a {@link Mapped} kernel makes from one encoded column. */
public sealed interface Feature {
    /** The encoded column that it reads. */
    int column();

    double apply(double cell);

    /** The column as it is; a categorical one stays categorical. */
    record Copy(int column) implements Feature {
        @Override
        public double apply(double cell) {
            return cell;
        }
    }

    /** The broken line through the points (knots[i], values[i]), level beyond its ends. Ranks are one such. */
    @SuppressWarnings("ArrayRecordComponent")
    record Warp(int column, double[] knots, double[] values) implements Feature {
        public Warp {
            knots = knots.clone();
            values = values.clone();
            boolean valid = knots.length > 0 && knots.length == values.length;
            for (int i = 1; i < knots.length; i++) {
                valid &= knots[i] > knots[i - 1];
            }
            if (!valid) {
                throw new InputException("a warp needs ascending knots, and a value for each");
            }
        }

        @Override
        public double[] knots() {
            return knots.clone();
        }

        @Override
        public double[] values() {
            return values.clone();
        }

        /** Whether it is more than a change of units. */
        boolean bends() {
            int last = knots.length - 1;
            double rise = values[last] - values[0];
            for (int i = 1; i < last; i++) {
                double straight = values[0] + rise * (knots[i] - knots[0]) / (knots[last] - knots[0]);
                if (Math.abs(values[i] - straight) > 1e-9 * Math.abs(rise)) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public double apply(double cell) {
            int found = Arrays.binarySearch(knots, cell);
            int above = found >= 0 ? found : -found - 1;
            if (found >= 0 || above == 0 || above == knots.length) {
                return values[Math.min(above, knots.length - 1)];
            }
            double share = (cell - knots[above - 1]) / (knots[above] - knots[above - 1]);
            return values[above - 1] + share * (values[above] - values[above - 1]);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Warp that
                    && column == that.column
                    && Arrays.equals(knots, that.knots)
                    && Arrays.equals(values, that.values);
        }

        @Override
        public int hashCode() {
            return 31 * column + Arrays.hashCode(values);
        }
    }

    /** A number for each category of a categorical column, and {@code fallback} for any other. */
    @SuppressWarnings("ArrayRecordComponent")
    record Lookup(int column, double[] values, double fallback) implements Feature {
        public Lookup {
            values = values.clone();
        }

        @Override
        public double[] values() {
            return values.clone();
        }

        @Override
        public double apply(double cell) {
            return cell >= 0 && cell < values.length ? values[(int) cell] : fallback;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Lookup that
                    && column == that.column
                    && Arrays.equals(values, that.values)
                    && fallback == that.fallback;
        }

        @Override
        public int hashCode() {
            return 31 * column + Arrays.hashCode(values);
        }
    }
}

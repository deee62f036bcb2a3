package dev.mercer.internal.kernel;

import dev.mercer.numeric.InputException;
import java.util.Arrays;

/** One column that a {@link Mapped} kernel makes from one encoded column. */
public sealed interface Feature {
    /** The encoded column that it reads. */
    int column();

    double apply(double cell);

    /** Replaces each of the cells by its value. */
    default void applyToAll(double[] cells) {
        for (int i = 0; i < cells.length; i++) {
            cells[i] = apply(cells[i]);
        }
    }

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
            double[] cells = {cell};
            applyToAll(cells);
            return cells[0];
        }

        @Override
        public void applyToAll(double[] cells) {
            int[] places = lastAtOrBelow(knots, cells);
            for (int i = 0; i < cells.length; i++) {
                int below = places[i];
                if (below == knots.length - 1 || cells[i] <= knots[0]) {
                    cells[i] = values[below];
                } else {
                    double share = (cells[i] - knots[below]) / (knots[below + 1] - knots[below]);
                    cells[i] = values[below] + share * (values[below + 1] - values[below]);
                }
            }
        }

        /**
         * For each cell, the last knot that is not above it, or else the first. The binary searches advance together, on
         * the sign bit, so that the processor neither waits for one nor guesses its branches.
         */
        public static int[] lastAtOrBelow(double[] knots, double[] cells) {
            int[] places = new int[cells.length];
            for (int span = knots.length; span > 1; span -= span >>> 1) {
                int half = span >>> 1;
                for (int i = 0; i < cells.length; i++) {
                    places[i] +=
                            half & ~(int) (Double.doubleToRawLongBits(cells[i] - knots[places[i] + half] + 0.0) >> 63);
                }
            }
            return places;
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

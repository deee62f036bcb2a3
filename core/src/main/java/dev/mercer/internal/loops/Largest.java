package dev.mercer.internal.loops;

import dev.mercer.internal.sampling.Indices;
import java.util.Arrays;

/** Finds the largest few cells of an array. */
public final class Largest {
    private Largest() {}

    /** The places of the {@code count} largest among the first {@code length} cells, ascending. */
    public static <A> int[] of(Loops<A> loops, A cells, int length, int count) {
        int size = Math.min(count, length);
        if (size == 0) {
            return new int[0];
        }
        int[] places = Indices.range(0, size);
        double[] values = new double[size];
        for (int i = 0; i < size; i++) {
            values[i] = loops.get(cells, i);
        }
        for (int i = size / 2; i >= 0; i--) {
            sink(values, places, i);
        }
        for (int i = loops.firstAbove(cells, size, length, values[0]);
                i < length;
                i = loops.firstAbove(cells, i + 1, length, values[0])) {
            values[0] = loops.get(cells, i);
            places[0] = i;
            sink(values, places, 0);
        }
        Arrays.sort(places);
        return places;
    }

    /** Restores a heap whose least value is first. */
    private static void sink(double[] values, int[] places, int from) {
        double value = values[from];
        int place = places[from];
        int hole = from;
        for (int child = 2 * hole + 1; child < values.length; child = 2 * hole + 1) {
            child += child + 1 < values.length && values[child + 1] < values[child] ? 1 : 0;
            if (values[child] >= value) {
                break;
            }
            values[hole] = values[child];
            places[hole] = places[child];
            hole = child;
        }
        values[hole] = value;
        places[hole] = place;
    }
}

package dev.mercer.internal.sampling;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists of row numbers. */
public final class Indices {
    private Indices() {}

    /** {@code from}, and so on up to but without {@code to}. */
    public static int[] range(int from, int to) {
        int[] range = new int[to - from];
        for (int i = 0; i < range.length; i++) {
            range[i] = from + i;
        }
        return range;
    }

    /** The numbers below {@code size} that are wanted, ascending. Each is asked once, in that order. */
    public static int[] where(int size, IntPredicate wanted) {
        int[] chosen = new int[size];
        int count = 0;
        for (int i = 0; i < size; i++) {
            if (wanted.test(i)) {
                chosen[count++] = i;
            }
        }
        return Arrays.copyOf(chosen, count);
    }

    /** How many of the numbers below {@code size} are wanted. */
    public static int count(int size, IntPredicate wanted) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            count += wanted.test(i) ? 1 : 0;
        }
        return count;
    }

    /** The wanted ones of {@code rows}, in their order. */
    public static int[] filter(int[] rows, IntPredicate wanted) {
        return select(rows, where(rows.length, i -> wanted.test(rows[i])));
    }

    /** The numbers below {@code size} in ascending order of a key. Those of equal key keep their order. */
    public static int[] sortedBy(int size, IntToDoubleFunction key) {
        Stream<Integer> sorted =
                IntStream.range(0, size).boxed().sorted(Comparator.comparingDouble(key::applyAsDouble));
        return sorted.mapToInt(Integer::intValue).toArray();
    }

    /** For each value, the number of smaller ones. */
    public static int[] ranks(double[] values) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        int[] first = new int[values.length];
        for (int i = 1; i < first.length; i++) {
            first[i] = sorted[i] == sorted[i - 1] ? first[i - 1] : i;
        }
        int[] ranks = new int[values.length];
        for (int i = 0; i < ranks.length; i++) {
            ranks[i] = first[Arrays.binarySearch(sorted, values[i])];
        }
        return ranks;
    }

    public static int[] select(int[] values, int[] chosen) {
        int[] selected = new int[chosen.length];
        for (int i = 0; i < chosen.length; i++) {
            selected[i] = values[chosen[i]];
        }
        return selected;
    }

    public static double[] select(double[] values, int[] chosen) {
        double[] selected = new double[chosen.length];
        for (int i = 0; i < chosen.length; i++) {
            selected[i] = values[chosen[i]];
        }
        return selected;
    }
}

package dev.mercer.numeric;

import java.util.SplittableRandom;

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

    /** At most {@code count} different numbers below {@code size}, in random order. */
    public static int[] sample(int size, int count, SplittableRandom random) {
        int[] all = range(0, size);
        int[] chosen = new int[Math.min(count, size)];
        for (int i = 0; i < chosen.length; i++) {
            int pick = random.nextInt(i, size);
            chosen[i] = all[pick];
            all[pick] = all[i];
        }
        return chosen;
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

package dev.mercer.internal.loops;

import static dev.mercer.internal.loops.Loops.GROUP;

/**
 * Has the JIT compile the vector loops that a job is likely to need, while its files are read. Uncompiled, they are so
 * slow that tiny tiles get them there sooner than real ones. It counts on the launcher's flags, by which a few calls do.
 */
public final class Warmup {
    private static final int CALLS = 28;
    private static final int COLUMNS = 3;

    private Warmup() {}

    /** The loops of K·v that nearly every kernel model predicts with. */
    public static <A> void product(Loops<A> loops) {
        int width = 2 * loops.strip();
        A zeros = loops.allocate((long) width * COLUMNS);
        A tile = loops.allocate((long) GROUP * width);
        Panel<A> panel = new Panel<>(zeros, COLUMNS, zeros);
        int[] lines = new int[GROUP];
        Distances<A> distances = loops.distances(Term.SQUARE);
        repeat(() -> distances.four(zeros, lines, panel, 0, width, tile));
        repeat(() -> loops.exp(zeros, -1, 0, tile, width));
        repeat(() -> loops.dots(zeros, lines, 0, width, zeros, 0, tile, 0));
    }

    private static void repeat(Runnable loop) {
        for (int call = 0; call < CALLS; call++) {
            loop.run();
        }
    }
}

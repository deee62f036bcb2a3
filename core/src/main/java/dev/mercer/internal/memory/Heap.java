package dev.mercer.internal.memory;

import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.SparsePoints;

/** Java's heap, which holds the table and its copies. Matrices off the heap are budgeted by {@link Resources}. */
public final class Heap {
    /** The collector needs the rest, since large arrays cannot be packed edge to edge. */
    private static final double USABLE = 0.88;

    private Heap() {}

    /** The average size of one of these rows. */
    public static double rowBytes(Points points) {
        return points instanceof SparsePoints sparse
                ? Integer.BYTES + 12.0 * sparse.start(sparse.rows()) / Math.max(sparse.rows(), 1)
                : (double) Double.BYTES * points.columns();
    }

    /** What is left beside {@code resident} bytes. It ignores what is in use just now, so a plan made from it repeats. */
    public static double roomBeside(double resident) {
        return USABLE * Runtime.getRuntime().maxMemory() - resident;
    }

    /**
     * Refuses a job that needs {@code bytes} more than there is room for, before it starts.
     *
     * @param otherwise what else would help, besides more memory
     */
    public static void require(double bytes, String job, Note otherwise) {
        long most = Runtime.getRuntime().maxMemory();
        if (bytes > roomBeside((double) used())) {
            // Much of what is in use may be garbage.
            System.gc();
            double needed = (used() + bytes) / USABLE;
            if (needed > most) {
                String process = Words.bytes((double) Resources.processWithHeap(needed));
                throw InputException.of(
                        "%s needs a heap of %s, and Java has %s; give a %s of %s or more, or %s",
                        job, Words.bytes(needed), Words.bytes((double) most), Setting.MEMORY, process, otherwise);
            }
        }
    }

    /**
     * Hands unused heap back to the system if {@code bytes} are about to be taken outside it. A process is sized for a
     * full heap and half as much again, so a larger solve fits only beside a heap that has shrunk.
     */
    public static void makeWayFor(double bytes) {
        Runtime runtime = Runtime.getRuntime();
        if (runtime.totalMemory() + bytes > 1.4 * runtime.maxMemory()) {
            System.gc();
        }
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}

package dev.mercer.internal.search;

import dev.mercer.internal.memory.Heap;
import dev.mercer.internal.text.Note;
import dev.mercer.numeric.Resources;
import dev.mercer.tuning.TrainingSet;

/**
 * What fits to some of a table's rows take on the heap, most of which is the kernel's own copies of the rows.
 *
 * @param bytesEach for each row that a solve holds
 * @param room the heap that is left beside the table
 */
public record Footprint(double rowBytes, double bytesEach, double room) {
    /** Shuffled, scaled, and laid out as rows and as centres in both precisions, for a kernel of one term. */
    public static final int PLAIN_COPIES = 6;

    /** A learned kernel has two terms, each with its own warped and mixed columns. */
    static final int LEARNED_COPIES = 11;

    /** What the program holds before any table. */
    private static final int PROGRAM_BYTES = 12 << 20;

    /** The table as it was read, held-out rows included, and the training rows as they were encoded. */
    private static final double RESIDENT_COPIES = 2.25;

    /** A row's number, hash, weight and target, and its places in the splits. */
    private static final int RESIDENT_BYTES = 80;

    /** An iterative solve's vectors, for each output. */
    private static final int OUTPUT_BYTES = 80;

    public static Footprint of(TrainingSet rows, int copies) {
        double rowBytes = Heap.rowBytes(rows.points());
        int outputs = rows.targets().columns();
        double resident =
                PROGRAM_BYTES + rows.rows() * (RESIDENT_COPIES * rowBytes + RESIDENT_BYTES + Double.BYTES * outputs);
        return new Footprint(rowBytes, copies * rowBytes + OUTPUT_BYTES * outputs, Heap.roomBeside(resident));
    }

    /** The most rows that one solve has room for. */
    int mostRows() {
        return (int) Math.max(0, room / bytesEach);
    }

    /** The share of the budget that stands for a solve's share of the heap, so that no more run at once than fit in both. */
    long budgetFor(int rows, Resources resources) {
        return (long) (resources.memoryBytes() * Math.min(1, rows / (mostRows() + 1.0)));
    }

    /** Refuses a solve that holds this many rows, and {@code more} bytes besides, unless there is room for it. */
    public void require(int rows, double more, Note otherwise) {
        Heap.require(rows * bytesEach + more, "the fit", otherwise);
    }
}

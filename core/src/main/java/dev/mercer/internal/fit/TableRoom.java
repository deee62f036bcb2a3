package dev.mercer.internal.fit;

import dev.mercer.internal.memory.Heap;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Words;
import dev.mercer.table.Column;
import dev.mercer.table.Table;

/** Refuses a table that the heap holds but could not work on, before any work is done. */
public final class TableRoom {
    /** Under a memory limit, the collector gives an array of over half this size regions that it never moves. */
    private static final double REGION_BYTES = 2 << 20;

    /** For each row: its hashes, groups and places in the splits, and what a search for its repeats takes. */
    private static final int BYTES_TO_FIT = 165;

    /** The same for a row that is scored, with its losses. */
    private static final int BYTES_TO_SCORE = 170;

    /** A row's outputs, its probabilities, and the copy of them that is judged. */
    private static final int COPIES_OF_OUTPUTS = 3;

    private TableRoom() {}

    /** The training rows are copied out a column at a time, and then encoded. */
    public static void toFit(Table table) {
        double column = (double) Double.BYTES * table.rows();
        // Such columns waste the rest of their last region, and leave gaps too short for the encoded rows.
        double waste = column > REGION_BYTES / 2 ? REGION_BYTES - column % REGION_BYTES + column / 2 : 0;
        double bytes = table.rows() * (2 * rowBytes(table) + BYTES_TO_FIT)
                + waste * table.columns().size();
        String job = "a fit to " + Words.rows(table.rows()) + " of " + table.source();
        Heap.require(bytes, job, Note.of("fit fewer rows or %s", Setting.FEATURES));
    }

    public static void toScore(Table table, Pipeline pipeline) {
        double encoded = table.sparse()
                ? rowBytes(table)
                : (double) Double.BYTES * pipeline.encoder().columns();
        int outputs = COPIES_OF_OUTPUTS * Double.BYTES * pipeline.target().outputs();
        String job = "scoring " + Words.rows(table.rows()) + " of " + table.source();
        Heap.require(table.rows() * (encoded + outputs + BYTES_TO_SCORE), job, Note.of("give a random sample of them"));
    }

    private static double rowBytes(Table table) {
        double bytes = 0;
        for (Column column : table.columns()) {
            bytes += column instanceof Column.Sparse block ? Heap.rowBytes(block.points()) : Double.BYTES;
        }
        return bytes;
    }
}

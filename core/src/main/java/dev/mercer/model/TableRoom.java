package dev.mercer.model;

import dev.mercer.numeric.Heap;
import dev.mercer.table.Column;
import dev.mercer.table.SparseColumn;
import dev.mercer.table.Table;

/** Refuses a table that the heap holds but could not work on, before any work is done. */
final class TableRoom {
    /** The training rows are copied out, and then encoded. */
    private static final double COPIES_TO_FIT = 2;

    /** For each row: its hashes, groups and places in the splits, and what a search for its repeats takes. */
    private static final int BYTES_TO_FIT = 150;

    /** The same for a row that is scored, with its losses. */
    private static final int BYTES_TO_SCORE = 150;

    /** A row's outputs, its probabilities, and the copy of them that is judged. */
    private static final int COPIES_OF_OUTPUTS = 3;

    private TableRoom() {}

    static void toFit(Table table) {
        Heap.require(
                table.rows() * (COPIES_TO_FIT * rowBytes(table) + BYTES_TO_FIT),
                "a fit to " + Words.rows(table.rows()) + " of " + table.source(),
                "fit fewer rows or --features");
    }

    static void toScore(Table table, Pipeline pipeline) {
        double encoded = table.sparse()
                ? rowBytes(table)
                : (double) Double.BYTES * pipeline.encoder().columns();
        int outputs = COPIES_OF_OUTPUTS * Double.BYTES * pipeline.target().outputs();
        Heap.require(
                table.rows() * (encoded + outputs + BYTES_TO_SCORE),
                "scoring " + Words.rows(table.rows()) + " of " + table.source(),
                "give a random sample of them");
    }

    private static double rowBytes(Table table) {
        double bytes = 0;
        for (Column column : table.columns()) {
            bytes += column instanceof SparseColumn block ? Heap.rowBytes(block.points()) : Double.BYTES;
        }
        return bytes;
    }
}

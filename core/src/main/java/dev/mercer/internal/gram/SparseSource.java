package dev.mercer.internal.gram;

import dev.mercer.internal.kernel.Coordinates;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.Term;
import dev.mercer.kernel.Metric;
import dev.mercer.numeric.SparsePoints;

/**
 * Distances between sparse rows. Each is the two rows' distances from the origin, corrected in the columns where both
 * have a value; those are found from the centres listed by column.
 */
record SparseSource<A>(Loops<A> loops, Term term, Side rows, Side centresByColumn) implements Source<A> {

    /** Points, and each original row's distance from the origin. */
    static final class Side {
        private final SparsePoints points;
        private final double[] lengths;

        Side(Term term, SparsePoints original, boolean byColumn) {
            points = byColumn ? original.transposed() : original;
            lengths = new double[original.rows()];
            for (int i = 0; i < lengths.length; i++) {
                for (int e = original.start(i); e < original.start(i + 1); e++) {
                    lengths[i] += term.value(original.value(e), 0);
                }
            }
        }
    }

    /** The centres against themselves. */
    static <A> SparseSource<A> of(Loops<A> loops, Metric metric, SparsePoints centres) {
        Term term = metric.term();
        return new SparseSource<>(loops, term, new Side(term, centres, false), new Side(term, centres, true));
    }

    @Override
    public void fill(int[] chosen, int lines, int from, int width, A tile) {
        int count = Math.min(width, centresByColumn.lengths.length - from);
        double[] shared = new double[width];
        for (int r = 0; r < lines; r++) {
            addShared(chosen[r], from, from + count, shared);
            for (int j = 0; j < width; j++) {
                double sum = j < count ? rows.lengths[chosen[r]] + centresByColumn.lengths[from + j] + shared[j] : 0;
                loops.set(tile, r * width + j, term == Term.PRODUCT ? sum : Math.max(sum, 0));
                shared[j] = 0;
            }
        }
    }

    private void addShared(int row, int from, int to, double[] shared) {
        SparsePoints byColumn = centresByColumn.points;
        for (int e = rows.points.start(row); e < rows.points.start(row + 1); e++) {
            int column = rows.points.column(e);
            double a = rows.points.value(e);
            int end = byColumn.start(column + 1);
            for (int f = byColumn.firstEntryFrom(/* row= */ column, /* column= */ from);
                    f < end && byColumn.column(f) < to;
                    f++) {
                double b = byColumn.value(f);
                shared[byColumn.column(f) - from] += term.value(a, b) - (term.value(a, 0) + term.value(b, 0));
            }
        }
    }

    @Override
    public Source<A> withRows(Coordinates others) {
        return new SparseSource<>(
                loops, term, new Side(term, SparsePoints.of(others.points()), false), centresByColumn);
    }

    @Override
    public Source<A> toRows(int[] chosen) {
        return new SparseSource<>(loops, term, rows, new Side(term, rows.points.select(chosen), true));
    }

    @Override
    public double cost() {
        SparsePoints points = rows.points;
        return 30 + (double) points.start(points.rows()) / Math.max(points.rows(), 1);
    }

    @Override
    public Source<A> between(int[] chosen, Source<A> other, int[] centres) {
        Side selected = new Side(term, rows.points.select(chosen), false);
        return new SparseSource<>(loops, term, selected, ((SparseSource<A>) other.toRows(centres)).centresByColumn);
    }
}

package dev.mercer.internal.gram;

import dev.mercer.internal.kernel.Coordinates;
import dev.mercer.internal.loops.Distances;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.loops.Panel;
import dev.mercer.internal.loops.Term;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.kernel.Metric;
import dev.mercer.numeric.Points;

/** Distances to dense centres, on the vector loops: the numeric columns first, then the categorical ones. */
record DenseSource<A>(Part<A> numbers, Part<A> codes, double shift) implements Source<A> {
    /** The centres against themselves. */
    static <A> DenseSource<A> of(Loops<A> loops, Metric metric, Coordinates centres) {
        Points points = centres.points();
        int[] numeric = Indices.where(points.columns(), j -> points.categories(j) <= 0);
        int[] categorical = Indices.where(points.columns(), j -> points.categories(j) > 0);
        A weights = loops.allocate(categorical.length);
        double shift = 0;
        for (int c = 0; c < categorical.length; c++) {
            double height = centres.height(categorical[c]);
            loops.set(weights, c, metric.whenDifferent(height) - metric.whenEqual(height));
            shift += metric.whenEqual(height);
        }
        // Floats keep their digits for the differences when the origin lies among the rows.
        boolean centred = metric != Metric.DOT_PRODUCT && loops.bytes() < Double.BYTES;
        double[] origin = centred ? means(points, numeric) : new double[numeric.length];
        return new DenseSource<>(
                Part.of(loops, metric.term(), numeric, origin, weights, points),
                Part.of(loops, Term.MISMATCH, categorical, new double[categorical.length], weights, points),
                shift);
    }

    private static double[] means(Points points, int[] columns) {
        double[] means = new double[columns.length];
        for (int i = 0; i < points.rows(); i++) {
            for (int c = 0; c < columns.length; c++) {
                means[c] += points.get(i, columns[c]) / points.rows();
            }
        }
        return means;
    }

    @Override
    public void fill(int[] chosen, int lines, int from, int width, A tile) {
        numbers.fill(chosen, lines, from, width, tile);
        if (codes.columns.length > 0) {
            codes.fill(chosen, lines, from, width, tile);
        }
    }

    @Override
    public DenseSource<A> withRows(Coordinates rows) {
        return new DenseSource<>(numbers.withRows(rows.points()), codes.withRows(rows.points()), shift);
    }

    @Override
    public DenseSource<A> toRows(int[] chosen) {
        return new DenseSource<>(numbers.toRows(chosen), codes.toRows(chosen), shift);
    }

    @Override
    public DenseSource<A> between(int[] rows, Source<A> other, int[] centres) {
        DenseSource<A> packed = ((DenseSource<A>) other).toRows(centres);
        return new DenseSource<>(numbers.against(rows, packed.numbers), codes.against(rows, packed.codes), shift);
    }

    @Override
    public double cost() {
        return numbers.columns.length + 1.5 * codes.columns.length;
    }

    /** The columns that share one term. */
    @SuppressWarnings("ArrayRecordComponent")
    record Part<A>(Loops<A> loops, Distances<A> distances, int[] columns, double[] origin, A rows, Panel<A> centres) {

        static <A> Part<A> of(Loops<A> loops, Term term, int[] columns, double[] origin, A weights, Points points) {
            A rows = copy(loops, points, columns, origin);
            Panel<A> centres = Panel.pack(loops, rows, columns.length, Indices.range(0, points.rows()), weights);
            return new Part<>(loops, loops.distances(term), columns, origin, rows, centres);
        }

        private static <A> A copy(Loops<A> loops, Points points, int[] columns, double[] origin) {
            A cells = loops.allocate((long) points.rows() * columns.length);
            for (int i = 0; i < points.rows(); i++) {
                for (int c = 0; c < columns.length; c++) {
                    loops.set(cells, i * columns.length + c, points.get(i, columns[c]) - origin[c]);
                }
            }
            return cells;
        }

        Part<A> withRows(Points points) {
            return new Part<>(loops, distances, columns, origin, copy(loops, points, columns, origin), centres);
        }

        Part<A> toRows(int[] chosen) {
            Panel<A> packed = Panel.pack(loops, rows, columns.length, chosen, centres.weights());
            return new Part<>(loops, distances, columns, origin, rows, packed);
        }

        Part<A> against(int[] chosen, Part<A> other) {
            A selected = loops.allocate((long) chosen.length * columns.length);
            for (int i = 0; i < chosen.length; i++) {
                System.arraycopy(rows, chosen[i] * columns.length, selected, i * columns.length, columns.length);
            }
            return new Part<>(loops, distances, columns, origin, selected, other.centres);
        }

        void fill(int[] chosen, int lines, int from, int width, A tile) {
            if (lines == 1) {
                distances.one(rows, chosen[0], centres, from, width, tile);
            } else {
                distances.four(rows, chosen, centres, from, width, tile);
            }
        }

        /** Writes Σⱼ factors[j]·slope(row, centre j) for each of this part's columns into its place in {@code out}. */
        void slopes(int row, int width, A factors, A scratch, double[] out, int offset) {
            if (columns.length > 0) {
                distances.slopes(rows, row, centres, width, factors, scratch);
            }
            for (int c = 0; c < columns.length; c++) {
                out[offset + columns[c]] = loops.total(scratch, c * loops.lanes(), loops.lanes());
            }
        }
    }
}

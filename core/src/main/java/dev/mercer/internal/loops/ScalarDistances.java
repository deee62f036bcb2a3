package dev.mercer.internal.loops;

/** The distance loops in plain Java. */
record ScalarDistances<A>(Loops<A> loops, Term term) implements Distances<A> {
    @Override
    public void four(A rows, int[] chosen, Panel<A> panel, int from, int width, A tile) {
        for (int r = 0; r < Loops.GROUP; r++) {
            line(rows, chosen[r], panel, from, width, tile, r * width);
        }
    }

    @Override
    public void one(A rows, int row, Panel<A> panel, int from, int width, A tile) {
        line(rows, row, panel, from, width, tile, 0);
    }

    private void line(A rows, int row, Panel<A> panel, int from, int width, A tile, int start) {
        int columns = panel.columns();
        int strip = loops.strip();
        for (int j = 0; j < width; j++) {
            int first = firstCell(panel, from + j);
            double sum = term == Term.MISMATCH ? loops.get(tile, start + j) : 0;
            for (int c = 0; c < columns; c++) {
                double value =
                        term.value(loops.get(rows, row * columns + c), loops.get(panel.cells(), first + c * strip));
                sum += term == Term.MISMATCH ? value * loops.get(panel.weights(), c) : value;
            }
            loops.set(tile, start + j, sum);
        }
    }

    @Override
    public void slopes(A rows, int row, Panel<A> panel, int width, A factors, A sums) {
        int columns = panel.columns();
        loops.fill(sums, columns * loops.lanes(), 0);
        for (int c = 0; c < columns; c++) {
            double cell = loops.get(rows, row * columns + c);
            double sum = 0;
            for (int j = 0; j < width; j++) {
                double other = loops.get(panel.cells(), firstCell(panel, j) + c * loops.strip());
                sum += loops.get(factors, j) * term.slope(cell, other);
            }
            loops.set(sums, c * loops.lanes(), sum);
        }
    }

    private int firstCell(Panel<A> panel, int row) {
        int lane = row % loops.strip();
        return (row - lane) * panel.columns() + lane;
    }
}

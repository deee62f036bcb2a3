package dev.mercer.internal.gram;

import dev.mercer.internal.kernel.Coordinates;
import dev.mercer.internal.loops.Loops;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Points;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The values of a kernel that has no profile, one call a cell. */
record ScalarSource<A>(Loops<A> loops, Kernel kernel, List<double[]> rows, List<double[]> centres)
        implements Source<A> {
    /** The centres against themselves. */
    static <A> ScalarSource<A> of(Loops<A> loops, Kernel kernel, Coordinates centres) {
        List<double[]> rows = oneHot(centres);
        return new ScalarSource<>(loops, kernel, rows, rows);
    }

    private static List<double[]> oneHot(Coordinates coordinates) {
        Points points = coordinates.points();
        List<double[]> rows = new ArrayList<>();
        for (int i = 0; i < points.rows(); i++) {
            double[] row = points.select(new int[] {i}).oneHot().data();
            for (int j = 0, cell = 0; j < points.columns(); j++) {
                for (int k = 0; k < points.categories(j); k++) {
                    row[cell + k] *= coordinates.height(j);
                }
                cell += Math.max(points.categories(j), 1);
            }
            rows.add(row);
        }
        return rows;
    }

    @Override
    public void fill(int[] chosen, int lines, int from, int width, A tile) {
        for (int r = 0; r < lines; r++) {
            double[] row = rows.get(chosen[r]);
            for (int j = 0; j < width; j++) {
                loops.set(
                        tile, r * width + j, from + j < centres.size() ? kernel.value(row, centres.get(from + j)) : 0);
            }
        }
    }

    @Override
    public Source<A> withRows(Coordinates others) {
        List<double[]> expanded = oneHot(others);
        if (!expanded.isEmpty() && !centres.isEmpty()) {
            GramTiles.requireColumns(expanded.get(0).length, centres.get(0).length);
        }
        return new ScalarSource<>(loops, kernel, expanded, centres);
    }

    @Override
    public Source<A> toRows(int[] chosen) {
        List<double[]> selected = Arrays.stream(chosen).mapToObj(rows::get).toList();
        return new ScalarSource<>(loops, kernel, rows, selected);
    }

    @Override
    public double cost() {
        return 400 + 20.0 * (rows.isEmpty() ? 0 : rows.get(0).length);
    }

    @Override
    public Source<A> between(int[] chosen, Source<A> other, int[] others) {
        List<double[]> selected = Arrays.stream(chosen).mapToObj(rows::get).toList();
        return new ScalarSource<>(loops, kernel, selected, ((ScalarSource<A>) other.toRows(others)).centres);
    }
}

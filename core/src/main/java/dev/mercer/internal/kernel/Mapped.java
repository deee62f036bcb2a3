package dev.mercer.internal.kernel;

import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import java.util.List;

/** A kernel on new columns, each a function of one encoded column. */
public record Mapped(List<Feature> features, Kernel kernel) implements Transformed {
    /** The rows that stay in the cache while their columns are mapped in turn. */
    private static final int BAND = 256;

    public Mapped {
        features = List.copyOf(features);
    }

    @Override
    public Coordinates transform(Coordinates rows) {
        Points points = rows.points();
        Matrix mapped = new Matrix(points.rows(), features.size());
        int[] categories = new int[features.size()];
        double[] heights = new double[features.size()];
        for (int f = 0; f < features.size(); f++) {
            Feature feature = features.get(f);
            int column = feature.column();
            if (column < 0 || column >= points.columns()) {
                throw new InputException("the kernel reads column " + (column + 1) + " of " + points.columns());
            }
            categories[f] = feature instanceof Feature.Copy ? points.categories(column) : 0;
            heights[f] = rows.height(column);
        }
        for (int first = 0; first < points.rows(); first += BAND) {
            double[] cells = new double[Math.min(BAND, points.rows() - first)];
            for (int f = 0; f < features.size(); f++) {
                map(points, first, cells, f, mapped);
            }
        }
        return new Coordinates(new DensePoints(mapped, categories), heights);
    }

    private void map(Points points, int first, double[] cells, int f, Matrix mapped) {
        int column = features.get(f).column();
        for (int i = 0; i < cells.length; i++) {
            cells[i] = points.get(first + i, column);
        }
        features.get(f).applyToAll(cells);
        for (int i = 0; i < cells.length; i++) {
            mapped.set(first + i, f, cells[i]);
        }
    }

    @Override
    public String name() {
        boolean warped = features.stream().anyMatch(feature -> feature instanceof Feature.Warp warp && warp.bends());
        String inner = kernel.name();
        if (!warped) {
            return inner;
        }
        return inner.endsWith(" columns") ? inner.replace(" columns", " warped columns") : inner + " on warped columns";
    }
}

package dev.mercer.internal.kernel;

import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import java.util.List;

/** A kernel on new columns, each a function of one encoded column. */
public record Mapped(List<Feature> features, Kernel kernel) implements Transformed {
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
            for (int i = 0; i < points.rows(); i++) {
                mapped.set(i, f, feature.apply(points.get(i, column)));
            }
        }
        return new Coordinates(new DensePoints(mapped, categories), heights);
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

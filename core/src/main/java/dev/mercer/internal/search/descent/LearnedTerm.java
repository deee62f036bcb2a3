package dev.mercer.internal.search.descent;

import dev.mercer.internal.gram.GramGradient;
import dev.mercer.internal.kernel.Coordinates;
import dev.mercer.internal.kernel.Feature;
import dev.mercer.internal.kernel.Mapped;
import dev.mercer.internal.kernel.Projected;
import dev.mercer.kernel.Composite.Scaled;
import dev.mercer.kernel.Kernel;
import dev.mercer.kernel.Metric;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One term of a candidate kernel, with its parameters: features, then a length scale for each, then their mixing. */
final class LearnedTerm {
    private static final int MOST_MIXED = 64;

    /** Two categories then lie about √2 apart, as their one-hot rows do. */
    private static final double BINARY_PLACE = 0.7;

    /** The prior that keeps tied length scales near the shared one; that of separate ones is 1. */
    private static final double TIED_DEVIATION = 0.4;

    private final TermShape shape;
    private final Parameters parameters;
    private final List<LearnedFeature> learned = new ArrayList<>();
    private final int numeric;
    private final int mixed;
    private final double usualScale;
    private final int sharedScale;
    private final int firstScale;
    private final int firstMixing;

    /** It sees the listed {@code columns}. {@code quantiles} has an entry for each encoded column, with fewer than two knots if it is not numeric or is constant. */
    LearnedTerm(TermShape shape, TrainingSet rows, List<Quantiles> quantiles, int[] columns, Parameters parameters) {
        this.shape = shape;
        this.parameters = parameters;
        Points points = rows.points();
        boolean warps = shape.columns() == TermShape.Columns.WARPS;
        for (int column : columns) {
            Quantiles spread = quantiles.get(column);
            if (spread.knots().length > 2 && warps) {
                learned.add(new LearnedWarp(column, spread, parameters));
            } else if (spread.knots().length > 1) {
                double[] values = shape.columns() == TermShape.Columns.VALUES ? spread.knots() : spread.ranks();
                learned.add(new LearnedFeature.Fixed(spread.warp(column, spread.rises(values))));
            } else if (points.categories(column) == 2) {
                learned.add(new LearnedFeature.Fixed(
                        new Feature.Lookup(column, new double[] {-BINARY_PLACE, BINARY_PLACE}, 0)));
            } else if (points.categories(column) > 2 && warps) {
                learned.add(new LearnedLevels(column, rows, parameters));
            }
        }
        numeric = learned.size();
        for (int column : columns) {
            if (points.categories(column) > 2 && local()) {
                learned.add(new LearnedFeature.Fixed(new Feature.Copy(column)));
            }
        }
        boolean mixable = numeric > 1 && numeric <= MOST_MIXED && 2 * numeric * numeric <= rows.rows();
        mixed = shape.freedom() == TermShape.Freedom.MIXED && mixable ? numeric : 0;
        int count = Math.max(learned.size(), 1);
        // Manhattan distances add the columns' reciprocal scales, where Euclidean ones add their squares.
        boolean manhattan = shape.kernel().metric() == Metric.MANHATTAN;
        usualScale = shape.reach() * 2 * (manhattan ? count : Math.sqrt(count));
        double deviation = (shape.freedom() == TermShape.Freedom.TIED ? TIED_DEVIATION : 1) * (manhattan ? 1.2 : 1);
        sharedScale = parameters.add(1, /* deviation= */ 2, /* pace= */ 1);
        firstScale = parameters.add(learned.size(), deviation, deviation);
        // A mixture sums all the columns, so each entry's prior narrows with their number.
        double mixingDeviation = 0.7 / Math.sqrt(count);
        firstMixing = parameters.add(mixed * mixed, mixingDeviation, mixingDeviation);
    }

    /** Whether the kernel depends on distances, and not on dot products. */
    boolean local() {
        return shape.kernel().metric() != Metric.DOT_PRODUCT;
    }

    /** The kernel at the parameters' present values. */
    Mapped kernel() {
        Kernel inner = shape.kernel();
        if (mixed > 0) {
            Matrix mixing = new Matrix(mixed, mixed);
            Arrays.setAll(
                    mixing.data(), cell -> parameters.get(firstMixing + cell) + (cell % (mixed + 1) == 0 ? 1 : 0));
            inner = new Projected(mixing, inner);
        }
        double[] scales = new double[learned.size()];
        Arrays.setAll(scales, f -> usualScale * Math.exp(parameters.get(sharedScale) + parameters.get(firstScale + f)));
        return new Mapped(learned.stream().map(LearnedFeature::feature).toList(), new Scaled(scales, inner));
    }

    /**
     * Adds to the parameters' slopes those of factor·Σ Wᵢⱼ·k(xᵢ, xⱼ), and returns that sum if it is asked for.
     *
     * @param kernel what {@link #kernel()} gives at present
     */
    double addSlopes(Mapped kernel, Points block, BlockSystem<?> system, double factor, boolean withValue) {
        Scaled scaling = (Scaled) kernel.kernel();
        Coordinates scaled = kernel.transform(Coordinates.of(block)).dividedBy(scaling);
        Coordinates seen = scaling.kernel() instanceof Projected mixing ? mixing.transform(scaled) : scaled;
        GramGradient gradient = system.gradient(shape.kernel(), seen, withValue);
        Matrix values = ((DensePoints) scaled.points()).values();
        Matrix slopes = gradient.slopes();
        if (scaling.kernel() instanceof Projected mixing) {
            unmix(mixing.mixing(), values, slopes, factor);
        }
        double[] byScale = slopes.columnDots(values);
        for (int f = 0; f < learned.size(); f++) {
            double[] column = slopes.column(f);
            if (f >= numeric) {
                Metric metric = shape.kernel().metric();
                int power = metric == Metric.MANHATTAN ? 1 : 2;
                byScale[f] = Arrays.stream(column).sum() * power * metric.whenDifferent(scaled.height(f));
            }
            parameters.addSlope(sharedScale, -factor * byScale[f]);
            parameters.addSlope(firstScale + f, -factor * byScale[f]);
            double toFeature = factor / scaling.lengthScale(f);
            double[] cells = new double[column.length];
            for (int i = 0; i < cells.length; i++) {
                cells[i] = block.get(i, kernel.features().get(f).column());
                column[i] *= toFeature;
            }
            learned.get(f).addSlopes(cells, column);
        }
        return factor * gradient.value();
    }

    /** Adds the mixing's own slopes, and turns slopes in the mixtures into slopes in the values mixed. */
    private void unmix(Matrix mixing, Matrix values, Matrix slopes, double factor) {
        double[] sums = new double[mixed * mixed];
        double[] weights = mixing.data();
        for (int i = 0; i < values.rows(); i++) {
            double[] outer = slopes.row(i);
            for (int from = 0; from < mixed; from++) {
                double value = values.get(i, from);
                double slope = 0;
                for (int to = 0; to < mixed; to++) {
                    sums[from * mixed + to] += value * outer[to];
                    slope += weights[from * mixed + to] * outer[to];
                }
                slopes.set(i, from, slope);
            }
        }
        for (int cell = 0; cell < sums.length; cell++) {
            parameters.addSlope(firstMixing + cell, factor * sums[cell]);
        }
    }
}

package dev.mercer.internal.io.onnx;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.kernel.Coordinates;
import dev.mercer.internal.kernel.Feature;
import dev.mercer.internal.kernel.Mapped;
import dev.mercer.internal.kernel.Projected;
import dev.mercer.internal.kernel.Transformed;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Setting;
import dev.mercer.kernel.Composite.Product;
import dev.mercer.kernel.Composite.Scaled;
import dev.mercer.kernel.Composite.Sum;
import dev.mercer.kernel.Composite.Weighted;
import dev.mercer.kernel.Kernel;
import dev.mercer.kernel.Metric;
import dev.mercer.kernel.ProfileKernel;
import dev.mercer.numeric.Expression;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A kernel between one row and its centres. The centres are transformed here, and the row by the graph.
 *
 * @param cells the row, as a column
 * @param chosen the places of the centres that this row meets, unless it meets them all
 */
record KernelNodes(Tensor cells, Coordinates centres, Optional<Tensor> chosen) {
    KernelNodes(Tensor cells, Points centres) {
        this(cells, Coordinates.of(centres), Optional.empty());
    }

    /** The kernel's values, [1, centres]. */
    Tensor values(Kernel kernel) {
        if (kernel instanceof Transformed transformed) {
            return within(() -> moved(transformed), transformed.transform(centres))
                    .values(transformed.kernel());
        } else if (kernel instanceof Scaled scaled) {
            return within(() -> divided(scaled), centres.dividedBy(scaled)).values(scaled.kernel());
        } else if (kernel instanceof Weighted weighted) {
            return values(weighted.kernel()).times(weighted.factor());
        } else if (kernel instanceof Sum sum) {
            return sum.parts().stream().map(this::values).reduce(Tensor::plus).orElseThrow();
        } else if (kernel instanceof Product product) {
            return product.parts().stream()
                    .map(this::values)
                    .reduce(Tensor::times)
                    .orElseThrow();
        } else if (kernel instanceof ProfileKernel profiled) {
            return profile(profiled.profile(), distances(profiled.metric()), new IdentityHashMap<>());
        }
        throw InputException.of(
                "the kernel %s is no formula in one distance, so it cannot be written as ONNX; fit with another %s",
                Names.quoted(kernel.name()), Setting.KERNEL);
    }

    /** A term may have no columns, as the linear one has in a table of text. It then never reads the row. */
    private KernelNodes within(Supplier<Tensor> row, Coordinates moved) {
        return new KernelNodes(moved.points().columns() == 0 ? cells : row.get(), moved, chosen);
    }

    private Tensor divided(Scaled scaled) {
        Points points = centres.points();
        double[] scales = new double[points.columns()];
        Arrays.setAll(scales, j -> points.categories(j) > 0 ? 1 : scaled.lengthScale(j));
        return cells.over(cells.graph().column(scales));
    }

    private Tensor moved(Transformed transformed) {
        Graph graph = cells.graph();
        Points points = centres.points();
        if (transformed instanceof Mapped mapped) {
            return FeatureNodes.of(cells, mapped.features(), Feature::column);
        }
        Matrix mixing = ((Projected) transformed).mixing();
        Tensor mixed = graph.matrix(mixing.transposed()).product(cells.select(0, Indices.range(0, mixing.rows())));
        return mixing.rows() == points.columns()
                ? mixed
                : graph.concat(0, List.of(mixed, cells.select(0, Indices.range(mixing.rows(), points.columns()))));
    }

    private Tensor distances(Metric metric) {
        Points points = centres.points();
        int[] numeric = Indices.where(points.columns(), j -> points.categories(j) == 0);
        int[] categorical = Indices.where(points.columns(), j -> points.categories(j) > 0);
        if (points.columns() == 0) {
            Tensor zeros = cells.graph().column(new double[points.rows()]);
            return chosen.map(zeros::at).orElse(zeros).reshaped(1, -1);
        }
        List<Tensor> parts = new ArrayList<>();
        if (numeric.length > 0) {
            parts.add(terms(metric, cells.select(0, numeric), centreCells(numeric))
                    .sum(0));
        }
        if (categorical.length > 0) {
            parts.add(mismatches(metric, categorical));
        }
        return parts.stream().reduce(Tensor::plus).orElseThrow();
    }

    /** From differences: expanding the square would lose the digits of a row that lies on a centre. */
    private static Tensor terms(Metric metric, Tensor row, Tensor centres) {
        return switch (metric) {
            case DOT_PRODUCT -> centres.times(row);
            case MANHATTAN -> centres.minus(row).apply("Abs");
            case SQUARED_EUCLIDEAN -> {
                Tensor differences = centres.minus(row);
                yield differences.times(differences);
            }
        };
    }

    private Tensor mismatches(Metric metric, int[] columns) {
        double[] weights = new double[columns.length];
        double whenAllEqual = 0;
        for (int c = 0; c < columns.length; c++) {
            double height = centres.height(columns[c]);
            weights[c] = metric.whenDifferent(height) - metric.whenEqual(height);
            whenAllEqual += metric.whenEqual(height);
        }
        Tensor differ = centreCells(columns).isEqualTo(cells.select(0, columns)).apply("Not");
        return cells.graph().row(weights).product(differ.indicator()).plus(whenAllEqual);
    }

    /** [columns, centres], so that every loop runs along the centres. */
    private Tensor centreCells(int[] columns) {
        Points points = centres.points();
        cells.graph().requireRoom(columns.length, points.rows());
        Matrix byCentre = new Matrix(points.rows(), columns.length);
        for (int i = 0; i < points.rows(); i++) {
            double[] centre = points.row(i);
            for (int c = 0; c < columns.length; c++) {
                byCentre.set(i, c, centre[columns[c]]);
            }
        }
        // Gathering whole rows and turning them is quicker than gathering columns.
        return chosen.map(places -> cells.graph().matrix(byCentre).at(places).apply("Transpose"))
                .orElseGet(() -> cells.graph().matrix(byCentre.transposed()));
    }

    private static Tensor profile(Expression formula, Tensor distances, IdentityHashMap<Expression, Tensor> known) {
        Tensor result = known.get(formula);
        if (result != null) {
            return result;
        } else if (formula instanceof Expression.Constant constant) {
            result = distances.graph().scalar(constant.value());
        } else if (formula instanceof Expression.Plus plus) {
            result = profile(plus.left(), distances, known).plus(profile(plus.right(), distances, known));
        } else if (formula instanceof Expression.Times times) {
            result = profile(times.left(), distances, known).times(profile(times.right(), distances, known));
        } else if (formula instanceof Expression.Exp exp) {
            result = profile(exp.argument(), distances, known).exp();
        } else if (formula instanceof Expression.Power power) {
            Tensor base = profile(power.base(), distances, known);
            result = power.exponent() == 0.5
                    ? base.apply("Sqrt")
                    : base.apply("Pow", base.graph().scalar(power.exponent()));
        } else if (formula instanceof Expression.Distance) {
            result = distances;
        } else {
            throw new IllegalStateException(formula + " has no ONNX nodes");
        }
        known.put(formula, result);
        return result;
    }
}

package dev.mercer.kernel;

import dev.mercer.numeric.InputException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** A kernel that is made of others, as {@link Kernel#plus} and its like make them. */
public sealed interface Composite extends Kernel {
    /** The sum of one or more kernels, which is a kernel. */
    record Sum(List<Kernel> parts) implements Composite {
        public Sum {
            parts = nonEmpty(parts);
        }

        @Override
        public double value(double[] x, double[] y) {
            return parts.stream().mapToDouble(part -> part.value(x, y)).sum();
        }

        @Override
        public String name() {
            return join(parts, " + ");
        }
    }

    /** The product of one or more kernels, which is a kernel. */
    record Product(List<Kernel> parts) implements Composite {
        public Product {
            parts = nonEmpty(parts);
        }

        @Override
        public double value(double[] x, double[] y) {
            return parts.stream().mapToDouble(part -> part.value(x, y)).reduce(1, (a, b) -> a * b);
        }

        @Override
        public String name() {
            return join(parts, " * ");
        }
    }

    /** A kernel times a positive factor. */
    record Weighted(double factor, Kernel kernel) implements Composite {
        public Weighted {
            if (!(factor > 0 && Double.isFinite(factor))) {
                throw new InputException("a kernel's factor must be positive, got " + factor);
            }
        }

        @Override
        public double value(double[] x, double[] y) {
            return factor * kernel.value(x, y);
        }

        @Override
        public String name() {
            return kernel.name();
        }
    }

    /** A kernel on columns divided by their length scales: one for all columns, or one each. */
    final class Scaled implements Composite {
        private final double[] lengthScales;
        private final Kernel kernel;

        public Scaled(double[] lengthScales, Kernel kernel) {
            this.lengthScales = lengthScales.clone();
            this.kernel = kernel;
            for (double scale : this.lengthScales) {
                if (!(scale > 0 && Double.isFinite(scale))) {
                    throw new InputException("a length scale must be positive, got " + scale);
                }
            }
        }

        public double[] lengthScales() {
            return lengthScales.clone();
        }

        public double lengthScale(int column) {
            return lengthScales[lengthScales.length == 1 ? 0 : column];
        }

        public Kernel kernel() {
            return kernel;
        }

        @Override
        public double value(double[] x, double[] y) {
            return kernel.value(divided(x), divided(y));
        }

        private double[] divided(double[] row) {
            requireColumns(row.length);
            double[] scaled = new double[row.length];
            Arrays.setAll(scaled, j -> row[j] / lengthScale(j));
            return scaled;
        }

        /** Refuses rows that have not one column for each length scale. */
        public void requireColumns(int columns) {
            if (lengthScales.length != 1 && lengthScales.length != columns) {
                throw new InputException(lengthScales.length + " length scales were given for " + columns
                        + " encoded columns; give one, or one for each");
            }
        }

        @Override
        public String name() {
            return kernel.name();
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Scaled that
                    && Arrays.equals(lengthScales, that.lengthScales)
                    && kernel.equals(that.kernel);
        }

        @Override
        public int hashCode() {
            return 31 * Arrays.hashCode(lengthScales) + kernel.hashCode();
        }
    }

    /** A product over the columns of one kernel on a circle of length 1. Its length scale is therefore its period. */
    non-sealed interface Periodic extends Composite {
        /** One column's factor, for two points that are u apart the short way round, so that 0 ≤ u ≤ ½. */
        double factor(double u);

        @Override
        default double value(double[] x, double[] y) {
            double product = 1;
            for (int j = 0; j < x.length; j++) {
                double difference = x[j] - y[j];
                product *= factor(Math.abs(difference - Math.rint(difference)));
            }
            return product;
        }
    }

    private static List<Kernel> nonEmpty(List<Kernel> parts) {
        if (parts.isEmpty()) {
            throw new InputException("a sum or product needs at least one kernel");
        }
        return List.copyOf(parts);
    }

    private static String join(List<Kernel> parts, String sign) {
        return parts.stream()
                .map(part -> part instanceof Sum ? "(" + part.name() + ")" : part.name())
                .collect(Collectors.joining(sign));
    }
}

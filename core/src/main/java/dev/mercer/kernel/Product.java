package dev.mercer.kernel;

import java.util.List;

/** The product of one or more kernels, which is a kernel. */
public record Product(List<Kernel> parts) implements Kernel {
    public Product {
        parts = Kernels.nonEmpty(parts);
    }

    @Override
    public double value(double[] x, double[] y) {
        return parts.stream().mapToDouble(part -> part.value(x, y)).reduce(1, (a, b) -> a * b);
    }

    @Override
    public String name() {
        return Kernels.join(parts, " * ");
    }
}

package dev.mercer.kernel;

import java.util.List;

/** The sum of one or more kernels, which is a kernel. */
public record Sum(List<Kernel> parts) implements Kernel {
    public Sum {
        parts = Kernels.nonEmpty(parts);
    }

    @Override
    public double value(double[] x, double[] y) {
        return parts.stream().mapToDouble(part -> part.value(x, y)).sum();
    }

    @Override
    public String name() {
        return Kernels.join(parts, " + ");
    }
}

package dev.mercer.internal.kernel;

import dev.mercer.kernel.Composite;
import dev.mercer.kernel.Kernel;
import dev.mercer.kernel.Metric;
import dev.mercer.kernel.ProfileKernel;
import dev.mercer.numeric.Expression;
import java.util.Optional;

/** Minus the distance between two rows. It is no kernel to fit with, but ranks rows as one does, and never underflows. */
public record Nearness(boolean manhattan) implements ProfileKernel {
    /** Nearness in the coordinates that {@code kernel} sees, summed over its terms; Euclidean if it measures no distance. */
    public static Kernel under(Kernel kernel) {
        return within(kernel).orElse(new Nearness(false));
    }

    private static Optional<Kernel> within(Kernel kernel) {
        if (kernel instanceof Mapped mapped) {
            return within(mapped.kernel()).map(inner -> new Mapped(mapped.features(), inner));
        } else if (kernel instanceof Projected projected) {
            return within(projected.kernel()).map(inner -> new Projected(projected.mixing(), inner));
        } else if (kernel instanceof Composite.Scaled scaled) {
            return within(scaled.kernel()).map(inner -> inner.withLengthScale(scaled.lengthScales()));
        } else if (kernel instanceof Composite.Weighted weighted) {
            return within(weighted.kernel()).map(inner -> inner.times(weighted.factor()));
        } else if (kernel instanceof Composite.Sum sum) {
            return sum.parts().stream().flatMap(part -> within(part).stream()).reduce(Kernel::plus);
        }
        return kernel instanceof ProfileKernel leaf && leaf.metric() != Metric.DOT_PRODUCT
                ? Optional.of(new Nearness(leaf.metric() == Metric.MANHATTAN))
                : Optional.empty();
    }

    @Override
    public Metric metric() {
        return manhattan ? Metric.MANHATTAN : Metric.SQUARED_EUCLIDEAN;
    }

    @Override
    public Expression profile() {
        return (manhattan ? Expression.distance() : Expression.distance().sqrt()).times(-1);
    }

    @Override
    public String name() {
        return "nearness";
    }
}

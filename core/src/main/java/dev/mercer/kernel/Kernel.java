package dev.mercer.kernel;

import dev.mercer.kernel.Composite.Product;
import dev.mercer.kernel.Composite.Scaled;
import dev.mercer.kernel.Composite.Sum;
import dev.mercer.kernel.Composite.Weighted;
import java.util.List;

/**
 * A symmetric, positive semidefinite function of two rows.
 *
 * <p>A kernel of your own may be any thread-safe function; it sees a text column as one-hot columns. If it depends on a
 * distance or a dot product alone, implement {@link ProfileKernel}, and it runs on vectors like the built-in ones.
 */
@FunctionalInterface
public interface Kernel {
    /** k(x, y), for two numeric rows of equal length. */
    double value(double[] x, double[] y);

    /** A short description for people. */
    default String name() {
        return "custom";
    }

    default Kernel plus(Kernel other) {
        return new Sum(List.of(this, other));
    }

    default Kernel times(Kernel other) {
        return new Product(List.of(this, other));
    }

    default Kernel times(double factor) {
        return new Weighted(factor, this);
    }

    /** This kernel on columns divided by one length scale, or by one each. */
    default Kernel withLengthScale(double... lengthScales) {
        return new Scaled(lengthScales, this);
    }
}

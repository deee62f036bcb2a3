package dev.mercer.internal.search;

import dev.mercer.internal.kernel.Linear;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.search.CompassSearch.Hyperparameter;
import dev.mercer.internal.search.descent.ColumnScale;
import dev.mercer.internal.search.descent.Quantiles;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Points;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;

/**
 * One kernel, and what the user has fixed about it.
 *
 * @param kernel at length scale 1, or with scales of its own, which {@code lengthScale} then multiplies
 * @param lengthScale tuned if absent
 */
public record KernelChoice(Kernel kernel, OptionalDouble lengthScale, ColumnScale scale) {

    private static final int SAMPLE_ROWS = 1000;

    /** The kernel as it is. */
    public static KernelChoice fixed(Kernel kernel) {
        return new KernelChoice(kernel, OptionalDouble.of(1), ColumnScale.AS_ENCODED);
    }

    /** The kernel at each length scale. */
    public DoubleFunction<Kernel> family(Points points) {
        return Quantiles.family(kernel, scale, points);
    }

    /** The length scale that was given, or else one at which the kernel tells typical rows apart. */
    public double typicalLengthScale(Points points) {
        if (!tunable()) {
            return lengthScale.orElse(1);
        }
        return scale == ColumnScale.RANK
                ? Math.sqrt(Math.max(points.columns(), 1))
                : WidthSearch.spread(points.select(Splitter.sample(points.rows(), SAMPLE_ROWS, Purpose.unseeded())));
    }

    /** The length scale of a linear kernel would only change the meaning of the cost or the radius. */
    private boolean tunable() {
        return lengthScale.isEmpty() && !(kernel instanceof Linear);
    }

    /** The length scale, as a search sees it. */
    public Hyperparameter width(Points points) {
        return new Hyperparameter(typicalLengthScale(points), /* factor= */ 2, /* reach= */ tunable() ? 7 : 0);
    }
}

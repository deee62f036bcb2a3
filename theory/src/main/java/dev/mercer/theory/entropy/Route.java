package dev.mercer.theory.entropy;

import dev.mercer.theory.Quantity;
import dev.mercer.theory.covering.GrowthCover;
import dev.mercer.theory.covering.SupCover;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;

/** One way to bound a class's covering number, of the kind {@code C}. */
public record Route<C extends GrowthCover>(Method method, C cover, DoubleFunction<List<Quantity>> steps) {
    /** The argument that a route follows. */
    public enum Method {
        SCALING("scaling", "scaling operator (Theorem 9.4)"),
        DIRECT("direct", "truncation and volume (added)"),
        PERIODIC_SCALING("periodic-scaling", "periodised, scaling operator (Lemma 9.5, Theorem 9.4)"),
        PERIODIC_DIRECT("periodic-direct", "periodised, truncation and volume (added)"),
        SERIES_SCALING("series-scaling", "power series, scaling operator (added)"),
        SERIES_DIRECT("series-direct", "power series, truncation and volume (added)"),
        PRODUCT("product", "scaling operator times Gaussian measure (added, by Lemma 9.3)"),
        GAUSSIAN_MEASURE("gaussian-measure", "any bounded kernel, by Gaussian measure (added)"),
        MAUREY("maurey", "any bounded kernel, Maurey and Carl (Theorem 9.3)"),
        ZHANG("zhang", "any bounded kernel (Zhang 2002)");

        private final String key;
        private final String description;

        Method(String key, String description) {
            this.key = key;
            this.description = description;
        }

        /** A short name that does not change. */
        public String key() {
            return key;
        }

        public String description() {
            return description;
        }
    }

    static Route<SupCover> of(Method method, ScalingBound bound) {
        Function<ScalingBound.Level, List<Quantity>> steps = level -> List.of(
                new Quantity("j*", level.effectiveDimension(), "effective dimension"),
                new Quantity("ln theta", level.lnTheta(), "log of the water level"));
        return new Route<>(
                method,
                bound,
                epsilon -> bound.levelAtRadius(epsilon).map(steps).orElse(List.of()));
    }

    static Route<SupCover> of(Method method, DirectBound bound) {
        Function<DirectBound.Cut, List<Quantity>> steps = cut -> List.of(
                new Quantity("J", cut.dimension(), "dimensions kept"),
                new Quantity("R sqrt(tail)", cut.truncation(), "radius spent on the dimensions dropped"));
        return new Route<>(
                method, bound, epsilon -> bound.cut(epsilon).map(steps).orElse(List.of()));
    }

    /** The intermediate quantities at one radius. */
    public List<Quantity> explain(double epsilon) {
        return steps.apply(epsilon);
    }
}

package dev.mercer.theory.risk;

import dev.mercer.theory.TailBound;
import dev.mercer.theory.covering.GrowthCover;
import dev.mercer.theory.covering.Offset;
import dev.mercer.theory.covering.SupCover;
import dev.mercer.theory.entropy.DimensionFree;
import dev.mercer.theory.entropy.KernelClass;
import dev.mercer.theory.entropy.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Every uniform bound on |risk − empirical risk| that a kernel class has: each route to its covering number with each
 * inequality that takes that kind of cover, and the baseline (§9.8.1). None depends on the sample, so the least of them
 * holds at the same δ.
 */
public record LearningCurves(KernelClass functions, Offset offset, Loss loss, double maureyConstant) {
    /** The step from a cover to a deviation. */
    public enum Inequality {
        /** {@link UniformConvergence}. */
        LEMMA_9_1("lemma-9.1"),
        /** {@link FreeRadiusBound#bySymmetrisation}. */
        SYMMETRISATION("symmetrisation"),
        /** {@link FreeRadiusBound#byFixedCover}. */
        FIXED_COVER("fixed-cover"),
        /** {@link RademacherBound}. */
        RADEMACHER("rademacher");

        private final String key;

        Inequality(String key) {
            this.key = key;
        }

        /** A short name that does not change. */
        public String key() {
            return key;
        }
    }

    /** One bound; the baseline has no route. */
    public record Curve(Optional<Route.Method> route, Inequality inequality, TailBound bound) {}

    /** With no offset, and the proved Maurey constant. */
    public LearningCurves(KernelClass functions, Loss loss) {
        this(functions, new Offset(0), loss, DimensionFree.MAUREY_CONSTANT);
    }

    public List<Curve> all() {
        List<Curve> curves = new ArrayList<>();
        for (Route<SupCover> route : functions.supRoutes()) {
            SupCover cover = remembered(route.cover()).withOffset(offset.bound());
            curves.addAll(onGrowth(route.method(), cover));
            curves.add(new Curve(
                    Optional.of(route.method()), Inequality.FIXED_COVER, FreeRadiusBound.byFixedCover(cover, loss)));
        }
        for (Route<GrowthCover> route : functions.growthRoutes(maureyConstant)) {
            curves.addAll(onGrowth(route.method(), route.cover().withOffset(offset.bound())));
        }
        TailBound baseline = new RademacherBound(functions.supNorm() + offset.bound(), loss);
        curves.add(new Curve(Optional.empty(), Inequality.RADEMACHER, baseline));
        return List.copyOf(curves);
    }

    private List<Curve> onGrowth(Route.Method route, GrowthCover cover) {
        return List.of(
                new Curve(Optional.of(route), Inequality.LEMMA_9_1, new UniformConvergence(cover, loss)),
                new Curve(
                        Optional.of(route), Inequality.SYMMETRISATION, FreeRadiusBound.bySymmetrisation(cover, loss)));
    }

    /** The inequalities search over much the same radii. */
    private static SupCover remembered(SupCover cover) {
        Map<Double, Double> known = new ConcurrentHashMap<>();
        return epsilon -> known.computeIfAbsent(epsilon, cover::ln);
    }
}

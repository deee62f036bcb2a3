package dev.mercer.theory.entropy;

import dev.mercer.theory.Assume;
import dev.mercer.theory.Quantity;
import dev.mercer.theory.calculus.Search;
import dev.mercer.theory.covering.SupCover;
import dev.mercer.theory.entropy.Route.Method;
import dev.mercer.theory.space.Lattice;
import dev.mercer.theory.spectrum.Spectrum;
import dev.mercer.theory.spectrum.StationaryKernel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleFunction;
import java.util.function.Function;

/**
 * Bounds a stationary kernel's class on the unit cube through the periodised kernel k_v, at the best period: N(ε) for k
 * is at most N(ε − R√τ) for k_v. A longer period makes τ smaller and the spectrum flatter.
 */
final class Periodisation {
    /** The periods are v = 1 + s·i/4 for i from 4 to 40, and then grow by 10% a step for heavy tails. */
    private static final int EVEN_STEPS = 37;

    private static final int STEPS = 400;

    /** The bound ripples with the period, so the scan goes on until it has clearly risen. */
    private static final double CLEAR_RISE = 1.1;

    private final StationaryKernel kernel;
    private final Lattice frequencies;
    private final double s;
    private final double radius;
    private final Map<Long, Period> periods = new ConcurrentHashMap<>();

    private record Period(double length, double cost, Spectrum spectrum) {}

    private record Choice(Period period, Route<SupCover> route, double lnN) {}

    Periodisation(StationaryKernel kernel, int d, double s, double radius) {
        this.kernel = kernel;
        this.frequencies = new Lattice(d);
        this.s = s;
        this.radius = Assume.positive("R", radius);
    }

    List<Route<SupCover>> routes() {
        return List.of(
                route(
                        Method.PERIODIC_SCALING,
                        spectrum -> Route.of(Method.SCALING, new ScalingBound(spectrum, radius))),
                route(Method.PERIODIC_DIRECT, spectrum -> Route.of(Method.DIRECT, new DirectBound(spectrum, radius))));
    }

    private Route<SupCover> route(Method method, Function<Spectrum, Route<SupCover>> inner) {
        SupCover cover = epsilon -> best(inner, epsilon).map(Choice::lnN).orElse(Double.POSITIVE_INFINITY);
        DoubleFunction<List<Quantity>> steps = epsilon ->
                best(inner, epsilon).map(choice -> steps(choice, epsilon)).orElse(List.of());
        return new Route<>(method, cover, steps);
    }

    private static List<Quantity> steps(Choice choice, double epsilon) {
        List<Quantity> steps = new ArrayList<>();
        steps.add(new Quantity("v/L", choice.period.length, "best period, in sides of the box"));
        steps.add(new Quantity("R sqrt(tau)", choice.period.cost, "radius spent on getting back to the kernel itself"));
        steps.addAll(choice.route.explain(epsilon - choice.period.cost));
        return steps;
    }

    private Optional<Choice> best(Function<Spectrum, Route<SupCover>> inner, double epsilon) {
        Assume.positive("epsilon", epsilon);
        // Far outside this range a period differs from the side by less than rounding, or overflows.
        if (s < 1e-6 || s > 1e80) {
            return Optional.empty();
        }
        Choice best = null;
        long first = Search.first(0, step -> step >= STEPS || period(step).cost < epsilon);
        for (long step = first; step < Math.min(STEPS, first + EVEN_STEPS); step++) {
            Period period = period(step);
            Route<SupCover> route = inner.apply(period.spectrum);
            double lnN = route.cover().ln(epsilon - period.cost);
            if (best == null || lnN < best.lnN) {
                best = new Choice(period, route, lnN);
            } else if (lnN >= CLEAR_RISE * best.lnN) {
                break;
            }
        }
        return Optional.ofNullable(best);
    }

    private Period period(long step) {
        return periods.computeIfAbsent(step, i -> {
            double gap = i < EVEN_STEPS ? (double) (i + 4) / 4 : 10 * Math.pow(1.1, (double) (i + 1 - EVEN_STEPS));
            double length = 1 + s * gap;
            double tau = Math.max(Double.MIN_NORMAL, kernel.transfer(frequencies.n(), s, length, 1));
            return new Period(length, radius * Math.sqrt(tau), kernel.periodised(frequencies, s, length));
        });
    }
}

package dev.mercer.theory.risk;

import dev.mercer.internal.statistics.Minimum;
import dev.mercer.theory.Assume;
import dev.mercer.theory.Quantity;
import dev.mercer.theory.TailBound;
import dev.mercer.theory.calculus.Search;
import dev.mercer.theory.covering.GrowthCover;
import dev.mercer.theory.covering.GrowthCover.Growth;
import dev.mercer.theory.covering.SupCover;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * Uniform bounds on |risk − empirical risk| in which the cover's radius η is free. It may be chosen to make the bound
 * least, since it does not depend on the sample. For a loss in [0, 1] both read ε = 2η + g/√m + √((ln N(η) + ln(p/δ)) /
 * am). Neither is in the paper; both are much smaller than {@link UniformConvergence}.
 */
public final class FreeRadiusBound extends TailBound {
    /** Given ε, the radii tried are the hundredths of it below one half. */
    private static final int HUNDREDTHS = 49;

    private final GrowthCover cover;
    private final Loss loss;
    private final double ghostGap;
    private final double rate;
    private final double lnTails;

    private FreeRadiusBound(GrowthCover cover, Loss loss, double ghostGap, double rate, int tails) {
        super(loss.maximum());
        this.cover = cover;
        this.loss = loss;
        this.ghostGap = ghostGap;
        this.rate = rate;
        this.lnTails = Math.log(tails);
    }

    /** By a second sample: ε = 2η + 1/√(2m) + √(2(ln N(η, 2m) + ln(4/δ)) / m). */
    public static FreeRadiusBound bySymmetrisation(GrowthCover cover, Loss loss) {
        return new FreeRadiusBound(cover, loss, Math.sqrt(0.5), 0.5, 4);
    }

    /** By Hoeffding's inequality at each centre, which must be fixed in advance: ε = 2η + √((ln N(η) + ln(2/δ)) / 2m). */
    public static FreeRadiusBound byFixedCover(SupCover cover, Loss loss) {
        return new FreeRadiusBound(cover, loss, 0, 2, 2);
    }

    /** The deviation at one radius η, given as a share of the loss's maximum. */
    public double epsilonAt(double eta, double m, double delta) {
        double lnDelta = Math.log(Assume.fraction("delta", delta));
        return loss.maximum() * deviation(Assume.positive("eta", eta), Assume.count("m", m), lnDelta);
    }

    @Override
    protected double epsilon(double m, double lnDelta) {
        double lnSmallest = Math.log(1e-3) - Math.log(m) / 2;
        return loss.maximum()
                * Minimum.of(lnEta -> deviation(Math.exp(lnEta), m, lnDelta), lnSmallest, Math.log(0.5), 0.02)
                        .value();
    }

    @Override
    protected double rows(double epsilon, double lnDelta) {
        double share = share(epsilon);
        return overRadii(share, eta -> {
                    Growth growth = growth(eta);
                    return RowSolver.least(m -> Math.pow(spread(growth, m, lnDelta) / (share - 2 * eta), 2));
                })
                .value();
    }

    @Override
    protected double lnFailure(double m, double epsilon) {
        return leastFailure(m, share(epsilon)).value();
    }

    @Override
    protected List<Quantity> steps(double m, double epsilon) {
        double eta = share(epsilon) * leastFailure(m, share(epsilon)).at() / 100;
        return List.of(
                new Quantity("eta", eta, "radius of the losses' cover, as a share of W"),
                new Quantity("ln N", growth(eta).ln(RowSolver.doubled(m)), "log of the covering number there"),
                new Quantity("2 eta W", 2 * eta * loss.maximum(), "the part of epsilon spent on the cover"));
    }

    private Minimum leastFailure(double m, double share) {
        return overRadii(share, eta -> {
            double room = Math.max(0, share - 2 * eta - ghostGap / Math.sqrt(m));
            return lnTails + growth(eta).ln(RowSolver.doubled(m)) - Math.min(Double.MAX_VALUE, rate * m * room * room);
        });
    }

    private static Minimum overRadii(double share, DoubleUnaryOperator atRadius) {
        return Search.minimumOfWhole(i -> atRadius.applyAsDouble(share * (double) i / 100), 1, HUNDREDTHS);
    }

    private double deviation(double eta, double m, double lnDelta) {
        return 2 * eta + spread(growth(eta), m, lnDelta) / Math.sqrt(m);
    }

    /** What multiplies 1/√m. */
    private double spread(Growth growth, double m, double lnDelta) {
        return ghostGap + Math.sqrt((growth.ln(RowSolver.doubled(m)) + lnTails - lnDelta) / rate);
    }

    private Growth growth(double eta) {
        return cover.at(loss.functionRadius(eta * loss.maximum()));
    }

    private double share(double epsilon) {
        return Math.min(1e300, epsilon / loss.maximum());
    }
}

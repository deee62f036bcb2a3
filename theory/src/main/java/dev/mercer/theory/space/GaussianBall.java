package dev.mercer.theory.space;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;
import dev.mercer.theory.calculus.Search;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/**
 * The ball of radius R in the space of exp(−‖x − t‖²/c²), for points within distance r of some centre in ℝⁿ. Cutting
 * the Taylor features at degree T loses R·√P(Poisson(2r²/c²) &gt; T).
 */
public record GaussianBall(double n, double width, double domainRadius, double radius) implements TruncatedBall {
    public GaussianBall {
        Assume.count("n", n);
        Assume.positive("c", width);
        Assume.positive("r", domainRadius);
        Assume.positive("R", radius);
    }

    @Override
    public double kappa() {
        return 1;
    }

    @Override
    public double order(double eta) {
        double mean = Math.max(Double.MIN_NORMAL, 2 * Math.pow(domainRadius / width, 2));
        double lnAllowed = 2 * (Logs.ratio(eta, radius) - Logs.LN_2);
        if (mean > 1e12) {
            return Double.POSITIVE_INFINITY;
        }
        return (double) Search.first(0, degree -> lnPoissonTail(mean, (double) degree) <= lnAllowed);
    }

    @Override
    public double rank(double order) {
        return Double.isFinite(order) ? Logs.whole(Logs.binomial(n, order)) : order;
    }

    private static double lnPoissonTail(double mean, double degree) {
        double tail = RegularizedGamma.P.value(degree + 1, mean);
        // Where the tail underflows, its terms fall faster than a geometric series.
        return tail > 1e-290 ? Math.log(tail) : Logs.poisson(mean, degree + 1) - Math.log1p(-mean / (degree + 2));
    }
}

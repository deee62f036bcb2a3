package dev.mercer.theory.risk;

import dev.mercer.theory.Quantity;
import dev.mercer.theory.TailBound;
import dev.mercer.theory.calculus.Search;
import dev.mercer.theory.covering.GrowthCover;
import dev.mercer.theory.covering.GrowthCover.Growth;
import java.util.List;

/**
 * Lemma 9.1 (Alon, Ben-David, Cesa-Bianchi and Haussler 1997), whose solution for ε is the learning curve of (9.14) to
 * (9.16). For a loss in [0, 1], some function's risk is more than ε from its empirical risk with probability at most
 * 12m N(ε/6, 2m) exp(−ε²m/36). The lemma asks for m ≥ 2/ε², without which that is above 1 anyway.
 */
public final class UniformConvergence extends TailBound {
    private final GrowthCover cover;
    private final Loss loss;

    public UniformConvergence(GrowthCover cover, Loss loss) {
        super(loss.maximum());
        this.cover = cover;
        this.loss = loss;
    }

    @Override
    protected double lnFailure(double m, double epsilon) {
        double lnEvents = lnEvents(growth(epsilon), m);
        return Double.isInfinite(lnEvents) ? lnEvents : lnEvents - m * rate(epsilon);
    }

    @Override
    protected double rows(double epsilon, double lnDelta) {
        Growth growth = growth(epsilon);
        return RowSolver.least(m -> (lnEvents(growth, m) - lnDelta) / rate(epsilon));
    }

    @Override
    protected double epsilon(double m, double lnDelta) {
        return loss.maximum() * Search.least(share -> lnFailure(m, share * loss.maximum()) <= lnDelta, 1e-7);
    }

    @Override
    protected List<Quantity> steps(double m, double epsilon) {
        double lnN = growth(epsilon).ln(RowSolver.doubled(m));
        return List.of(
                new Quantity("eta", loss.functionRadius(epsilon / 6), "radius of the functions' cover, epsilon / 6C"),
                new Quantity("ln N", lnN, "log of the covering number on 2m points"),
                new Quantity("exponent", m * rate(epsilon), "m (epsilon/W)^2 / 36"),
                new Quantity("ln delta", lnFailure(m, epsilon), "ln 12m + ln N - exponent"));
    }

    private Growth growth(double epsilon) {
        return cover.at(loss.functionRadius(epsilon / 6));
    }

    private static double lnEvents(Growth growth, double m) {
        return Math.log(12) + Math.log(m) + growth.ln(RowSolver.doubled(m));
    }

    private double rate(double epsilon) {
        return Math.min(Double.MAX_VALUE, Math.pow(epsilon / loss.maximum(), 2) / 36);
    }
}

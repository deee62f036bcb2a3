package dev.mercer.theory.risk;

import dev.mercer.theory.Assume;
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
    private static final Constants LEMMA_9_1 = new Constants(12, 1, 36, 2);

    private final GrowthCover cover;
    private final Loss loss;
    private final Constants constants;

    /** The cover is taken at ε over this. */
    private final int refinement;

    private final boolean doubleSample;

    /**
     * Those of (9.14), the form that such lemmas share: δ = c₁mᵏ N(ε, m) exp(−εᵝm/c₂). Only some theorem about the loss and
     * the class can supply them. A β below 2 needs more than bounded losses, such as a convex class.
     */
    public record Constants(double c1, double k, double c2, double beta) {
        public Constants {
            Assume.positive("c1", c1);
            Assume.nonNegative("k", k);
            Assume.positive("c2", c2);
            Assume.that(beta >= 1 && beta <= 2, "the exponent lies between 1 and 2", "got " + Assume.show(beta));
        }
    }

    public UniformConvergence(GrowthCover cover, Loss loss) {
        this(cover, loss, LEMMA_9_1, 6, true);
    }

    private UniformConvergence(
            GrowthCover cover, Loss loss, Constants constants, int refinement, boolean doubleSample) {
        super(loss.maximum());
        this.cover = cover;
        this.loss = loss;
        this.constants = constants;
        this.refinement = refinement;
        this.doubleSample = doubleSample;
    }

    /** (9.14) with the caller's constants, for losses in [0, 1]. Its solution for ε is (9.16). */
    public static UniformConvergence general(GrowthCover cover, Constants constants) {
        return new UniformConvergence(cover, Loss.UNIT, constants, 1, false);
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
        return List.of(
                new Quantity(
                        "eta",
                        loss.functionRadius(epsilon / refinement),
                        "radius of the functions' cover" + (doubleSample ? ", epsilon / 6C" : "")),
                new Quantity(
                        "ln N",
                        growth(epsilon).ln(points(m)),
                        "log of the covering number on " + (doubleSample ? "2m" : "m") + " points"),
                new Quantity(
                        "exponent",
                        m * rate(epsilon),
                        "m (epsilon/W)^" + Assume.show(constants.beta) + " / " + Assume.show(constants.c2)),
                new Quantity(
                        "ln delta",
                        lnFailure(m, epsilon),
                        (doubleSample ? "ln 12m" : "ln c1(m)") + " + ln N - exponent"));
    }

    private Growth growth(double epsilon) {
        return cover.at(loss.functionRadius(epsilon / refinement));
    }

    private double points(double m) {
        return doubleSample ? RowSolver.doubled(m) : m;
    }

    private double lnEvents(Growth growth, double m) {
        return Math.log(constants.c1) + constants.k * Math.log(m) + growth.ln(points(m));
    }

    private double rate(double epsilon) {
        return Math.min(Double.MAX_VALUE, Math.pow(epsilon / loss.maximum(), constants.beta) / constants.c2);
    }
}

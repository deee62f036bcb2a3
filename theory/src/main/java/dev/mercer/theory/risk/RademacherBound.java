package dev.mercer.theory.risk;

import dev.mercer.theory.Assume;
import dev.mercer.theory.Quantity;
import dev.mercer.theory.TailBound;
import dev.mercer.theory.calculus.Logs;
import java.util.List;

/**
 * The baseline that needs no cover, and is not in the paper: every risk is within 2C(Rκ + B)/√m + W√(ln(2/δ)/2m) of its
 * empirical risk. It ignores the dimension and needs rows in proportion to R², where covers need a power of ln R.
 */
public final class RademacherBound extends TailBound {
    private final double complexity;
    private final Loss loss;

    /** Takes Rκ + B, the class's sup norm with its offset. */
    public RademacherBound(double supNorm, Loss loss) {
        super(loss.maximum());
        this.complexity = 2 * loss.lipschitz() * Assume.positive("R kappa + B", supNorm);
        this.loss = loss;
    }

    @Override
    protected double epsilon(double m, double lnDelta) {
        return spread(lnDelta) / Math.sqrt(m);
    }

    @Override
    protected double rows(double epsilon, double lnDelta) {
        return Math.pow(spread(lnDelta) / epsilon, 2);
    }

    @Override
    protected double lnFailure(double m, double epsilon) {
        double room = Math.max(0, epsilon - complexity / Math.sqrt(m)) / loss.maximum();
        return Logs.LN_2 - 2 * room * room * m;
    }

    @Override
    protected List<Quantity> steps(double m, double epsilon) {
        return List.of(new Quantity("complexity", complexity / Math.sqrt(m), "2C (R kappa + B) / sqrt(m)"));
    }

    private double spread(double lnDelta) {
        return complexity + loss.maximum() * Math.sqrt((Logs.LN_2 - lnDelta) / 2);
    }
}

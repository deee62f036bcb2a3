package dev.mercer.theory;

import java.util.List;

/**
 * A bound P(deviation &gt; ε) ≤ δ on m independent rows. Any two of m, ε and δ give the third. Everything that built
 * the bound must have been fixed before the rows were seen.
 */
public abstract class TailBound {
    private final double trivialEpsilon;

    /** Takes the deviation that cannot be passed anyway, from which on a statement is vacuous. */
    protected TailBound(double trivialEpsilon) {
        this.trivialEpsilon = trivialEpsilon;
    }

    /** The deviation that cannot be passed anyway, or infinity if there is none. */
    public final double trivialEpsilon() {
        return trivialEpsilon;
    }

    /** The fewest rows that give ε and δ. */
    public final Statement solveForRows(double epsilon, double delta) {
        return state(Math.max(1, Math.ceil(unroundedRows(epsilon, delta))), epsilon, Math.log(delta));
    }

    /** The least ε that m rows give at δ. */
    public final Statement solveForEpsilon(double m, double delta) {
        double lnDelta = Math.log(Assume.fraction("delta", delta));
        return state(m, epsilon(Assume.count("m", m), lnDelta), lnDelta);
    }

    /** The probability of passing ε on m rows. */
    public final Statement solveForDelta(double m, double epsilon) {
        double lnDelta = lnFailure(Assume.count("m", m), Assume.positive("epsilon", epsilon));
        return state(m, epsilon, Math.max(lnDelta, -Double.MAX_VALUE));
    }

    /** The rows that give ε and δ, before they are rounded up. */
    public final double unroundedRows(double epsilon, double delta) {
        return rows(Assume.positive("epsilon", epsilon), Math.log(Assume.fraction("delta", delta)));
    }

    /** The intermediate quantities behind one of this bound's statements. */
    public final List<Quantity> explain(Statement statement) {
        boolean finite = Double.isFinite(statement.rows()) && Double.isFinite(statement.epsilon());
        return finite && statement.epsilon() > 0 ? steps(statement.rows(), statement.epsilon()) : List.of();
    }

    protected abstract double lnFailure(double m, double epsilon);

    protected abstract double rows(double epsilon, double lnDelta);

    protected abstract double epsilon(double m, double lnDelta);

    protected abstract List<Quantity> steps(double m, double epsilon);

    private Statement state(double m, double epsilon, double lnDelta) {
        boolean informative = Double.isFinite(m) && epsilon < trivialEpsilon && lnDelta < 0;
        return new Statement(m, epsilon, lnDelta, !informative);
    }
}

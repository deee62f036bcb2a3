package dev.mercer.theory.sample;

import dev.mercer.theory.Assume;
import dev.mercer.theory.Quantity;
import dev.mercer.theory.TailBound;
import dev.mercer.theory.calculus.Search;
import dev.mercer.theory.space.FiniteClass;
import dev.mercer.theory.space.HypothesisSpace;
import java.util.ArrayList;
import java.util.List;

/** The one form of all the chapter's exponential bounds: P(bad event) ≤ p · 𝒩(H, η) · exp(−mε² / (V + Bε)). */
public final class ExponentialTail extends TailBound {
    /** The exponent of one row, ε² / (V + Bε). */
    record Rate(double v, double b) {
        double at(double epsilon) {
            return epsilon / (v / epsilon + b);
        }
    }

    /** A union over a cover of H at the radius η = scale · ε. */
    record Union(HypothesisSpace space, double scale) {
        static final Union SINGLE = new Union(new FiniteClass(1), 1);

        double eta(double epsilon) {
            return Math.min(Double.MAX_VALUE, Math.max(Double.MIN_VALUE, scale * epsilon));
        }
    }

    private final int tails;
    private final Union union;
    private final Rate rate;

    ExponentialTail(int tails, Union union, Rate rate, double trivialEpsilon) {
        super(trivialEpsilon);
        this.tails = tails;
        this.union = union;
        this.rate = rate;
    }

    /** The bound on a deviation in one direction, named in advance, which needs no factor 2. */
    public ExponentialTail oneSided() {
        Assume.that(union.equals(Union.SINGLE), "the bound is about one random variable", "it is about a class");
        return new ExponentialTail(1, union, rate, trivialEpsilon());
    }

    @Override
    protected double lnFailure(double m, double epsilon) {
        double lnEvents = lnEvents(epsilon);
        return Double.isInfinite(lnEvents) ? lnEvents : lnEvents - m * rate.at(epsilon);
    }

    @Override
    protected double rows(double epsilon, double lnDelta) {
        double lambda = lnEvents(epsilon) - lnDelta;
        return Double.isInfinite(lambda) ? lambda : lambda / rate.at(epsilon);
    }

    @Override
    protected double epsilon(double m, double lnDelta) {
        return Search.least(epsilon -> lnFailure(m, epsilon) <= lnDelta, 1e-13);
    }

    @Override
    protected List<Quantity> steps(double m, double epsilon) {
        List<Quantity> steps = new ArrayList<>();
        steps.add(new Quantity("p", tails, "tails counted"));
        String cover = "";
        if (!union.equals(Union.SINGLE)) {
            double eta = union.eta(epsilon);
            steps.add(new Quantity("eta", eta, "radius of the cover"));
            steps.addAll(union.space.explain(eta));
            steps.add(new Quantity("ln N", union.space.covering().ln(eta), "log of the covering number at eta"));
            cover = " + ln N";
        }
        steps.add(new Quantity("V", rate.v, "variance term"));
        steps.add(new Quantity("B", rate.b, "range term"));
        steps.add(new Quantity("exponent", m * rate.at(epsilon), "m epsilon^2 / (V + B epsilon)"));
        steps.add(new Quantity("ln delta", lnFailure(m, epsilon), "ln p" + cover + " - exponent"));
        return steps;
    }

    private double lnEvents(double epsilon) {
        return Math.log(tails) + union.space.covering().ln(union.eta(epsilon));
    }
}

package dev.mercer.theory.risk;

import dev.mercer.internal.statistics.BinaryKl;
import dev.mercer.theory.Assume;
import dev.mercer.theory.Quantity;
import dev.mercer.theory.calculus.Logs;
import dev.mercer.theory.covering.GrowthCover;
import dev.mercer.theory.covering.Offset;
import dev.mercer.theory.covering.SupCover;
import dev.mercer.theory.entropy.KernelClass;
import java.util.List;

/**
 * The error rate of the classifier sign(f), from the share ê of m rows with y·f(x) ≤ γ and the covering number at γ/2.
 * The class and γ must be fixed in advance, or chosen through a {@link Structure}. The paper only points to such bounds.
 */
public record MarginBound(double margin, double marginError, double m, double delta) {
    public MarginBound {
        Assume.positive("gamma", margin);
        Assume.that(marginError >= 0 && marginError <= 1, "0 <= margin error <= 1", "got " + Assume.show(marginError));
        Assume.count("m", m);
        Assume.fraction("delta", delta);
    }

    /** Anthony and Bartlett (1999), Theorem 10.1: error ≤ ê + √(8(ln N(γ/2, 2m) + ln(2/δ)) / m). It may pass 1. */
    public double byGrowth(GrowthCover cover) {
        return marginError + Math.sqrt(8 * (cover.at(radius()).ln(RowSolver.doubled(m)) + Logs.ratio(2, delta)) / m);
    }

    /** Chernoff's bound at each centre: kl(ê, error) ≤ (ln N(γ/2) + ln(1/δ)) / m. */
    public double bySup(SupCover cover) {
        return BinaryKl.upperInverse(marginError, (cover.ln(radius()) - Math.log(delta)) / m);
    }

    /** The lesser of the two for a kernel's class. Which that is depends on the sample, so each gets half of δ. */
    public double of(KernelClass functions, Offset offset) {
        GrowthCover growth = functions.growth().withOffset(offset.bound());
        if (functions.supRoutes().isEmpty()) {
            return byGrowth(growth);
        }
        MarginBound half = new MarginBound(margin, marginError, m, delta / 2);
        return Math.min(half.byGrowth(growth), half.bySup(functions.sup().withOffset(offset.bound())));
    }

    /** The intermediate quantities of {@link #of}. */
    public List<Quantity> explain(KernelClass functions, Offset offset) {
        double onPoints = functions.growth().withOffset(offset.bound()).ln(radius(), RowSolver.doubled(m));
        double inSupNorm = functions.sup().withOffset(offset.bound()).ln(radius());
        return List.of(
                new Quantity("gamma/2", radius(), "radius of the cover"),
                new Quantity("ln N on 2m", onPoints, "log of the covering number on any 2m points"),
                new Quantity("ln N sup", inSupNorm, "the same in the sup norm"));
    }

    /** γ/2, at which the class is covered. */
    private double radius() {
        return Math.max(Double.MIN_VALUE, margin / 2);
    }
}

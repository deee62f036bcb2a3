package dev.mercer.theory.spectrum;

import dev.mercer.numeric.InputException;
import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;
import dev.mercer.theory.calculus.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A kernel's feature map Φ, split into blocks b = 1, 2, … of dimension g_b with ‖Φ_b(x)‖² ≤ g_b μ_b at every x, and
 * μ non-increasing. Eigenvalues λ whose eigenfunctions obey |ψ| ≤ C_k give μ = C_k² λ (9.18). Blocks are computed on
 * demand, and a spectrum may be shared between threads.
 */
public abstract class Spectrum {
    /** A tail is summed term by term until the bound on the rest is this small a part of it. */
    private static final double LN_NEGLIGIBLE = Math.log(1e-12);

    /** A tail that falls too slowly for that is summed this many blocks further than it starts. */
    private static final int FURTHER_BLOCKS = 1000;

    private List<Head> heads = List.of();
    private double[] multiplicities = {};
    private boolean complete;

    /**
     * The first b blocks, and what is known of the rest.
     *
     * @param dimension J_b = Σ g_i
     * @param lnProduct Σ g_i ln μ_i, or an upper bound on it
     * @param lnTail ln of a proved upper bound on Σ g_i μ_i over the later blocks
     */
    public record Head(long blocks, double dimension, double lnProduct, double lnTail) {}

    /** ln μ_b, for every block that is reached and the one after. */
    public abstract double lnMu(long block);

    /** g_b, which may pass 2⁶³. */
    public abstract double multiplicity(long block);

    /** Whether the block can be computed in doubles, and quickly. Bounds that need a later one are infinite. */
    public abstract boolean reaches(long block);

    /** ln of a closed-form bound on Σ g_i μ_i past block b ≥ 1. */
    protected abstract double lnRemainder(long block);

    /** The kernel's true eigenvalues for a probability measure, if they are known. Envelopes give none. */
    public Optional<Eigenvalues> eigenvalues() {
        return Optional.empty();
    }

    /** κ, a bound on √k(x,x). */
    public double kappa() {
        return Math.exp(head(0).lnTail / 2);
    }

    /**
     * Proposition 9.1: multiplying block b by s_b puts every Φ(x) in the ball of radius √(Σ s_b² g_b μ_b). Blocks past the
     * list take its last factor.
     */
    public final double scaledRadius(double[] factors) {
        Assume.count("the number of factors", factors.length);
        Assume.that(reaches(factors.length), "each factor has a block", "there are " + factors.length + " factors");
        double lnSquare = Double.NEGATIVE_INFINITY;
        for (int block = 1; block <= factors.length; block++) {
            double lnMass =
                    block < factors.length ? Math.log(multiplicity(block)) + lnMu(block) : head(block - 1L).lnTail;
            lnSquare = Logs.sum(lnSquare, 2 * Math.log(Assume.positive("scaling", factors[block - 1])) + lnMass);
        }
        return Math.exp(lnSquare / 2);
    }

    /** The first b ≥ 0 blocks, which must be reached. */
    public synchronized Head head(long block) {
        if (block < 0 || (block > 0 && !reaches(block))) {
            throw new InputException("block " + block + " of this spectrum cannot be computed");
        }
        while (!complete && !settled(block)) {
            tabulate(Math.max(32, 2 * heads.size()));
        }
        return heads.get((int) block);
    }

    /** Σ g_b over the blocks from {@code first} to {@code last}. */
    public synchronized double dimensionOf(long first, long last) {
        double dimension = 0;
        for (long block = first, end = head(last).blocks; block <= end; block++) {
            dimension += multiplicities[(int) block];
        }
        return dimension;
    }

    /** The first head that meets a condition which all later ones meet too, if it is reached. */
    public final Optional<Head> first(Predicate<Head> condition) {
        long block = Search.first(1, b -> !reaches(b) || condition.test(head(b)));
        return reaches(block) ? Optional.of(head(block)) : Optional.empty();
    }

    private boolean settled(long block) {
        if (block >= heads.size()) {
            return false;
        }
        double lnRest = heads.get(heads.size() - 1).lnTail;
        return lnRest < Double.POSITIVE_INFINITY
                && (lnRest <= heads.get((int) block).lnTail + LN_NEGLIGIBLE || heads.size() > block + FURTHER_BLOCKS);
    }

    /** Tails are added from the far end: a tail taken as the trace less the head would lose every digit. */
    private void tabulate(int wanted) {
        int size = 0;
        while (size < wanted && reaches(size + 1L)) {
            size++;
        }
        complete = size < wanted;
        multiplicities = new double[size + 1];
        double[] lnMu = new double[size + 1];
        double[] lnTail = new double[size + 1];
        lnTail[size] = size == 0 ? Double.POSITIVE_INFINITY : lnRemainder(size);
        for (int b = size; b > 0; b--) {
            lnMu[b] = lnMu(b);
            multiplicities[b] = multiplicity(b);
            lnTail[b - 1] = Logs.sum(lnTail[b], Math.log(multiplicities[b]) + lnMu[b]);
        }
        heads = new ArrayList<>(List.of(new Head(0, 0, 0, lnTail[0])));
        for (int b = 1; b <= size; b++) {
            Head before = heads.get(b - 1);
            double g = multiplicities[b];
            heads.add(new Head(b, before.dimension + g, before.lnProduct + g * lnMu[b], lnTail[b]));
        }
    }
}

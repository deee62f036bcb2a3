package dev.mercer.internal.statistics;

/** The Kullback-Leibler divergence between two coins, and its inverse. */
public final class BinaryKl {
    private BinaryKl() {}

    /** kl(p, q) = p ln(p/q) + (1 − p) ln((1 − p)/(1 − q)), with 0 ln 0 = 0. */
    public static double divergence(double p, double q) {
        double heads = p == 0 ? 0 : p * Math.log(p / q);
        double tails = p == 1 ? 0 : (1 - p) * (Math.log1p(-p) - Math.log1p(-q));
        return heads + tails;
    }

    /** The largest q with kl(p, q) ≤ {@code radius}, rounded up. */
    public static double upperInverse(double p, double radius) {
        return SafeSearch.leastAbove(p, 1, q -> divergence(p, q) > radius);
    }
}

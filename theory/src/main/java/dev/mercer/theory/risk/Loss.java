package dev.mercer.theory.risk;

import dev.mercer.theory.Assume;

/**
 * A loss with values in [0, W] that is C-Lipschitz in the prediction. An ε/C-cover of a class is then an ε-cover of its
 * losses (Lemma 9.2).
 */
public record Loss(double lipschitz, double maximum) {
    /** C = W = 1, such as the absolute error of values in [0, 1]. */
    public static final Loss UNIT = new Loss(1, 1);

    public Loss {
        Assume.positive("C", lipschitz);
        Assume.positive("W", maximum);
    }

    /** Corollary 9.1: |f(x) − y|ᵖ/p, for targets in [a, b] and predictions clipped to it. */
    public static Loss power(double p, double a, double b) {
        Assume.that(Assume.finite("p", p) >= 1, "p >= 1", "got " + Assume.show(p));
        double width = Assume.positive("b - a", b - a);
        return new Loss(Math.pow(width, p - 1), Math.pow(width, p) / p);
    }

    /** (f(x) − y)², under the same conditions. */
    public static Loss squared(double a, double b) {
        Loss half = power(2, a, b);
        return new Loss(2 * half.lipschitz, 2 * half.maximum);
    }

    /** The radius at which to cover the functions so that their losses are covered at this one. */
    double functionRadius(double lossRadius) {
        return Math.min(Double.MAX_VALUE, Math.max(Double.MIN_NORMAL, lossRadius / lipschitz));
    }
}

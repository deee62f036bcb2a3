package dev.mercer.theory.approximation;

import dev.mercer.theory.Assume;

/** D, the norm of the identity from L²(ν) to L²(ρ_X): D² is the largest density of ρ_X against ν. */
public record Distortion(double value) {
    /** For ν = ρ_X. */
    public static final Distortion NONE = new Distortion(1);

    public Distortion {
        Assume.positive("D", value);
    }

    /** For a uniform ρ_X against Lebesgue measure. */
    public static Distortion ofUniform(double volume) {
        return new Distortion(1 / Math.sqrt(Assume.positive("volume", volume)));
    }

    /** For two measures on the same finite set of points. */
    public static Distortion between(double[] rho, double[] nu) {
        Assume.sameLength("rho", rho, "nu", nu);
        double density = 0;
        for (int i = 0; i < rho.length; i++) {
            Assume.nonNegative("nu", nu[i]);
            if (Assume.nonNegative("rho", rho[i]) > 0) {
                Assume.that(nu[i] > 0, "rho has mass only where nu has", "nu has none at point " + (i + 1));
                density = Math.max(density, rho[i] / nu[i]);
            }
        }
        return new Distortion(Math.sqrt(density));
    }
}

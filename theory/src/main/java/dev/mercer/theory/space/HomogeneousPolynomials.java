package dev.mercer.theory.space;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/**
 * The homogeneous polynomials of degree d in n + 1 variables, on the unit sphere, with Weyl's inner product. That is
 * the space of the kernel ⟨x,t⟩ᵈ (Ch. I, Example 1; Ch. III, Proposition 6).
 */
public record HomogeneousPolynomials(int n, int degree) {
    public HomogeneousPolynomials {
        Assume.count("n", n);
        Assume.count("degree", degree);
    }

    public double dimension() {
        return Logs.whole(Logs.binomial(n, degree));
    }

    /** The ball of Weyl radius R, on which |f| ≤ R. */
    public FiniteBall ball(double radius) {
        return new FiniteBall(dimension(), radius);
    }

    /** Σ w_α v_α / C_α, where C_α is the multinomial coefficient of the listed exponents α. */
    public double inner(int[][] exponents, double[] w, double[] v) {
        Assume.sameLength("w", w, "v", v);
        assumeMonomials(exponents, w);
        double sum = 0;
        for (int term = 0; term < w.length; term++) {
            double lnMultinomial = Logs.factorial(degree);
            for (int power : exponents[term]) {
                lnMultinomial -= Logs.factorial(power);
            }
            sum += w[term] * v[term] * Math.exp(-lnMultinomial);
        }
        return sum;
    }

    public double norm(int[][] exponents, double[] w) {
        return Math.sqrt(inner(exponents, w, w));
    }

    /** Σ w_α x^α. */
    public double value(int[][] exponents, double[] w, double[] x) {
        assumeMonomials(exponents, w);
        Assume.that(x.length == n + 1, "x has n + 1 coordinates", "got " + x.length);
        double sum = 0;
        for (int term = 0; term < w.length; term++) {
            double monomial = w[term];
            for (int i = 0; i <= n; i++) {
                monomial *= Math.pow(x[i], exponents[term][i]);
            }
            sum += monomial;
        }
        return sum;
    }

    private void assumeMonomials(int[][] exponents, double[] w) {
        Assume.that(exponents.length == w.length, "each monomial has one coefficient", "got " + w.length);
        Set<String> seen = new HashSet<>();
        for (int[] alpha : exponents) {
            String shown = Arrays.toString(alpha);
            boolean homogeneous = Arrays.stream(alpha).allMatch(power -> power >= 0)
                    && Arrays.stream(alpha).sum() == degree;
            Assume.that(
                    alpha.length == n + 1 && homogeneous && seen.add(shown),
                    "the monomials are distinct, of degree d in n + 1 variables",
                    "got the exponents " + shown);
        }
    }
}

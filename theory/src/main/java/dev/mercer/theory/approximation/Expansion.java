package dev.mercer.theory.approximation;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Search;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A function a = Σ a_k φ_k in the eigenbasis of a positive operator A with eigenvalues λ_k. Both Ch. II, Theorem 3 and
 * Ch. III, Proposition 7 shrink its coefficients one by one.
 */
public final class Expansion {
    private final double[] eigenvalues;
    private final double[] coefficients;

    public Expansion(double[] eigenvalues, double[] coefficients) {
        Assume.sameLength("lambda", eigenvalues, "a", coefficients);
        this.eigenvalues = eigenvalues.clone();
        this.coefficients = coefficients.clone();
        Arrays.stream(this.eigenvalues).forEach(value -> Assume.nonNegative("lambda", value));
        Arrays.stream(this.coefficients).forEach(value -> Assume.finite("a", value));
    }

    /**
     * The b that minimises ‖b − a‖² + γ‖A⁻ˢb‖².
     *
     * @param squaredDistance ‖b − a‖²
     * @param squaredNorm ‖A⁻ˢb‖²
     */
    public record Shrunk(List<Double> coefficients, double gamma, double squaredDistance, double squaredNorm) {
        /** The least value, which the paper calls 𝒦(a, γ). */
        public double minimum() {
            return gamma == 0 ? squaredDistance : squaredDistance + gamma * squaredNorm;
        }
    }

    /** ‖A⁻ʳa‖, the Q of Theorem 4; at r/2, that of Theorem 6. */
    public double norm(double r) {
        double sum = 0;
        for (int k = 0; k < coefficients.length; k++) {
            sum += coefficients[k] == 0 ? 0 : Math.pow(coefficients[k] / Math.pow(eigenvalues[k], r), 2);
        }
        return Math.sqrt(sum);
    }

    /** Theorem 3(1): b_k = a_k λ_k²ˢ / (λ_k²ˢ + γ). */
    public Shrunk penalised(double s, double gamma) {
        return shrink(Assume.positive("s", s), Assume.positive("gamma", gamma));
    }

    /** Theorem 3(1), corrected: the least value is at most γ^(r/s) ‖A⁻ʳa‖². */
    public double penalisedBound(Smoothness orders, double gamma) {
        return Math.pow(Assume.positive("gamma", gamma), orders.r() / orders.s()) * Math.pow(norm(orders.r()), 2);
    }

    /** Theorem 3(2): the nearest b with ‖A⁻ˢb‖ ≤ R. Its γ is 0 if the ball's edge is not reached. */
    public Shrunk nearestInBall(double s, double radius) {
        Assume.positive("R", radius);
        Shrunk free = shrink(Assume.positive("s", s), 0);
        return Math.sqrt(free.squaredNorm) <= radius
                ? free
                : shrink(s, Search.least(gamma -> Math.sqrt(shrink(s, gamma).squaredNorm) <= radius));
    }

    /** Theorem 3(2): the distance to that ball is at most R^(−r/(s−r)) ‖A⁻ʳa‖^(s/(s−r)). */
    public double distanceBound(Smoothness orders, double radius) {
        double lnRadius = Math.log(Assume.positive("R", radius));
        return Math.exp((orders.normPower() * Math.log(norm(orders.r())) - orders.decay() * lnRadius) / 2);
    }

    /**
     * Ch. III, Proposition 7, where this is f_ρ and A is L_K for ν = ρ_X: the minimiser f_γ = (L_K + γ)⁻¹ L_K f_ρ of
     * 𝓔(f) + γ‖f‖²_K. Its least value is the noise plus {@link Shrunk#minimum}.
     */
    public Shrunk regularised(double gamma) {
        return penalised(0.5, gamma);
    }

    private Shrunk shrink(double s, double gamma) {
        List<Double> shrunk = new ArrayList<>();
        double distance = 0;
        double norm = 0;
        for (int k = 0; k < coefficients.length; k++) {
            double root = Math.min(Double.MAX_VALUE, Math.max(Double.MIN_VALUE, Math.pow(eigenvalues[k], s)));
            double penalty = eigenvalues[k] == 0 ? Double.POSITIVE_INFINITY : gamma / root / root;
            double kept = coefficients[k] / (1 + penalty);
            shrunk.add(kept);
            distance += Math.pow(coefficients[k] / (1 + 1 / penalty), 2);
            norm += Math.pow(kept / root, 2);
        }
        return new Shrunk(List.copyOf(shrunk), gamma, distance, norm);
    }
}

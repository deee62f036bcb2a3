package dev.mercer.theory.sample;

import dev.mercer.theory.Assume;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** A law ρ on finitely many pairs (x, y), on which every error of Ch. I, §1 and §3 is an exact sum. */
public record FiniteLaw(List<Atom> atoms) {
    /** One pair and its probability. */
    public record Atom(double x, double y, double probability) {
        public Atom {
            // Adding zero makes -0.0 and 0.0 the same point.
            x = Assume.finite("x", x) + 0.0;
            Assume.finite("y", y);
            Assume.positive("probability", probability);
        }
    }

    /** Ch. I, (1): 𝓔(f_z) = sample error + approximation error. The second includes the noise. */
    public record Decomposition(double sampleError, double approximationError) {}

    public FiniteLaw {
        atoms = List.copyOf(atoms);
        double total = atoms.stream().mapToDouble(Atom::probability).sum();
        Assume.that(Math.abs(total - 1) < 1e-9, "the probabilities sum to 1", "they sum to " + total);
    }

    /** 𝓔(f) = E(f(x) − y)². */
    public double error(DoubleUnaryOperator f) {
        return expectation(atom -> squaredResidual(f, atom));
    }

    /** The regression function f_ρ(x) = E[y | x], at the points x of this law. */
    public DoubleUnaryOperator regressionFunction() {
        Map<Double, Double> mass = sumsByX(Atom::probability);
        Map<Double, Double> moment = sumsByX(atom -> atom.probability * atom.y);
        return x -> moment.getOrDefault(x + 0.0, Double.NaN) / mass.getOrDefault(x + 0.0, 0.0);
    }

    /** σ_ρ² = 𝓔(f_ρ), which no function can beat. */
    public double noise() {
        return error(regressionFunction());
    }

    /** ‖f − g‖²_ρ. By Proposition 1, 𝓔(f) = ‖f − f_ρ‖²_ρ + σ_ρ². */
    public double squaredDistance(DoubleUnaryOperator f, DoubleUnaryOperator g) {
        return expectation(atom -> Math.pow(f.applyAsDouble(atom.x) - g.applyAsDouble(atom.x), 2));
    }

    /** The σ² of Theorem A. It need not vanish when the noise does. */
    public double varianceOfSquaredResidual(DoubleUnaryOperator f) {
        double error = error(f);
        return expectation(atom -> Math.pow(squaredResidual(f, atom) - error, 2));
    }

    /** Splits the error of a fit f_z, given the best member f_H of its space. */
    public Decomposition decompose(DoubleUnaryOperator fitted, DoubleUnaryOperator best) {
        return new Decomposition(error(fitted) - error(best), error(best));
    }

    private static double squaredResidual(DoubleUnaryOperator f, Atom atom) {
        return Math.pow(f.applyAsDouble(atom.x) - atom.y, 2);
    }

    private double expectation(ToDoubleFunction<Atom> value) {
        return atoms.stream()
                .mapToDouble(atom -> atom.probability * value.applyAsDouble(atom))
                .sum();
    }

    private Map<Double, Double> sumsByX(ToDoubleFunction<Atom> value) {
        return atoms.stream().collect(Collectors.groupingBy(Atom::x, Collectors.summingDouble(value)));
    }
}

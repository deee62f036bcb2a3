package dev.mercer.theory.sample;

import dev.mercer.theory.Assume;
import dev.mercer.theory.AssumptionException;
import dev.mercer.theory.Statement;
import dev.mercer.theory.TailBound;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;

/** Case 3: the integral of a function with values in [low, high], estimated by its mean at independent points. */
public record MonteCarlo(double low, double high) {
    public MonteCarlo {
        boolean ordered = Assume.finite("low", low) < Assume.finite("high", high);
        Assume.that(ordered, "low < high", "got " + Assume.show(low) + " and " + Assume.show(high));
    }

    /** An estimate that misses the integral by more than {@code error.epsilon()} with probability at most δ. */
    public record Integral(double estimate, Statement error) {}

    /** The integration error by Hoeffding's inequality, which needs only the range. */
    public TailBound hoeffding() {
        return new BoundedVariable(high / 2 - low / 2).hoeffding();
    }

    /** The integration error by Bernstein's inequality, given a bound on the variance. */
    public TailBound bernstein(double variance) {
        return new BoundedVariable(high - low).bernstein(variance);
    }

    /** Averages m draws of f(x). A value outside the range refutes the assumption, and is refused. */
    public Integral integrate(DoubleSupplier draw, long m, double delta) {
        Statement error = hoeffding().solveForEpsilon((double) m, delta);
        DoubleStream draws = DoubleStream.generate(draw).limit(m).map(this::inRange);
        return new Integral(draws.average().orElseThrow(), error);
    }

    private double inRange(double value) {
        if (!(value >= low && value <= high)) {
            throw new AssumptionException("low <= f(x) <= high", "f took the value " + Assume.show(value));
        }
        return value;
    }
}

package dev.mercer.kernel;

import static dev.mercer.numeric.Expression.distance;

import dev.mercer.numeric.Expression;

/** k(x, y) = exp(−‖x − y‖²/2). Cucker and Smale's width c is a length scale of c/√2. */
public record Gaussian() implements ProfileKernel {

    @Override
    public Metric metric() {
        return Metric.SQUARED_EUCLIDEAN;
    }

    @Override
    public Expression profile() {
        return distance().times(-0.5).exp();
    }

    @Override
    public String name() {
        return "gaussian";
    }
}

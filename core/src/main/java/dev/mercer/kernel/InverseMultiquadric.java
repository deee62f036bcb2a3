package dev.mercer.kernel;

import static dev.mercer.numeric.Expression.distance;

import dev.mercer.numeric.Expression;
import dev.mercer.numeric.InputException;

/** k(x, y) = (c² + ‖x − y‖²)^(−α); Cucker and Smale, Ch. III, Cor. 5. */
public record InverseMultiquadric(double c, double alpha) implements ProfileKernel {
    public InverseMultiquadric {
        if (!(c != 0 && Double.isFinite(c) && alpha > 0 && Double.isFinite(alpha))) {
            throw new InputException("an inverse multiquadric needs c ≠ 0 and α > 0, got " + c + " and " + alpha);
        }
    }

    @Override
    public Metric metric() {
        return Metric.SQUARED_EUCLIDEAN;
    }

    @Override
    public Expression profile() {
        return distance().plus(c * c).power(-alpha);
    }

    @Override
    public String name() {
        return "inverse-multiquadric";
    }
}

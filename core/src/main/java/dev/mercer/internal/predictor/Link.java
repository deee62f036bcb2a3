package dev.mercer.internal.predictor;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import java.util.Optional;

/**
 * A logarithmic scale for a skewed target: t = ln((y − origin)/scale), kept at or above {@code floor}. The way back is
 * y = origin + scale·exp(min(t, ceiling) + bias), where the bias turns a median into a mean.
 *
 * @param scale negative for a target whose long tail is the lower one
 */
public record Link(double origin, double scale, double floor, double ceiling, double bias) {
    public Link {
        if (!(scale != 0 && floor <= ceiling && Double.isFinite(origin + scale + floor + ceiling + bias))) {
            throw new InputException(
                    "a link needs finite parameters, a scale other than 0 and a floor below its ceiling");
        }
    }

    /** The targets on the link's scale, or as they are if there is none. */
    public static Matrix scaled(Optional<Link> link, Matrix targets) {
        return link.isPresent() ? link.get().forward(targets) : targets;
    }

    public double forward(double target) {
        return Math.log(Math.max((target - origin) / scale, Math.exp(floor)));
    }

    public double backward(double output) {
        return origin + scale * Math.exp(Math.min(output, ceiling) + bias);
    }

    public Matrix forward(Matrix targets) {
        return new Matrix(targets.rows(), targets.columns(), Matrices.map(targets.data(), this::forward));
    }

    public Matrix backward(Matrix outputs) {
        return new Matrix(outputs.rows(), outputs.columns(), Matrices.map(outputs.data(), this::backward));
    }

    public Link withBias(double other) {
        return new Link(origin, scale, floor, ceiling, other);
    }
}

package dev.mercer.internal.kernel;

import static dev.mercer.numeric.Expression.distance;

import dev.mercer.kernel.Metric;
import dev.mercer.kernel.ProfileKernel;
import dev.mercer.numeric.Expression;
import dev.mercer.numeric.InputException;

/** The Matérn kernel of order ν = 0.5, 1.5 or 2.5. With s = √(2ν)·‖x − y‖ it is e⁻ˢ times 1, 1 + s or 1 + s + s²/3. */
public record Matern(double order) implements ProfileKernel {
    public Matern {
        if (order != 0.5 && order != 1.5 && order != 2.5) {
            throw new InputException("the order of a Matérn kernel must be 0.5, 1.5 or 2.5, got " + order);
        }
    }

    @Override
    public Metric metric() {
        return Metric.SQUARED_EUCLIDEAN;
    }

    @Override
    public Expression profile() {
        Expression s = distance().times(2 * order).sqrt();
        Expression decay = s.times(-1).exp();
        if (order == 0.5) {
            return decay;
        }
        return decay.times(order == 1.5 ? s.plus(1) : s.plus(1).plus(distance().times(5.0 / 3)));
    }

    @Override
    public String name() {
        return "matern" + (int) (2 * order) + "2";
    }
}

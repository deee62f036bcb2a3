package dev.mercer.internal.ridge;

import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.rootfinder.BrentSolver;

/**
 * The functions of norm at most {@code radius}. Where plain least squares leaves the ball, the best function in it is
 * the penalised solution whose norm is the radius.
 */
public record Ball(double radius) {
    public Ball {
        if (!(radius > 1e-150 && radius < 1e150)) {
            throw InputException.of(
                    "%s must be a positive number from 1e-150 to 1e150, got %s", Setting.RADIUS, radius);
        }
    }

    /**
     * The λ at which the penalised solution reaches the ball's surface, or {@code least} if it is still inside there.
     *
     * @param norm the solution's norm at a penalty λ; it falls as λ grows
     * @param meanSquare the empirical error of the zero function
     * @param accuracy the relative error allowed in the norm
     */
    public double penalty(DoubleUnaryOperator norm, double meanSquare, double least, double accuracy) {
        DoubleUnaryOperator excess = log -> Math.log(norm.applyAsDouble(Math.exp(log)) / radius);
        double floor = Math.log(least);
        // ‖f‖² ≤ mean(y²)/(4λ), so the solution at this λ is well inside.
        double inside = Math.log(meanSquare) - 2 * Math.log(radius);
        for (double stride = 3; inside > floor; stride *= 1.5) {
            double next = Math.max(floor, inside - stride);
            if (excess.applyAsDouble(next) >= 0) {
                return Math.exp(new BrentSolver(0, accuracy / 2, accuracy).findRoot(excess, next, inside));
            }
            inside = next;
        }
        return least;
    }
}

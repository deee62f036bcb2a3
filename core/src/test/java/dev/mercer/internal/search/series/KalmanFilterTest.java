package dev.mercer.internal.search.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.series.Blend;
import dev.mercer.internal.series.Season;
import dev.mercer.internal.series.TimeKernel;
import java.util.List;
import java.util.Random;
import org.hipparchus.linear.CholeskyDecomposition;
import org.hipparchus.linear.DecompositionSolver;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.junit.jupiter.api.Test;

/** The filter must be the Gaussian process of the kernels' closed forms, which Hipparchus solves here as one matrix. */
class KalmanFilterTest {
    private static final TimeKernel KERNEL = new TimeKernel(0.3, 0.02, 1e-4, 0.05, 6, 0.7, 2.5, 1.5, 0.1);
    private static final double PERIOD = 7.3;
    private static final List<Season> SEASONS = List.of(new Season(PERIOD, List.of(1, 3)));
    private static final int ROWS = 40;

    /** Times count from the first row. */
    private static double covariance(double s, double t) {
        double least = Math.min(s, t);
        double tau = KERNEL.damping();
        double integrated = 2 * tau * least
                + tau * tau * (Math.exp(-s / tau) + Math.exp(-t / tau) - Math.exp(-Math.abs(s - t) / tau) - 1);
        double angle = 2 * Math.PI * (s - t) / PERIOD;
        double waves = Math.cos(angle) + Math.cos(3 * angle) / Math.pow(2, 1.5);
        return 1e6
                + KERNEL.level() * least
                + KERNEL.drift() * s * t
                + KERNEL.curve() * s * s * t * t / 4
                + KERNEL.slope() * integrated
                + KERNEL.memory() * Math.exp(-Math.abs(s - t) / KERNEL.fading())
                + KERNEL.season() * (1 + KERNEL.change() * least / PERIOD) * waves;
    }

    @Test
    void forecastsSmoothsAndWeighsAsTheWholeMatrixDoes() {
        Random random = new Random(1);
        double[] steps = new double[ROWS];
        double[] values = new double[ROWS];
        double[] weights = new double[ROWS];
        for (int row = 0; row < ROWS; row++) {
            // Uneven steps, with some rows at one time.
            steps[row] = row == 0 ? 0 : steps[row - 1] + (row % 9 == 0 ? 0 : 3 * random.nextDouble());
            values[row] = row == 0 ? 0 : 0.2 * steps[row] + 2 * random.nextGaussian();
            weights[row] = 0.5 + random.nextDouble();
        }
        RealMatrix gram = MatrixUtils.createRealMatrix(ROWS, ROWS);
        for (int i = 0; i < ROWS; i++) {
            for (int j = 0; j < ROWS; j++) {
                gram.setEntry(i, j, covariance(steps[i], steps[j]) + (i == j ? KERNEL.noise() / weights[i] : 0));
            }
        }
        CholeskyDecomposition factor = new CholeskyDecomposition(gram);
        DecompositionSolver solver = factor.getSolver();
        RealVector y = MatrixUtils.createRealVector(values);
        RealVector coefficients = solver.solve(y);

        Pass pass = new Pass(
                new History(Indices.range(0, ROWS), steps, values, weights), KERNEL, SEASONS, Regressors.NONE, 0);
        assertThat(pass.smooth().coefficients()).containsExactly(coefficients.toArray(), within(1e-6));

        double logDeterminant = Math.log(factor.getDeterminant() / gram.getEntry(0, 0));
        double loss = (logDeterminant + (ROWS - 1) * Math.log(y.dotProduct(coefficients) / (ROWS - 1))) / 2;
        assertThat(pass.filter().loss(0)).isCloseTo(loss, within(1e-5));

        Blend blend = new Blend(SEASONS, List.of(new Blend.Part(1, false, true, KERNEL)));
        double last = steps[ROWS - 1];
        for (double ahead : new double[] {0.4, 5, 30}) {
            double then = last + ahead;
            RealVector column = MatrixUtils.createRealVector(steps).map(step -> covariance(step, then));
            double variance = covariance(then, then) + KERNEL.noise() - column.dotProduct(solver.solve(column));
            assertThat(blend.forecast(List.of(pass.state()), last, then))
                    .isCloseTo(column.dotProduct(coefficients), within(1e-5));
            assertThat(pass.filter().varianceAfter(ahead, KalmanFilter.loads(SEASONS, then, 0)))
                    .isCloseTo(variance, within(1e-5));
        }
    }
}

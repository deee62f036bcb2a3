package dev.mercer.internal.uncertainty;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.kernel.Kernels;
import dev.mercer.kernel.Gaussian;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.tuning.Recipe;
import org.junit.jupiter.api.Test;

class PosteriorTest {
    /**
     * For k = exp(−d²/2), noise 0.1 and rows at 0, 1 and 3, NumPy gives the posterior variances 0.367 at 2 and 1 at 10, and 0.662, 0.650 and 0.978 at the
     * rows themselves when each is left out.
     */
    @Test
    void itAddsTheVarianceOfAGaussianProcessBeyondTheUsual() {
        Recipe.Member member = Recipe.of(new Gaussian().plus(Kernels.named("linear")), 0.1)
                .members()
                .get(0);
        Posterior.Fitted fitted = Posterior.fit(member, Points.of(Matrix.ofColumn(0, 1, 3)), 0, 100)
                .orElseThrow();
        double usual = 0.6618405130648961;
        assertThat(fitted.leftOut())
                .containsExactly(new double[] {0, 0, (0.9780801104574958 - usual) / (0.1 + usual)}, within(1e-12));
        assertThat(fitted.posterior().added(Points.of(Matrix.ofColumn(2, 10)), Workers.inline()))
                .containsExactly(new double[] {0, (1 - usual) / (0.1 + usual)}, within(1e-10));
    }
}

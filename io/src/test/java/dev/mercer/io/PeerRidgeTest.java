package dev.mercer.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.kernel.Gaussian;
import dev.mercer.model.Mercer;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import dev.mercer.table.Table;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PeerRidgeTest {
    /**
     * From scikit-learn 1.9.1: StandardScaler, then KernelRidge(kernel="rbf", gamma=1/8, alpha=0.01) on the centred
     * target of the first 1,000 rows, at every fifth of the rest.
     */
    private static final double[] EXPECTED = {
        35.90968722465038,
        33.35358624239518,
        36.59983500470298,
        46.462150950673475,
        39.486974367000016,
        42.72666112328545
    };

    private static final double TARGET_DEVIATION = 16.7;

    @Test
    void aFixedGaussianKernelPredictsAsKernelRidgeDoes() {
        Table concrete = Tables.read(Path.of("../examples/concrete.csv"));
        Model model = Mercer.trainer()
                .target("strength_mpa")
                .holdout(0)
                .kernel(new Gaussian())
                .lengthScale(2)
                .lambda(1e-5)
                .fit(concrete.select(Indices.range(0, 1000)));
        Predictions found = model.predict(concrete.select(Indices.range(1000, 1030)));
        for (int i = 0; i < EXPECTED.length; i++) {
            assertThat(found.value(5 * i)).isCloseTo(EXPECTED[i], within(1e-6 * TARGET_DEVIATION));
        }
    }
}

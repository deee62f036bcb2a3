package dev.mercer.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.kernel.Gaussian;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Table;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Memory decides which solver runs, so the threads must not decide how much memory a solver gets. */
class ThreadsTest {
    private static final long MB = 1 << 20;

    private static Resources resources(int threads, long bytes) {
        return new Resources(new Workers(threads), bytes, Progress.SILENT);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 64})
    void tasksSideBySideGetTheSameBudgetAndStayWithinTheWhole(int threads) {
        Resources whole = resources(threads, 350 * MB);
        List<Long> budgets = whole.sideBySide(6, 100 * MB, (task, share) -> share.memoryBytes());
        assertThat(budgets).hasSize(6).containsOnly(350 * MB / 3);
        assertThat(whole.crew(6, 100 * MB).count()).isEqualTo(Math.min(threads, 3));
        assertThat(whole.share(6, 500 * MB)).isEqualTo(whole);
    }

    @Test
    void aSupportVectorMachineShortOfMemoryIsTheSame() {
        Table rows = Samples.blobs(900, 4, 1, 45);
        Trainer svm = Mercer.trainer()
                .target("y")
                .method(Method.SVM)
                .kernel(new Gaussian())
                .lengthScale(1)
                .cost(10);
        assertThat(Samples.bytes(svm.resources(resources(3, MB)).fit(rows)))
                .isEqualTo(Samples.bytes(svm.resources(resources(1, MB)).fit(rows)));
    }

    @Test
    void leastSquaresThatFitsOnOneThreadIsNotRefusedOnMany() {
        Table rows = Samples.curve(400, 45);
        Trainer linear = Mercer.trainer().target("y").method(Method.LINEAR).degree(6);
        assertThat(Samples.bytes(linear.resources(resources(8, MB)).fit(rows)))
                .isEqualTo(Samples.bytes(linear.resources(resources(1, MB)).fit(rows)));
    }
}

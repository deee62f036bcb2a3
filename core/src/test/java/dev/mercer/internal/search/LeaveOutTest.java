package dev.mercer.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.kernel.Linear;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.tuning.Recipe;
import dev.mercer.tuning.TrainingSet;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The one-factorisation formula, against fits that never saw the rows left out. */
class LeaveOutTest {
    private static final int ROWS = 24;
    private static final int COLUMNS = 60;

    @ParameterizedTest
    @CsvSource({
        "linear,   true,  true,  1, 0",
        "linear,   true,  true,  1, 0.5",
        "linear,   true,  true,  3, 0.5",
        "linear,   true,  false, 1, 0.5",
        "linear,   false, true,  1, 0.5",
        "gaussian, true,  true,  1, 0.01",
        "gaussian, true,  true,  4, 0.01",
        "gaussian, true,  false, 1, 0.01"
    })
    void equalsARefitThatCentresWithoutTheGroup(
            String name, boolean centred, boolean intercept, int groupSize, double noise) {
        Random random = new Random(38);
        Matrix x = new Matrix(ROWS, COLUMNS, random.doubles(ROWS * COLUMNS).toArray());
        Matrix y = Matrix.ofColumn(random.doubles(ROWS, 4, 6).toArray());
        Kernel kernel = name.equals("linear") ? new Linear() : new Gaussian().withLengthScale(2);
        Recipe.Member member = new Recipe.Member(1, kernel, noise, Optional.empty());
        Fitter fitter = new Fitter(intercept, ROWS, 0, Resources.defaults());
        int[] groups = IntStream.range(0, ROWS).map(row -> row / groupSize).toArray();
        double[] weights = TrainingSet.of(points(x, x, false), y, false).weights();
        Sampling sampling = Sampling.independent(ROWS).withGroups(groups);

        Matrix found = fitter.leaveOut(member, new TrainingSet(points(x, x, centred), y, weights, sampling, false))
                .outOfSample()
                .outputs();

        for (int[] group : sampling.members()) {
            int[] kept = IntStream.range(0, ROWS)
                    .filter(row -> groups[row] != groups[group[0]])
                    .toArray();
            TrainingSet others = TrainingSet.of(points(x.select(kept), x.select(kept), centred), y.select(kept), false);
            Matrix refitted = fitter.fit(member, others, 1e-12)
                    .function()
                    .predict(
                            points(x.select(group), x.select(kept), centred),
                            fitter.resources().workers());
            // With no penalty the centred matrix is singular, and only a jitter keeps it apart.
            assertThat(found.select(group).data()).containsExactly(refitted.data(), within(noise > 0 ? 1e-9 : 1e-3));
        }
    }

    private static Points points(Matrix values, Matrix basis, boolean centred) {
        double[] means = new double[COLUMNS];
        for (int cell = 0; centred && cell < basis.data().length; cell++) {
            means[cell % COLUMNS] += basis.data()[cell] / basis.rows();
        }
        return new DensePoints(values.shifted(-1, means), new int[COLUMNS]);
    }
}

package dev.mercer.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.search.descent.ColumnScale;
import dev.mercer.kernel.Gaussian;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.Ridge;
import dev.mercer.testing.RandomRows;
import dev.mercer.tuning.Recipe;
import dev.mercer.tuning.TrainingSet;
import java.util.Arrays;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class WidthSearchTest {
    private static final double NOISE = 0.05;

    /** Most rows weigh next to nothing and have a target of 0, so an unweighted error would choose a flat fit. */
    @Test
    void rowsOfLittleWeightHaveLittleSayInTheWidthAndThePenalty() {
        int count = 400;
        Points points = Points.of(RandomRows.normal(count, 1, 1));
        Matrix targets = RandomRows.targets(points, x -> Math.sin(3 * x[0]), NOISE, 2);
        double[] weights = new double[count];
        Arrays.setAll(weights, row -> row % 4 == 0 ? 1 : 1e-9);
        Arrays.setAll(targets.data(), row -> row % 4 == 0 ? targets.get(row, 0) : 0);
        TrainingSet rows = new TrainingSet(points, targets, weights, Sampling.independent(count), false);
        Fitter fitter = new Fitter(true, count, 0, Resources.defaults());
        KernelChoice choice = new KernelChoice(new Gaussian(), OptionalDouble.empty(), ColumnScale.AS_ENCODED);

        Recipe chosen = new WidthSearch(choice, OptionalDouble.empty(), rows, fitter).run();

        Points fresh = Points.of(RandomRows.normal(200, 1, 3).times(0.5));
        Matrix found = fitter.fit(chosen.members().get(0), rows, Ridge.EXACT)
                .function()
                .predict(fresh, Workers.inline());
        assertThat(RandomRows.distance(found, RandomRows.targets(fresh, x -> Math.sin(3 * x[0]), 0, 0)))
                .isLessThan(NOISE);
    }
}

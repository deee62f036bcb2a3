package dev.mercer.solver.spectrum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.testing.PaperCases;
import dev.mercer.testing.RealTable;
import dev.mercer.testing.Reference;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class KernelBallTest {
    @Test
    void matchesTheReferenceFits() {
        for (Reference example : PaperCases.of("rkhsBall")) {
            Reference inputs = example.get("inputs");
            Reference expected = example.get("expected");
            Kernel kernel = PaperCases.kernel(inputs.get("kernel"));
            Points points = Points.of(PaperCases.matrix(inputs.get("x")));
            KernelBall.Fit fit = KernelBall.of(kernel, points, Matrix.ofColumn(inputs.numbers("y")))
                    .fit(inputs.number("R"));
            expected.check("gamma", fit.lambda());
            expected.check("norm", fit.norm());
            expected.check("norm", new KernelSpace(kernel).norm(fit.function()));
            expected.check("empiricalError", fit.empiricalError());
            assertThat(fit.function().predict(points, Workers.inline()).data())
                    .containsExactly(expected.numbers("fitted"), within(1e-12));
        }
    }

    @Test
    void ridgeSolvesFindTheSameFunctionWhereTheMatrixCannotBeDecomposed() {
        RealTable table = RealTable.load("abalone", true);
        int[] rows = Indices.range(0, 900);
        Points points = table.points().select(rows);
        Matrix targets = Matrix.ofColumn(Indices.select(table.targets(), rows));
        double[] weights = new SplittableRandom(4).doubles(rows.length, 1, 3).toArray();
        Kernel kernel = new Gaussian().withLengthScale(2);
        Resources small = new Resources(Workers.allCores(), 32L << 20, Progress.SILENT);
        KernelBall.Fit whole = KernelBall.of(kernel, points, targets, weights, Resources.defaults())
                .fit(40);
        KernelBall.Fit solved =
                KernelBall.of(kernel, points, targets, weights, small).fit(40);
        assertThat(solved.exact()).isTrue();
        assertThat(solved.lambda()).isCloseTo(whole.lambda(), withinPercentage(0.01));
        assertThat(solved.empiricalError()).isCloseTo(whole.empiricalError(), withinPercentage(0.001));
        assertThat(new KernelSpace(kernel).norm(solved.function())).isBetween(39.999, 40 + 1e-9);
    }
}

package dev.mercer.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mercer.kernel.Gaussian;
import dev.mercer.model.Mercer;
import dev.mercer.model.Method;
import dev.mercer.model.Model;
import dev.mercer.model.Scale;
import dev.mercer.model.Trainer;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.spectrum.KernelSpace;
import dev.mercer.solver.spectrum.TradeOff;
import dev.mercer.table.Table;
import dev.mercer.theory.fitted.ModelSpectrum;
import dev.mercer.theory.fitted.ModelSpectrum.Targets;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

/** What is read back from a model's coefficients, against the same measurement on the table that it was fitted to. */
final class ModelSpectrumTest {
    private static final Resources RESOURCES = Resources.defaults();

    private static Table table(int rows, DoubleUnaryOperator target) {
        SplittableRandom random = new SplittableRandom(rows);
        double[][] cells = new double[rows][];
        Arrays.setAll(cells, row -> {
            double a = random.nextDouble();
            double b = random.nextDouble();
            return new double[] {
                a, b, target.applyAsDouble(Math.sin(40 * a) * Math.cos(30 * b) + 2 * a + random.nextDouble(-0.3, 0.3))
            };
        });
        return Table.of(List.of("a", "b", "y"), cells);
    }

    private static Trainer trainer() {
        return Mercer.trainer().target("y").holdout(0);
    }

    private static Trainer fixed() {
        return trainer().kernel(new Gaussian()).lengthScale(0.12).lambda(2e-5);
    }

    private static void assertAgrees(Model model, Table table, int member, int rows, Targets origin, double percent) {
        ModelSpectrum kept = ModelSpectrum.of(model, member, rows, RESOURCES);
        TradeOff given = ModelSpectrum.of(model, table, member, rows, RESOURCES).tradeOff();
        assertThat(kept.targets()).isEqualTo(origin);
        assertThat(kept.tradeOff().best().leaveOneOut())
                .isCloseTo(given.best().leaveOneOut(), withinPercentage(percent));
        assertThat(kept.tradeOff().path().get(4).radius())
                .isCloseTo(given.path().get(4).radius(), withinPercentage(percent));
    }

    @Test
    void everyLearnedKernelGivesBackItsTargetsOnItsOwnScale() {
        Table skewed = table(150, y -> Math.exp(1.5 * y));
        Model model = trainer().fit(skewed);
        ModelSpectrum first = ModelSpectrum.of(model, 0, 150, RESOURCES);
        assertThat(first.logarithmic()).isTrue();
        for (int member = 0; member < first.kernels(); member++) {
            assertAgrees(model, skewed, member, 150, Targets.RECOVERED, 1e-4);
        }
    }

    @Test
    void theStepAtTheModelsPenaltyHasTheModelsNormAndEstimate() {
        Model model = fixed().scale(Scale.NONE).fit(table(200, y -> y));
        KernelExpansion f = (KernelExpansion) model.predictor();
        ModelSpectrum found = ModelSpectrum.of(model, 0, 200, RESOURCES);
        assertThat(found.tradeOff().path())
                .filteredOn(step -> step.lambda() == found.lambda().orElseThrow())
                .singleElement()
                .satisfies(step -> {
                    assertThat(step.lambda()).isCloseTo(2e-5, withinPercentage(1e-9));
                    assertThat(step.radius()).isCloseTo(new KernelSpace(f.kernel()).norm(f), withinPercentage(1e-4));
                    assertThat(Math.sqrt(step.leaveOneOut()))
                            .isCloseTo(model.assessment().error(), withinPercentage(1e-4));
                });
    }

    @Test
    void cellsGiveClassesExactlyAndNumbersNearly() {
        Table classes = table(4200, y -> y > 1 ? 1 : 0);
        Model ofClasses = fixed().method(Method.CELLS).fit(classes);
        assertThat(ofClasses.method()).isEqualTo("cells");
        assertThat(ModelSpectrum.of(ofClasses, 0, 500, RESOURCES)).satisfies(found -> {
            assertThat(found.targets()).isEqualTo(Targets.RECOVERED);
            // Guessing between even classes has the squared error 1/2, and the largest penalty nearly guesses.
            assertThat(found.tradeOff().path().get(0).leaveOneOut()).isCloseTo(0.5, within(0.03));
        });
        Model ofNumbers = fixed().method(Method.CELLS).fit(table(4200, y -> y));
        ModelSpectrum found = ModelSpectrum.of(ofNumbers, 0, 1000, RESOURCES);
        assertThat(found.targets()).isEqualTo(Targets.ESTIMATED);
        // The target's variance is 1/4 + 1/3 + 0.03, and the last is its noise.
        assertThat(found.tradeOff().path().get(0).leaveOneOut()).isCloseTo(0.613, withinPercentage(10));
        assertThat(found.tradeOff().noise()).isCloseTo(0.03, withinPercentage(20));
    }

    @Test
    void whatKeepsNoTargetsSaysSo() {
        Table table = table(200, y -> y);
        for (Trainer trainer : List.of(
                fixed().centres(40),
                fixed().weight("a"),
                trainer().method(Method.SVM).cost(1).epsilon(0.1).lengthScale(0.2))) {
            Model model = trainer.fit(table);
            assertThat(ModelSpectrum.of(model, 0, 200, RESOURCES).targets()).isEqualTo(Targets.SIMULATED);
            assertThat(ModelSpectrum.of(model, table, 0, 200, RESOURCES).targets())
                    .isEqualTo(Targets.GIVEN);
        }
        Model linear = trainer().method(Method.LINEAR).fit(table);
        assertThat(ModelSpectrum.isPossible(linear)).isFalse();
        assertThatThrownBy(() -> ModelSpectrum.of(linear, 0, 200, RESOURCES)).hasMessageContaining("no kernel");
    }
}

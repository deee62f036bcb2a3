package dev.mercer.solver.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.testing.PaperCases;
import dev.mercer.testing.Reference;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PolynomialRegressionTest {
    private static Points column(double... values) {
        return Points.of(Matrix.ofColumn(values));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Norris",
                "Pontius",
                "Longley",
                "Filip",
                "Wampler1",
                "Wampler2",
                "Wampler3",
                "Wampler4",
                "Wampler5"
            })
    void givesThirteenOfNistsCertifiedDigits(String name) {
        Reference set = Reference.load("nist-linear.json").get(name);
        PolynomialFit fit = PolynomialRegression.ofDegree(set.integer("degree"))
                .fit(Points.of(PaperCases.matrix(set.get("x"))), Matrix.ofColumn(set.numbers("y")));
        double[] coefficients = set.numbers("coefficients");
        double[] errors = set.numbers("standardErrors");
        assertThat(fit.rank()).isEqualTo(coefficients.length);
        for (int j = 0; j < coefficients.length; j++) {
            assertThat(fit.coefficients().get(j, 0))
                    .isCloseTo(coefficients[j], within(1e-13 * Math.abs(coefficients[j])));
            assertThat(fit.standardErrors().orElseThrow().get(j, 0))
                    .isCloseTo(errors[j], within(errors[j] == 0 ? 1e-8 : 1e-10 * errors[j]));
        }
    }

    @Test
    void unixTimesPredictAsSecondsFromZeroDo() {
        SplittableRandom random = new SplittableRandom(2);
        Matrix near = new Matrix(501, 2);
        Matrix targets = new Matrix(501, 1);
        for (int i = 0; i <= 500; i++) {
            near.set(i, 0, i);
            near.set(i, 1, i % 2);
            targets.set(i, 0, Math.sin(i / 80.0) + i % 2 + random.nextGaussian() / 10);
        }
        Points early = Points.of(near);
        Points late = Points.of(near.shifted(1, new double[] {1.7e9, 0}));
        PolynomialRegression cubic = PolynomialRegression.ofDegree(3);
        assertThat(cubic.fit(late, targets).predict(late, Workers.inline()).data())
                .containsExactly(
                        cubic.fit(early, targets)
                                .predict(early, Workers.inline())
                                .data(),
                        within(1e-8));
    }

    @Test
    void dependentColumnsShareTheShortestCoefficientsAndAConstantOneGetsNone() {
        Points points = Points.of(new double[][] {{0, 0, 0.1}, {1, 2, 0.1}, {2, 4, 0.1}, {3, 6, 0.1}});
        PolynomialFit fit = PolynomialRegression.ofDegree(1).fit(points, Matrix.ofColumn(7, 12, 17, 22));
        assertThat(fit.coefficients().data()).containsExactly(new double[] {7, 1, 2, 0}, within(1e-13));
        assertThat(fit.rank()).isEqualTo(2);
        assertThat(fit.roundingBound()).isEmpty();
    }

    @Test
    void anUnseenCategoryGetsTheMeanOfTheOthers() {
        int[] categories = {3};
        Points points = new DensePoints(Matrix.ofColumn(0, 1, 2, 0), categories);
        PolynomialFit fit =
                PolynomialRegression.ofDegree(2).fit(points, Matrix.ofColumn(1e6 + 1, 1e6 + 2, 1e6 + 6, 1e6 + 1));
        assertThat(fit.predict(new DensePoints(Matrix.ofColumn(2, -1), categories), Workers.inline())
                        .data())
                .containsExactly(new double[] {1e6 + 6, 1e6 + 3}, within(1e-8));
    }

    @Test
    void aPenaltySparesTheIntercept() {
        // With one column, the slope is cov(x, y) / (var x + λ), or on a standardised one cov / (var x (1 + λ)).
        Points points = column(0, 1, 2, 3);
        Matrix targets = Matrix.ofColumn(1, 3, 2, 5);
        PolynomialFit own = new PolynomialRegression(1, true, 1.5, OptionalDouble.empty(), false).fit(points, targets);
        PolynomialFit standard =
                new PolynomialRegression(1, true, 1, OptionalDouble.empty(), true).fit(points, targets);
        PolynomialFit ball = new PolynomialRegression(1, true, 0, OptionalDouble.of(0.5), false).fit(points, targets);
        assertThat(own.coefficients().data()).containsExactly(new double[] {2, 0.5}, within(1e-14));
        assertThat(standard.coefficients().data()).containsExactly(new double[] {1.925, 0.55}, within(1e-14));
        assertThat(ball.coefficients().data()).containsExactly(new double[] {2, 0.5}, within(1e-13));
        assertThat(ball.lambda()).isCloseTo(1.5, within(1e-12));
        assertThat(own.standardErrors()).isEmpty();
    }

    @Test
    void aWeightOfTwoCountsARowTwice() {
        PolynomialRegression line = PolynomialRegression.ofDegree(1);
        PolynomialFit weighted =
                line.fit(column(0, 1, 3), Matrix.ofColumn(1, 4, 2), new double[] {1, 2, 1}, Resources.defaults());
        assertThat(weighted.coefficients().data())
                .containsExactly(
                        line.fit(column(0, 1, 1, 3), Matrix.ofColumn(1, 4, 4, 2))
                                .coefficients()
                                .data(),
                        within(1e-14));
    }

    @Test
    void refusesTooManyTermsAtOnce() {
        Points wide = Points.of(new Matrix(3, 500));
        assertThatThrownBy(() -> PolynomialRegression.ofDegree(50).fit(wide, Matrix.ofColumn(1, 2, 3)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("lower degree()");
    }
}

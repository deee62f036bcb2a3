package dev.mercer.solver.svm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mercer.internal.kernel.Linear;
import dev.mercer.internal.kernel.Polynomial;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.svm.SvmTraining;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.testing.RealTable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import libsvm.svm_parameter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SvmTest {
    private static final Resources RESOURCES = Resources.defaults();

    /** Too little for more than a few hundred rows in a working set. */
    private static final Resources TIGHT = new Resources(Workers.allCores(), 1 << 20, Progress.SILENT);

    private static Kernel kernel(int type, double gamma) {
        return switch (type) {
            case svm_parameter.LINEAR -> new Linear();
            case svm_parameter.POLY -> new Polynomial(3, 1).withLengthScale(1 / Math.sqrt(gamma));
            default -> new Gaussian().withLengthScale(1 / Math.sqrt(2 * gamma));
        };
    }

    private static int winner(Matrix scores, int row) {
        return IntStream.range(0, scores.columns())
                .boxed()
                .max(Comparator.comparingDouble(c -> scores.get(row, c)))
                .orElseThrow();
    }

    private static int[] labels(RealTable table) {
        return Arrays.stream(table.targets())
                .mapToInt(target -> target > 0 ? 1 : 0)
                .toArray();
    }

    private static void assertClassifiesAsLibsvm(
            Points points, int[] labels, int type, double gamma, double cost, Resources resources) {
        int classes = Arrays.stream(labels).max().orElseThrow() + 1;
        // LIBSVM numbers classes, and so breaks ties, in the order in which it meets them.
        int[] order = IntStream.range(0, labels.length)
                .boxed()
                .sorted(Comparator.comparingInt(row -> labels[row]))
                .mapToInt(row -> row)
                .toArray();
        Peer peer = new Peer(
                points.select(order),
                Arrays.stream(Indices.select(labels, order)).asDoubleStream().toArray(),
                type,
                gamma,
                cost,
                -1);
        double[] ones = Arrays.stream(labels).mapToDouble(label -> 1).toArray();
        SupportVectorClassifier ours =
                new Svm(kernel(type, gamma), cost).classify(points, labels, classes, ones, resources);
        SvmTraining training = ours.training().orElseThrow();
        assertThat(training.converged()).isTrue();
        assertThat(training.objectives()).hasSameSizeAs(peer.objectives());
        for (int pair = 0; pair < training.objectives().length; pair++) {
            assertThat(training.objectives()[pair]).isCloseTo(peer.objectives()[pair], withinPercentage(1e-3));
        }
        Matrix decisions = ours.decisionValues(points, Workers.allCores());
        Matrix scores = ours.predict(points, Workers.allCores());
        double[] theirs = new double[decisions.columns()];
        Matrix plain = points.oneHot();
        for (int row = 0; row < labels.length; row++) {
            double label = peer.predict(plain.row(row), theirs);
            assertThat(decisions.row(row)).containsExactly(theirs, within(0.01));
            if (Arrays.stream(theirs).allMatch(value -> Math.abs(value) > 0.01)) {
                assertThat(winner(scores, row)).isEqualTo((int) label);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"heart, 2, 0.0769, 1", "heart, 0, 1, 10", "heart, 1, 0.1, 3", "wdbc, 2, 0.0333, 10", "wdbc, 0, 1, 0.1"})
    void classifiesAsLibsvmDoes(String name, int type, double gamma, double cost) {
        RealTable table = RealTable.load(name, name.equals("wdbc"));
        assertClassifiesAsLibsvm(table.points(), labels(table), type, gamma, cost, RESOURCES);
    }

    @Test
    void votesAmongManyClassesAsLibsvmDoesInLittleMemory() {
        RealTable table = RealTable.load("abalone", true);
        int[] rows = Indices.range(0, 1500);
        int[] labels = Arrays.stream(rows)
                .map(row -> (int) Math.max(0, Math.min(4, table.targets()[row] - 7)))
                .toArray();
        assertClassifiesAsLibsvm(table.points().select(rows), labels, svm_parameter.RBF, 0.5, 5, TIGHT);
    }

    @ParameterizedTest
    @CsvSource({"abalone, 0.1, 10, 0.5", "heart, 0.5, 1, 0", "wdbc, 0.03, 100, 0.1"})
    void regressesAsLibsvmDoes(String name, double gamma, double cost, double epsilon) {
        RealTable table = RealTable.load(name, !name.equals("heart"));
        Peer peer = new Peer(table.points(), table.targets(), svm_parameter.RBF, gamma, cost, epsilon);
        SupportVectorRegressor ours = new Svm(kernel(svm_parameter.RBF, gamma), cost)
                .regress(table.points(), table.targets(), epsilon, table.ones(), RESOURCES);
        assertThat(ours.training().orElseThrow().objectives()[0])
                .isCloseTo(peer.objectives()[0], withinPercentage(1e-2));
        Matrix predictions = ours.predict(table.points(), Workers.allCores());
        Matrix plain = table.points().oneHot();
        for (int row = 0; row < plain.rows(); row += 3) {
            assertThat(predictions.get(row, 0)).isCloseTo(peer.predict(plain.row(row), new double[1]), within(0.01));
        }
    }

    @Test
    void clustersTooFarApartForFloatsAreStillSolved() {
        RealTable table = RealTable.load("heart", false);
        Matrix cells = table.points().values().copy();
        for (int row = 0; row < cells.rows(); row += 2) {
            cells.set(row, 0, cells.get(row, 0) + 1e5);
        }
        assertClassifiesAsLibsvm(Points.of(cells), labels(table), svm_parameter.RBF, 0.5, 10, RESOURCES);
    }

    @Test
    void aRowGetsTheSameBitsAloneAndAmongOthers() {
        RealTable table = RealTable.load("wdbc", true);
        int[] labels =
                IntStream.range(0, table.targets().length).map(row -> row % 20).toArray();
        SupportVectorClassifier fitted = new Svm(new Gaussian().withLengthScale(4), 1)
                .classify(table.points(), labels, 20, table.ones(), RESOURCES);
        assertThat(fitted.predict(table.points().select(new int[] {77}), Workers.inline())
                        .data())
                .containsExactly(
                        fitted.predict(table.points(), Workers.allCores()).row(77));
    }

    @Test
    void twoPointsHaveHalfTheirDistanceAsMargin() {
        Points points = Points.of(new double[] {0, 0}, new double[] {3, 4});
        SupportVectorClassifier fitted =
                new Svm(new Linear(), 100).classify(points, new int[] {0, 1}, 2, new double[] {1, 1}, RESOURCES);
        assertThat(1 / fitted.training().orElseThrow().largestNorm()).isCloseTo(2.5, within(1e-6));
    }

    @Test
    void theThreadCountChangesNoBit() {
        RealTable table = RealTable.load("abalone", true);
        Svm svm = new Svm(new Gaussian(), 3);
        Matrix[] found = IntStream.of(1, 4)
                .mapToObj(threads -> svm.regress(
                        table.points(), table.targets(), 1, table.ones(), RESOURCES.withWorkers(new Workers(threads))))
                .map(fitted -> fitted.function().coefficients())
                .toArray(Matrix[]::new);
        assertThat(found[1]).isEqualTo(found[0]);
    }

    @Test
    void aWeightOfTwoCountsARowTwice() {
        RealTable table = RealTable.load("heart", false);
        int[] twice = IntStream.range(0, 370).map(i -> i % 270).toArray();
        double[] weights =
                IntStream.range(0, 270).mapToDouble(row -> row < 100 ? 2 : 1).toArray();
        Svm svm = new Svm(new Gaussian().withLengthScale(2), 1);
        SvmTraining weighted = svm.classify(table.points(), labels(table), 2, weights, RESOURCES)
                .training()
                .orElseThrow();
        SvmTraining repeated = svm.classify(
                        table.points().select(twice),
                        Indices.select(labels(table), twice),
                        2,
                        Indices.select(table.ones(), twice),
                        RESOURCES)
                .training()
                .orElseThrow();
        assertThat(weighted.objectives()[0]).isCloseTo(repeated.objectives()[0], withinPercentage(1e-3));
    }

    @Test
    void aClassWithNoRowsNeverWins() {
        Points points = Points.of(Matrix.ofColumn(0, 1, 5, 6));
        Matrix scores = new Svm(new Gaussian(), 1)
                .classify(points, new int[] {1, 1, 3, 3}, 4, new double[] {1, 1, 1, 1}, RESOURCES)
                .predict(points, Workers.inline());
        assertThat(IntStream.range(0, 4).map(row -> winner(scores, row))).containsExactly(1, 1, 3, 3);
    }

    @Test
    void aConstantTargetIsPredictedExactly() {
        Points points = Points.of(Matrix.ofColumn(0, 1, 2));
        SupportVectorRegressor fitted = new Svm(new Gaussian(), 1)
                .regress(points, new double[] {7, 7, 7}, 0.1, new double[] {1, 1, 1}, RESOURCES);
        assertThat(fitted.predict(points, Workers.inline()).data()).containsExactly(7, 7, 7);
    }

    @Test
    void aCycleOfVotesGoesToTheFirstClassAndItsScoreLeads() {
        SupportVectorClassifier cycle = new SupportVectorClassifier(
                new Linear(),
                Points.of(new Matrix(0, 1)),
                new int[3],
                new Matrix(0, 2),
                new double[] {0.1, -5, 0.2},
                Optional.empty());
        Matrix scores = cycle.predict(Points.of(new double[] {1}), Workers.inline());
        assertThat(scores.get(0, 0)).isGreaterThan(scores.get(0, 1)).isGreaterThan(scores.get(0, 2));
    }
}

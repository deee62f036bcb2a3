package dev.mercer.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.certificate.Certificate;
import dev.mercer.kernel.Gaussian;
import dev.mercer.model.Mercer;
import dev.mercer.model.Method;
import dev.mercer.model.Model;
import dev.mercer.model.Trainer;
import dev.mercer.numeric.Matrix;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.table.Table;
import dev.mercer.tuning.Effort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.ml.distance.EuclideanDistance;
import org.apache.commons.math3.stat.descriptive.moment.Mean;
import org.apache.commons.math3.stat.descriptive.moment.StandardDeviation;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SolveTest {
    private static final List<Row> ROWS = Frames.rows(9000, 1);
    private static final Table TABLE = Frames.table(ROWS);
    private static final Table FRESH = Frames.table(Frames.rows(500, 2));
    private static final double DEVIATION =
            new StandardDeviation().evaluate(TABLE.numbers("label").values());

    private static Trainer oneMachine() {
        return Mercer.trainer().target("label").features(Frames.INPUTS);
    }

    private static void assertSamePredictions(Model actual, Model expected) {
        assertThat(actual.predict(FRESH).values())
                .containsExactly(expected.predict(FRESH).values(), within(1e-6 * DEVIATION));
    }

    @Test
    void wildCellsArePassedOverAsOnOneMachine() {
        List<Row> rows = new ArrayList<>(ROWS);
        for (int row = 0; row < 10; row++) {
            rows.set(
                    row,
                    RowFactory.create(
                            row % 2 == 0 ? 1e12 : 0.5, 0.5 + row / 10.0, "kind1", 1.0, row % 2 == 0 ? 101 : -9999.0));
        }
        // In doubles, since the rows that are set aside shift the blocks within which floats are summed.
        Model actual =
                Frames.regressor().setLambda(1e-8).fit(Frames.frame(rows, 2)).model();
        assertSamePredictions(
                actual,
                oneMachine()
                        .kernel(new Gaussian())
                        .lengthScale(1)
                        .lambda(1e-8)
                        .centres(250)
                        .fit(Frames.table(rows)));
        assertThat(actual.certify(FRESH).error()).isLessThan(DEVIATION / 2);
        assertThat(actual.notes()).anyMatch(note -> note.contains("Of all the training rows"));
    }

    /** The least λ is solved in doubles, and the others in floats. Forty tasks need the tree, and most have no block. */
    @ParameterizedTest
    @CsvSource({"1, 1, 1e-5", "7, 2, 1e-8", "64, 40, 1e-1"})
    void matchesOneMachine(int partitions, int tasks, double lambda) {
        Model expected = oneMachine()
                .weight("w")
                .kernel(new Gaussian())
                .lengthScale(1)
                .lambda(lambda)
                .centres(250)
                .fit(TABLE);
        Model actual = Frames.regressor()
                .setLambda(lambda)
                .setWeightCol("w")
                .setNumPartitions(tasks)
                .fit(Frames.frame(ROWS, partitions))
                .model();

        assertSamePredictions(actual, expected);
        assertThat(actual.method()).isEqualTo("nystrom");
        assertThat(actual.provenance().trainingRows()).isEqualTo(7200);
        assertThat(((Certificate.Guarantee) actual.certificate()).bound())
                .isCloseTo(((Certificate.Guarantee) expected.certificate()).bound(), within(1e-6));
        assertThat(actual.predict(FRESH).upper(0))
                .isCloseTo(expected.predict(FRESH).upper(0), within(1e-5));
    }

    @Test
    void aLearnedKernelMatchesOneMachineAndReachesTheNoise() {
        List<Row> rows = ROWS.subList(0, 1500);
        Model actual = Frames.automatic()
                .setMethod("nystrom")
                .fit(Frames.frame(rows, 7))
                .model();

        assertSamePredictions(
                actual, oneMachine().effort(Effort.QUICK).method(Method.NYSTROM).fit(Frames.table(rows)));
        assertThat(actual.certify(FRESH).error()).isBetween(0.85 * Frames.NOISE, 1.25 * Frames.NOISE);
    }

    @Test
    void thePartitionsHaveNoSayInASample() {
        MercerRegressor regressor = Frames.regressor().setSampleRows(1000);
        Model one = regressor.fit(Frames.frame(ROWS, 1)).model();

        assertSamePredictions(regressor.fit(Frames.frame(ROWS, 7)).model(), one);
        assertThat(one.provenance().heldOutRows()).isEqualTo(200);
        assertThat(one.provenance().trainingRows()).isEqualTo(8800);
        assertThat(one.certificate()).isInstanceOf(Certificate.Guarantee.class);
    }

    @Test
    void rowsBeyondTheSampleEnterTheNormalEquations() {
        double lambda = 1e-3;
        Model model = Frames.regressor()
                .setLambda(lambda)
                .setWeightCol("w")
                .setCentres(30)
                .setHoldout(0)
                .setSampleRows(200)
                .fit(Frames.frame(ROWS, 7))
                .model();

        Matrix centres = ((KernelExpansion) model.predictor()).centres().oneHot();
        double[] labels = TABLE.numbers("label").values();
        double[] weights = TABLE.numbers("w").values();
        double mean = new Mean().evaluate(labels, weights);
        RealMatrix kernel = gaussian(model.encoder().encode(TABLE).oneHot(), centres);
        RealMatrix weighted = kernel.copy();
        double total = Arrays.stream(weights).sum();
        for (int row = 0; row < weights.length; row++) {
            weighted.setRowVector(row, kernel.getRowVector(row).mapMultiply(weights[row] / total));
        }
        RealMatrix normal = weighted.transpose()
                .multiply(kernel)
                .add(gaussian(centres, centres).scalarMultiply(lambda));
        RealVector coefficients = new SingularValueDecomposition(normal)
                .getSolver()
                .solve(weighted.preMultiply(MatrixUtils.createRealVector(labels).mapSubtract(mean)));
        RealVector expected = gaussian(model.encoder().encode(FRESH).oneHot(), centres)
                .operate(coefficients)
                .mapAdd(mean);
        double gap = expected.getDistance(
                MatrixUtils.createRealVector(model.predict(FRESH).values()));
        // The iteration stops at a thousandth of the objective; the sample's own solution is much further off.
        assertThat(gap / Math.sqrt(FRESH.rows())).isLessThan(0.03 * DEVIATION);
    }

    private static RealMatrix gaussian(Matrix rows, Matrix centres) {
        RealMatrix kernel = MatrixUtils.createRealMatrix(rows.rows(), centres.rows());
        for (int row = 0; row < rows.rows(); row++) {
            for (int centre = 0; centre < centres.rows(); centre++) {
                double distance = new EuclideanDistance().compute(rows.row(row), centres.row(centre));
                kernel.setEntry(row, centre, Math.exp(-distance * distance / 2));
            }
        }
        return kernel;
    }
}

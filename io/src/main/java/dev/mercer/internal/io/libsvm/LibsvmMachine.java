package dev.mercer.internal.io.libsvm;

import dev.mercer.internal.kernel.Linear;
import dev.mercer.internal.predictor.PredictorKind;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Setting;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.linear.PolynomialFit;
import dev.mercer.solver.svm.SupportVectorClassifier;
import dev.mercer.solver.svm.SupportVectorRegressor;
import java.util.Arrays;
import java.util.Optional;

/**
 * A predictor in the one shape that LIBSVM stores, which {@link SupportVectorClassifier} describes.
 *
 * @param counts empty for regression
 */
@SuppressWarnings("ArrayRecordComponent")
record LibsvmMachine(Kernel kernel, Points vectors, int[] counts, Matrix coefficients, double[] intercepts) {
    /** The machine that predicts as {@code predictor} does; empty if another method or kernel would give one. */
    static Optional<LibsvmMachine> of(Predictor predictor, boolean classes) {
        return switch (PredictorKind.of(predictor)) {
            case KERNEL_EXPANSION -> Optional.of(machine((KernelExpansion) predictor, classes));
            case SVM_CLASSIFIER -> Optional.of(machine((SupportVectorClassifier) predictor));
            case SVM_REGRESSOR -> Optional.of(machine(((SupportVectorRegressor) predictor).function(), false));
            case POLYNOMIAL_FIT ->
                asLinearKernel((PolynomialFit) predictor).map(function -> machine(function, classes));
            case COMMITTEE ->
                throw InputException.of(
                        "a LIBSVM model cannot join several fold models; fit with %s",
                        Setting.CERTIFICATE.is("holdout"));
            case CELL_EXPANSION, BASIS_EXPANSION, FOREST, POOLED, STACK, LINKED, WORDED, FORECASTER, OPAQUE ->
                Optional.empty();
        };
    }

    private static LibsvmMachine machine(SupportVectorClassifier svm) {
        return new LibsvmMachine(svm.kernel(), svm.vectors(), svm.counts(), svm.coefficients(), svm.intercepts());
    }

    private static LibsvmMachine machine(KernelExpansion f, boolean classes) {
        return classes
                ? largestOf(f)
                : new LibsvmMachine(f.kernel(), f.centres(), new int[0], f.coefficients(), f.intercepts());
    }

    /** One centre for each column: its unit vector. Empty unless the fit is linear in columns of numbers. */
    private static Optional<KernelExpansion> asLinearKernel(PolynomialFit fit) {
        if (fit.basis().degree() != 1 || Arrays.stream(fit.basis().categories()).anyMatch(count -> count != 0)) {
            return Optional.empty();
        }
        int first = fit.basis().constant() ? 1 : 0;
        int columns = fit.basis().size() - first;
        int[] steps = Indices.range(0, columns + 1);
        double[] ones = new double[columns];
        Arrays.fill(ones, 1);
        return Optional.of(new KernelExpansion(
                new Linear(),
                new SparsePoints(columns, steps, Indices.range(0, columns), ones),
                fit.coefficients().select(Indices.range(first, first + columns)),
                first == 1 ? fit.coefficients().row(0) : new double[fit.outputs()]));
    }

    /** The class with the largest output wins every vote on the differences; each class lists every centre. */
    private static LibsvmMachine largestOf(KernelExpansion function) {
        int classes = function.outputs();
        int centres = function.centres().rows();
        Matrix outputs = function.coefficients();
        Matrix coefficients = new Matrix(Math.multiplyExact(classes, centres), classes - 1);
        int[] rows = new int[coefficients.rows()];
        for (int row = 0; row < rows.length; row++) {
            int label = row / centres;
            rows[row] = row % centres;
            for (int rival = 0; rival < classes - 1; rival++) {
                coefficients.set(row, rival, (rival < label ? -1 : 1) * outputs.get(rows[row], label));
            }
        }
        double[] own = function.intercepts();
        double[] intercepts = new double[classes * (classes - 1) / 2];
        for (int a = 0, pair = 0; a < classes; a++) {
            for (int b = a + 1; b < classes; b++) {
                intercepts[pair++] = own[a] - own[b];
            }
        }
        int[] counts = new int[classes];
        Arrays.fill(counts, centres);
        return new LibsvmMachine(function.kernel(), function.centres().select(rows), counts, coefficients, intercepts);
    }

    /** The decision values at one point. */
    double[] decide(double[] point) {
        Points at = Points.of(point);
        Points centres = Points.of(vectors.oneHot());
        Matrix values = counts.length == 0
                ? new KernelExpansion(kernel, centres, coefficients, intercepts).predict(at, Workers.inline())
                : new SupportVectorClassifier(kernel, centres, counts, coefficients, intercepts, Optional.empty())
                        .decisionValues(at, Workers.inline());
        return values.data();
    }
}

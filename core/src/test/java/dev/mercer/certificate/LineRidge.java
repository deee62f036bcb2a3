package dev.mercer.certificate;

import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Workers;
import java.util.Arrays;

/** Ridge regression with a Gaussian kernel on points of a line. */
final class LineRidge {
    private LineRidge() {}

    static RidgeSystem fit(double[] x, double[] y, double width, double ridge) {
        double[][] gram =
                Arrays.stream(x).mapToObj(at -> kernelValues(x, at, width)).toArray(double[][]::new);
        return new RidgeSystem(Matrix.ofRows(gram), ridge, y, Workers.inline());
    }

    static double[] kernelValues(double[] x, double at, double width) {
        return Arrays.stream(x)
                .map(t -> Math.exp(-(t - at) * (t - at) / (2 * width * width)))
                .toArray();
    }

    static double predict(RidgeSystem fit, double[] x, double at, double width) {
        double[] values = kernelValues(x, at, width);
        double[] coefficients = fit.coefficients();
        double sum = 0;
        for (int i = 0; i < values.length; i++) {
            sum += coefficients[i] * values[i];
        }
        return sum;
    }
}

package dev.mercer.internal.io.libsvm;

import dev.mercer.internal.kernel.Linear;
import dev.mercer.internal.kernel.Polynomial;
import dev.mercer.kernel.Composite.Scaled;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.Kernel;
import java.util.Locale;
import java.util.Optional;

/** A kernel in LIBSVM's terms. Unlike Mercer's own, its sigmoid and some of its polynomials are not semidefinite. */
record LibsvmKernel(Family type, int degree, double gamma, double offset) implements Kernel {
    enum Family {
        LINEAR,
        POLYNOMIAL,
        RBF,
        SIGMOID
    }

    /** The same kernel in LIBSVM's terms, if it has one. */
    static Optional<LibsvmKernel> of(Kernel kernel) {
        double gamma = 1;
        Kernel base = kernel;
        while (base instanceof Scaled scaled && scaled.lengthScales().length == 1) {
            gamma /= scaled.lengthScale(0) * scaled.lengthScale(0);
            base = scaled.kernel();
        }
        if (base instanceof Gaussian) {
            return Optional.of(new LibsvmKernel(Family.RBF, 0, gamma / 2, 0));
        } else if (base instanceof Polynomial polynomial) {
            return Optional.of(new LibsvmKernel(Family.POLYNOMIAL, polynomial.degree(), gamma, polynomial.offset()));
        } else if (base instanceof Linear) {
            return Optional.of(new LibsvmKernel(gamma == 1 ? Family.LINEAR : Family.POLYNOMIAL, 1, gamma, 0));
        }
        return kernel instanceof LibsvmKernel same ? Optional.of(same) : Optional.empty();
    }

    /** The built-in kernel with the same values, which runs on vectors and can be saved, or else this one. */
    Kernel builtIn() {
        if (type == Family.LINEAR) {
            return new Linear();
        } else if (type == Family.RBF && gamma > 0) {
            return new Gaussian().withLengthScale(1 / Math.sqrt(2 * gamma));
        } else if (type == Family.POLYNOMIAL && gamma > 0 && degree > 0 && offset >= 0) {
            return new Polynomial(degree, offset).withLengthScale(1 / Math.sqrt(gamma));
        }
        return this;
    }

    @Override
    public double value(double[] x, double[] y) {
        double sum = 0;
        for (int j = 0; j < x.length; j++) {
            sum += type == Family.RBF ? (x[j] - y[j]) * (x[j] - y[j]) : x[j] * y[j];
        }
        return switch (type) {
            case LINEAR -> sum;
            case POLYNOMIAL -> Math.pow(gamma * sum + offset, degree);
            case RBF -> Math.exp(-gamma * sum);
            case SIGMOID -> Math.tanh(gamma * sum + offset);
        };
    }

    /** The word in a model file. */
    @Override
    public String name() {
        return type.name().toLowerCase(Locale.ROOT);
    }
}

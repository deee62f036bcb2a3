package dev.mercer.solver.spectrum;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.KernelExpansion;

/**
 * The reproducing kernel Hilbert space of a kernel (Cucker and Smale 2002, Ch. III, Theorem 2), on its functions f = Σ
 * aᵢK(·, xᵢ). An expansion's intercept is no part of the space, and is ignored.
 */
public record KernelSpace(Kernel kernel) {
    /** Σ aᵢK(·, xᵢ). */
    public KernelExpansion function(Points centres, double... coefficients) {
        return new KernelExpansion(kernel, centres, Matrix.ofColumn(coefficients), new double[1]);
    }

    /** K(·, x), whose inner product with any f is f(x). */
    public KernelExpansion section(double... x) {
        return function(Points.of(x), 1);
    }

    /** ⟨f, g⟩ = aᵀK[x, t]b, summed over the outputs. */
    public double inner(KernelExpansion f, KernelExpansion g) {
        Matrix products = gram(f, g);
        if (f.outputs() != g.outputs()) {
            throw new InputException(
                    "functions of " + f.outputs() + " and " + g.outputs() + " outputs have no inner product");
        }
        double sum = 0;
        for (int k = 0; k < f.outputs(); k++) {
            sum += products.get(k, k);
        }
        return sum;
    }

    /** ‖f‖ = √⟨f, f⟩. */
    public double norm(KernelExpansion f) {
        return Math.sqrt(Math.max(inner(f, f), 0));
    }

    /** The inner product of each output of f with each output of g. */
    public Matrix gram(KernelExpansion f, KernelExpansion g) {
        if (!f.kernel().equals(kernel) || !g.kernel().equals(kernel)) {
            throw new InputException("both functions must be expansions of this space's kernel, " + kernel.name());
        }
        KernelExpansion plain = new KernelExpansion(kernel, g.centres(), g.coefficients(), new double[g.outputs()]);
        return Matrices.product(f.coefficients().transposed(), plain.predict(f.centres(), Workers.allCores()));
    }
}

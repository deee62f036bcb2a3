package dev.mercer.solver.linear;

import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.Predictor;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A polynomial fitted by {@link PolynomialRegression}. Matrices have one row for each term of the basis and one column
 * for each output.
 *
 * @param weights the coefficients on the centred basis, which predict without cancellation
 * @param coefficients those of the same polynomial in the columns' own units
 * @param standardErrors of {@code coefficients}; absent under a penalty, or with no more rows than the rank
 * @param conditionNumber of the design matrix in the columns' own units
 * @param roundingBound how far, at most, rounding the design and the targets to doubles moves {@code coefficients}, in
 *     norm (Cucker and Smale 2002, Appendix B, Theorem 5); absent where the theorem does not apply
 */
public record PolynomialFit(
        Monomials basis,
        Matrix weights,
        Matrix coefficients,
        Optional<Matrix> standardErrors,
        double lambda,
        int rank,
        double conditionNumber,
        OptionalDouble roundingBound)
        implements Predictor {
    public PolynomialFit {
        Matrix errors = standardErrors.orElse(weights);
        for (Matrix matrix : new Matrix[] {weights, coefficients, errors}) {
            if (matrix.rows() != basis.size() || matrix.columns() != weights.columns()) {
                throw new InputException("a polynomial of " + basis.size() + " terms needs as many coefficients");
            }
        }
    }

    @Override
    public int outputs() {
        return weights.columns();
    }

    @Override
    public Matrix predict(Points points, Workers workers) {
        return new BasisExpansion(basis, weights).predict(points, workers);
    }
}

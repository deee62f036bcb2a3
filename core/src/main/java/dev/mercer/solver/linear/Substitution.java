package dev.mercer.solver.linear;

import dev.mercer.numeric.Matrix;
import dev.mercer.solver.linear.Monomials.Factor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.core.DD;

/**
 * The sparse matrix T that rewrites a polynomial's coefficients after a linear change of each variable. Its sums
 * cancel heavily, so it is held and applied in double-double arithmetic.
 */
record Substitution(List<Entry> entries) {
    record Entry(int row, int column, DD value) {}

    static Substitution identity(int size) {
        return new Substitution(
                IntStream.range(0, size).mapToObj(j -> new Entry(j, j, DD.ONE)).toList());
    }

    /** From coefficients on {@code basis} to those on the same monomials of the plain columns. */
    static Substitution toColumns(Monomials basis) {
        double[] centres = basis.centres();
        double[] scales = basis.scales();
        return of(basis, j -> DD.fromQuotient(1, scales[j]), j -> DD.fromQuotient(-centres[j], scales[j]));
    }

    /** The inverse of {@link #toColumns}. */
    static Substitution fromColumns(Monomials basis) {
        double[] centres = basis.centres();
        double[] scales = basis.scales();
        return of(basis, j -> DD.of(scales[j]), j -> DD.of(centres[j]));
    }

    /** Multiplies out each term, with every numeric variable v replaced by slope·v + offset. */
    private static Substitution of(Monomials basis, IntFunction<DD> slope, IntFunction<DD> offset) {
        Map<List<Factor>, Integer> positions = new HashMap<>();
        List<Entry> entries = new ArrayList<>();
        for (int j = 0; j < basis.size(); j++) {
            positions.put(basis.factors(j), j);
            Map<List<Factor>, DD> expanded = Map.of(List.of(), DD.ONE);
            for (Factor factor : basis.factors(j)) {
                expanded = factor.category() < 0
                        ? times(expanded, factor, slope.apply(factor.column()), offset.apply(factor.column()))
                        : times(expanded, factor, DD.ONE, DD.ZERO);
            }
            for (Map.Entry<List<Factor>, DD> term : expanded.entrySet()) {
                int row = Objects.requireNonNull(positions.get(term.getKey()));
                entries.add(new Entry(row, j, term.getValue()));
            }
        }
        return new Substitution(entries);
    }

    private static Map<List<Factor>, DD> times(Map<List<Factor>, DD> polynomial, Factor variable, DD slope, DD offset) {
        Map<List<Factor>, DD> product = new LinkedHashMap<>();
        polynomial.forEach((term, coefficient) -> {
            List<Factor> raised = new ArrayList<>(term);
            raised.add(variable);
            product.merge(raised, coefficient.multiply(slope), DD::add);
            if (!offset.isZero()) {
                product.merge(term, coefficient.multiply(offset), DD::add);
            }
        });
        return product;
    }

    /** T·W. */
    Matrix apply(Matrix weights) {
        return apply(new PreciseMatrix(weights));
    }

    /** T·W, rounded once. */
    Matrix apply(PreciseMatrix weights) {
        PreciseMatrix result = new PreciseMatrix(new Matrix(weights.rows(), weights.columns()));
        for (Entry entry : entries) {
            for (int k = 0; k < weights.columns(); k++) {
                result.add(entry.row, k, entry.value.multiply(weights.get(entry.column, k)));
            }
        }
        return result.rounded();
    }

    /** A·T. */
    Matrix after(Matrix design) {
        Matrix result = new Matrix(design.rows(), design.columns());
        for (int i = 0; i < design.rows(); i++) {
            for (Entry entry : entries) {
                result.data()[i * design.columns() + entry.column] += design.get(i, entry.row) * entry.value.hi();
            }
        }
        return result;
    }
}

package dev.mercer.solver.linear;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.core.DD;

/**
 * The monomials up to a degree in the variables u = (x − centre) / scale, by degree and then lexicographically: 1, x,
 * y, x², xy, y². A categorical column gives one indicator for each category, and appears at most once in a term.
 */
public final class Monomials implements Basis {
    /** The highest degree. Far below it, powers are already dependent to double precision. */
    public static final int MAX_DEGREE = 100;

    private final int[] categories;
    private final int degree;
    private final boolean constant;
    private final double[] centres;
    private final double[] scales;
    private final Term[] terms;

    /**
     * A variable of a term.
     *
     * @param category the category that the variable indicates, or -1 for a numeric column
     */
    public record Factor(int column, int category) {}

    /** An earlier term, or 1 where {@code parent} is -1, times one more variable. */
    private record Term(int parent, int column, int category) {}

    /** All monomials of degree 0 to {@code degree} in the plain variables. */
    public static Monomials upTo(int degree, int variables) {

        return new Monomials(new int[variables], degree, true, new double[variables], Matrices.filled(variables, 1));
    }

    /**
     * The monomials in shifted and scaled variables.
     *
     * @param categories each column's number of categories, or 0 if it is numeric
     * @param constant whether the basis starts with the function 1
     */
    public Monomials(int[] categories, int degree, boolean constant, double[] centres, double[] scales) {
        if (degree < 0 || degree > MAX_DEGREE) {
            throw InputException.of("%s must be from 0 to %s, got %s", Setting.DEGREE, MAX_DEGREE, degree);
        }
        if (centres.length != categories.length || scales.length != categories.length) {
            throw new InputException("each of the " + categories.length + " columns needs one centre and one scale");
        }
        this.categories = categories.clone();
        this.degree = degree;
        this.constant = constant;
        this.centres = centres.clone();
        this.scales = scales.clone();
        List<Term> listed = new ArrayList<>();
        if (degree > 0) {
            extend(listed, -1, 0);
        }
        for (int power = 2, from = 0; power <= degree; power++) {
            for (int end = listed.size(); from < end; from++) {
                Term parent = listed.get(from);
                extend(listed, from, parent.category < 0 ? parent.column : parent.column + 1);
            }
        }
        terms = listed.toArray(Term[]::new);
    }

    private void extend(List<Term> listed, int parent, int firstColumn) {
        for (int column = firstColumn; column < categories.length; column++) {
            for (int category = categories[column] == 0 ? -1 : 0; category < categories[column]; category++) {
                listed.add(new Term(parent, column, category));
                Bases.requireSize(first() + (long) listed.size());
            }
        }
    }

    public int[] categories() {
        return categories.clone();
    }

    public int degree() {
        return degree;
    }

    public boolean constant() {
        return constant;
    }

    public double[] centres() {
        return centres.clone();
    }

    public double[] scales() {
        return scales.clone();
    }

    /** The variables whose product is one function, by ascending column and with repeats; none for the constant. */
    public List<Factor> factors(int function) {
        List<Factor> factors = new ArrayList<>();
        for (int t = function - first(); t >= 0; t = terms[t].parent) {
            factors.add(0, new Factor(terms[t].column, terms[t].category));
        }
        return factors;
    }

    private int first() {
        return constant ? 1 : 0;
    }

    @Override
    public int size() {
        return first() + terms.length;
    }

    @Override
    public double[] values(double[] x) {
        double[] values = start(x);
        int first = first();
        for (int t = 0; t < terms.length; t++) {
            Term term = terms[t];
            int j = term.column;
            double variable = term.category < 0 ? (x[j] - centres[j]) / scales[j] : indicator(term, x);
            values[first + t] = term.parent < 0 ? variable : values[first + term.parent] * variable;
        }
        return values;
    }

    @Override
    public double[] values(double[] x, double[] remainders) {
        double[] values = start(x);
        int first = first();
        for (int t = 0; t < terms.length; t++) {
            Term term = terms[t];
            int j = term.column;
            DD value =
                    term.category < 0 ? DD.ofDifference(x[j], centres[j]).divide(scales[j]) : DD.of(indicator(term, x));
            if (term.parent >= 0) {
                value = value.multiply(DD.ofSum(values[first + term.parent], remainders[first + term.parent]));
            }
            values[first + t] = value.hi();
            remainders[first + t] = value.lo();
        }
        return values;
    }

    private static double indicator(Term term, double[] x) {
        return (int) x[term.column] == term.category ? 1 : 0;
    }

    private double[] start(double[] x) {
        Bases.requireDimension(x, categories.length);
        double[] values = new double[size()];
        Arrays.fill(values, 0, first(), 1);
        return values;
    }
}

package dev.mercer.solver.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.testing.PaperCases;
import dev.mercer.testing.Reference;
import org.junit.jupiter.api.Test;

class BasesTest {
    /** The midpoint rule is exact for trigonometric polynomials of low order. */
    private static void assertOrthonormalOnBox(Basis basis, double width, double height) {
        int side = 24;
        Matrix grid = new Matrix(side * side, 2);
        for (int i = 0; i < side * side; i++) {
            int line = i / side;
            grid.set(i, 0, (line + 0.5) * width / side);
            grid.set(i, 1, (i % side + 0.5) * height / side);
        }
        Matrix functions = basis.design(Points.of(grid)).transposed();
        Matrix products = Matrices.rowProducts(functions, functions);
        for (int a = 0; a < basis.size(); a++) {
            for (int b = 0; b < basis.size(); b++) {
                assertThat(products.get(a, b) * width * height / (side * side))
                        .isCloseTo(a == b ? 1 : 0, within(1e-12));
            }
        }
    }

    @Test
    void theFourierBasisIsOrthonormalAndHasOneFunctionForEachLatticePoint() {
        assertOrthonormalOnBox(new FourierBasis(2, 10), 2 * Math.PI, 2 * Math.PI);
        assertThat(new FourierBasis(1, 4).eigenvalues()).containsExactly(0, 1, 1, 4, 4);
        for (Reference example : PaperCases.of("latticeCount")) {
            Reference inputs = example.get("inputs");
            int count = example.get("expected").integer("count");
            if (count <= Basis.MAX_SIZE) {
                assertThat(new FourierBasis(inputs.integer("n"), inputs.number("B")).size())
                        .isEqualTo(count);
            }
        }
    }

    @Test
    void theDirichletBasisIsOrthonormalAndInOrderOfEigenvalue() {
        assertOrthonormalOnBox(new DirichletBasis(new double[] {1, 2.5}, 30), 1, 2.5);
        for (Reference example : PaperCases.of("dirichletBox")) {
            int k = example.get("inputs").integer("k");
            double[] eigenvalues = new DirichletBasis(example.get("inputs").numbers("sides"), k).eigenvalues();
            example.get("expected").check("eigenvalue", eigenvalues[k - 1]);
        }
    }

    @Test
    void weylFeaturesMultiplyToThePowerOfTheDotProduct() {
        WeylBasis basis = new WeylBasis(3, 4);
        Matrix features = basis.design(Points.of(new double[] {1, -2, 0.5}, new double[] {3, 0.25, -1}));
        assertThat(basis.size()).isEqualTo(15);
        assertThat(Matrices.rowProducts(features, features).get(0, 1)).isCloseTo(16, within(1e-11));
    }

    @Test
    void monomialsGoByDegreeAndThenByColumn() {
        assertThat(Monomials.upTo(2, 2).values(new double[] {2, 3})).containsExactly(1, 2, 3, 4, 6, 9);
    }

    @Test
    void hugeBasesAreRefused() {
        assertThatThrownBy(() -> new FourierBasis(30, 1e9)).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> new WeylBasis(100, 100)).isInstanceOf(InputException.class);
    }
}

package dev.mercer.cli.bound;

import static dev.mercer.cli.bound.Bound.CUCKER_SMALE;
import static dev.mercer.cli.bound.Parameter.VARIABLES;

import dev.mercer.cli.print.Figures;
import dev.mercer.theory.Assume;
import dev.mercer.theory.sample.FiniteLaw;
import dev.mercer.theory.space.DirichletBox;
import dev.mercer.theory.space.FiniteBall;
import dev.mercer.theory.space.HypothesisSpace;
import dev.mercer.theory.space.Lattice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;

/** Facts about laws and spaces that need no sample: errors, covering numbers, dimensions and eigenvalues. */
final class SpaceBounds {
    private static final Parameter X = new Parameter("x", "the input of each possible pair, such as 0,0,1");
    private static final Parameter Y = new Parameter("y", "the target of each");
    private static final Parameter PROBABILITY = new Parameter("probability", "the probability of each");
    private static final Parameter F = new Parameter("f", "the function's value at each");
    private static final Parameter ETA = new Parameter("eta", "the radius of the covering balls");
    private static final Parameter FREQUENCY = new Parameter("B", "the largest squared length of a frequency");
    private static final Parameter SIDES = new Parameter("sides", "the sides of the box, such as 1,2");
    private static final Parameter INDEX = new Parameter("k", "which eigenvalue, counting from the smallest");

    private SpaceBounds() {}

    static void addTo(Catalogue all) {
        all.add("errors", "Splits a function's error into noise and distance from the best prediction.")
                .source(CUCKER_SMALE + "Ch. I, Proposition 1")
                .states("error = squaredDistance + noise")
                .assumes("the law has finitely many pairs (x, y)")
                .takes(X, Y, PROBABILITY, F)
                .example("--x 0,0,1 --y 0,1,2 --probability 0.25,0.25,0.5 --f 1,1,1.5")
                .computes(SpaceBounds::errors);
        all.add("covering", "How many small balls cover a space of functions.")
                .source(CUCKER_SMALE + "Ch. I, Propositions 5 and 6; Ch. III, Theorem D")
                .states("lnN >= the log of the least number of balls of radius eta that cover H")
                .assumes("the balls are in the sup norm, and centred in H")
                .takes(ETA)
                .chooses(Covers.CHOICE)
                .example("--cover gaussian --n 2 --c 1 --r 1 --R 1 --eta 0.01")
                .computes(SpaceBounds::covering);
        all.add("frequencies", "The dimension of the trigonometric polynomials up to a frequency.")
                .source(CUCKER_SMALE + "Ch. II, Section 1, corrected")
                .states("N(B) <= (2 floor(sqrt(B)) + 1)^n")
                .assumes("the inputs lie on the torus of n dimensions")
                .takes(VARIABLES, FREQUENCY)
                .example("--n 2 --B 100")
                .computes(SpaceBounds::frequencies);
        all.add("dirichlet", "How fast the Laplacian's eigenvalues grow on a box.")
                .source(CUCKER_SMALE + "Ch. II, Example 5 and Lemma 1")
                .states("zeta_k >= Li and Yau's bound >= (k / volume)^(2/n)")
                .assumes("the eigenfunctions vanish on the boundary")
                .takes(SIDES, INDEX)
                .example("--sides 1,2 --k 30")
                .computes(SpaceBounds::dirichlet);
    }

    private static Answer errors(Arguments in) {
        double[] x = in.numbers(X);
        double[] y = in.numbers(Y);
        double[] probability = in.numbers(PROBABILITY);
        double[] f = in.numbers(F);
        Assume.sameLength("x", x, "y", y);
        Assume.sameLength("x", x, "probability", probability);
        Assume.sameLength("x", x, "f", f);
        List<FiniteLaw.Atom> atoms = new ArrayList<>();
        Map<Double, Double> values = new HashMap<>();
        for (int i = 0; i < x.length; i++) {
            atoms.add(new FiniteLaw.Atom(x[i], y[i], probability[i]));
            Double earlier = values.put(atoms.get(i).x(), Assume.finite("f", f[i]));
            boolean agrees = earlier == null || earlier == f[i];
            Assume.that(agrees, "f is a function of x", "it has two values at x = " + Assume.show(x[i]));
        }
        FiniteLaw law = new FiniteLaw(atoms);
        DoubleUnaryOperator function = point -> values.getOrDefault(point, Double.NaN);
        double distance = law.squaredDistance(function, law.regressionFunction());
        double variance = law.varianceOfSquaredResidual(function);
        return new Answer("The mean squared error of f is " + Figure.plain(law.error(function)) + ", of which "
                        + Figure.plain(law.noise()) + " is noise.")
                .about("error", law.error(function), "the mean squared error of f")
                .about("noise", law.noise(), "that of the regression function, which no function can beat")
                .about("squaredDistance", distance, "from f to the regression function")
                .about("variance", variance, "of the squared residual, as theorem-a takes it");
    }

    private static Answer covering(Arguments in) {
        HypothesisSpace space = Covers.CHOICE.read(in);
        double eta = Assume.positive("eta", in.number(ETA));
        double ln = space.covering().ln(eta);
        Answer answer = new Answer(Covers.sentence(ln, Figure.plain(eta), "H."))
                .atMost("lnN", ln, "the natural log of the number of balls")
                .explainedBy(() -> space.explain(eta));
        if (space instanceof FiniteBall ball) {
            double byVolume = ball.volumeCovering().ln(eta);
            answer.atMost("lnNByVolume", byVolume, "a smaller bound, N ln(1 + 2R/eta), not in the paper")
                    .atLeast("lower", ball.lowerBound().ln(eta), "no cover is smaller (Ch. I, Lemma 3)");
        }
        return answer;
    }

    private static Answer frequencies(Arguments in) {
        Lattice lattice = new Lattice(in.whole(VARIABLES));
        double dimension = lattice.dimension(in.number(FREQUENCY));
        return new Answer("The space has " + Figure.plain(dimension) + " dimensions.")
                .about("N", dimension, "the frequencies, counted")
                .atMost("upper", lattice.dimensionBound(in.number(FREQUENCY)), "the bound on their number");
    }

    private static Answer dirichlet(Arguments in) {
        DirichletBox box = new DirichletBox(in.numbers(SIDES));
        int k = in.whole(INDEX);
        double zeta = box.eigenvalue(k);
        return new Answer("Eigenvalue " + Figures.count(k) + " of the Laplacian on this box is " + Figure.plain(zeta)
                        + ".")
                .about("zeta", zeta, "the eigenvalue")
                .atLeast("liYau", box.liYau(k), "Li and Yau's lower bound, for any domain of this volume")
                .atLeast("lemma1", box.lemma1(k), "the simpler lower bound of Lemma 1");
    }
}

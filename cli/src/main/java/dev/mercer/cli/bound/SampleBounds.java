package dev.mercer.cli.bound;

import static dev.mercer.cli.bound.Bound.CUCKER_SMALE;
import static dev.mercer.cli.bound.Bound.INDEPENDENT;
import static dev.mercer.cli.bound.Parameter.RESIDUAL;

import dev.mercer.theory.TailBound;
import dev.mercer.theory.sample.BoundedVariable;
import dev.mercer.theory.sample.Chebyshev;
import dev.mercer.theory.sample.ExponentialTail;
import dev.mercer.theory.sample.MonteCarlo;
import dev.mercer.theory.sample.PacLearning;
import dev.mercer.theory.sample.SampleError;
import dev.mercer.theory.space.FiniteClass;
import dev.mercer.theory.space.HypothesisSpace;
import java.util.function.Function;

/** The bounds of Cucker and Smale's Chapter I, each solved for rows, ε or δ. */
final class SampleBounds {
    private static final Parameter VARIANCE = new Parameter("variance", "a bound on the variance of one draw");
    private static final Parameter SPREAD = new Parameter("M", "a bound on the distance of a draw from its mean");
    private static final Parameter ONE_SIDED =
            new Parameter("one-sided", "bound the deviation in one direction only", true);

    private static final Parameter TARGET = new Parameter("y-max", "a bound on |y|, from which M is derived instead");
    private static final Parameter SQUARED_VARIANCE = new Parameter(
            "variance", "a bound on the variance of the squared residual, not of the noise; M^4/4 by default");
    private static final Parameter IN_SPACE =
            new Parameter("target-in-H", "assert that H holds the regression function, in place of convexity", true);
    private static final Parameter ALPHA = new Parameter("alpha", "a third of the quotient allowed, between 0 and 1");
    private static final Parameter LIPSCHITZ =
            new Parameter("lipschitz", "L, the Lipschitz constant of the defect in the family's metric");
    private static final Parameter LOW = new Parameter("low", "a bound below the integrand");
    private static final Parameter HIGH = new Parameter("high", "a bound above the integrand");

    private static final String MEAN = "the sample mean is within EPSILON of the true mean";
    private static final String EXCESS =
            "the least squares fit has a mean squared error within EPSILON of the best in H";
    private static final String UNIFORM =
            "every function in H has a mean squared error on the rows within EPSILON of its true one";
    private static final String BOUNDED = "|f(x) - y| <= M for every f in H";
    private static final String FIXED = "H and M are fixed before the rows are seen";
    private static final String CONVEX = "H is convex, or holds the regression function";
    private static final String SQUARED = "the squared residual's variance is at most the one given";
    private static final String COVERING = ", where N(H, eta) is the number of balls of radius eta that cover H";
    private static final String ON_BALL = "--M 2 --cover ball --N 3 --R 1 --epsilon 0.1 --delta 0.05";

    private SampleBounds() {}

    static void addTo(Catalogue all) {
        all.add("chebyshev", "How far a mean can stray, knowing only the variance.")
                .source(CUCKER_SMALE + "Ch. I, Proposition 2")
                .states("delta = variance / (m epsilon^2)")
                .assumes(INDEPENDENT, "the variance is at most the one given")
                .solvesGiven(VARIANCE)
                .example("--variance 0.25 --epsilon 0.05 --delta 0.05")
                .computes(in -> Question.answer(in, new Chebyshev(in.number(VARIANCE)), MEAN));
        all.add("bernstein", "How far a mean of bounded draws can stray, knowing the variance.")
                .source(CUCKER_SMALE + "Ch. I, Proposition 2")
                .states("delta = 2 exp(-m epsilon^2 / 2(variance + M epsilon/3))")
                .assumes(INDEPENDENT, "each is within M of the true mean", "the variance is at most the one given")
                .solvesGiven(SPREAD, VARIANCE, ONE_SIDED)
                .example("--M 1 --variance 0.01 --m 1000 --delta 0.05")
                .computes(in -> mean(in, new BoundedVariable(in.number(SPREAD)).bernstein(in.number(VARIANCE))));
        all.add("hoeffding", "How far a mean of bounded draws can stray, whatever their variance.")
                .source(CUCKER_SMALE + "Ch. I, Remark 3")
                .states("delta = 2 exp(-m epsilon^2 / 2M^2)")
                .assumes(INDEPENDENT, "each is within M of the true mean, or all lie in a range of width 2M")
                .solvesGiven(SPREAD, ONE_SIDED)
                .example("--M 0.5 --m 1000 --delta 0.05")
                .computes(in -> mean(in, new BoundedVariable(in.number(SPREAD)).hoeffding()));
        all.add("theorem-a", "How far one function's error on the rows can be from its true error.")
                .source(CUCKER_SMALE + "Ch. I, Theorem A")
                .states("delta = 2 exp(-m epsilon^2 / 2(variance + M^2 epsilon/3))")
                .assumes(INDEPENDENT, "f is fixed before the rows are seen", "|f(x) - y| <= M", SQUARED)
                .solvesGiven(RESIDUAL, SQUARED_VARIANCE)
                .example("--M 1 --variance 0.25 --epsilon 0.05 --delta 0.05")
                .computes(SampleBounds::theoremA);
        all.add("theorem-b", "How far any function of a space can have its error on the rows from its true error.")
                .source(CUCKER_SMALE + "Ch. I, Theorem B")
                .states("delta = 2 N(H, epsilon/8M) exp(-m epsilon^2 / 4(2 variance + M^2 epsilon/3))" + COVERING)
                .assumes(INDEPENDENT, FIXED, BOUNDED, SQUARED)
                .solvesGiven(RESIDUAL, TARGET, SQUARED_VARIANCE)
                .chooses(Covers.CHOICE)
                .example(ON_BALL)
                .computes(in -> overSpace(in, error -> error.theoremB(variance(in, error.residualBound())), UNIFORM));
        all.add("theorem-c", "How much worse the least squares fit can be than the best function of its space.")
                .source(CUCKER_SMALE + "Ch. I, Theorem C")
                .states("delta = 2 N(H, epsilon/16M) exp(-m epsilon^2 / 8(4 variance + M^2 epsilon/3))" + COVERING)
                .assumes(INDEPENDENT, FIXED, BOUNDED, SQUARED)
                .solvesGiven(RESIDUAL, TARGET, SQUARED_VARIANCE)
                .chooses(Covers.CHOICE)
                .example(ON_BALL)
                .computes(in -> overSpace(in, error -> error.theoremC(variance(in, error.residualBound())), EXCESS));
        all.add(
                        "theorem-c-star",
                        "How much worse the least squares fit can be than the best function of a convex space.")
                .source(CUCKER_SMALE + "Ch. I, Theorem C* and Corollary 1")
                .states("delta = N(H, epsilon/24M) exp(-m epsilon / 288M^2)" + COVERING)
                .assumes(INDEPENDENT, FIXED, BOUNDED, CONVEX)
                .solvesGiven(RESIDUAL, TARGET, IN_SPACE)
                .chooses(Covers.CHOICE)
                .example(ON_BALL)
                .computes(in ->
                        overSpace(in, in.flag(IN_SPACE) ? SampleError::remark13 : SampleError::theoremCStar, EXCESS));
        all.add("proposition-4", "How far the means of a whole family of random variables can stray.")
                .source(CUCKER_SMALE + "Ch. I, Proposition 4, corrected")
                .states("delta = 2 N(H, epsilon/2L) exp(-m epsilon^2 / 4(2 variance + M epsilon/3))" + COVERING)
                .assumes(
                        INDEPENDENT,
                        "each variable is within M of its mean, with at most the given variance",
                        "the defect is L-Lipschitz")
                .solvesGiven(SPREAD, VARIANCE, LIPSCHITZ)
                .chooses(Covers.CHOICE)
                .example("--M 2 --variance 0.04 --lipschitz 2 --cover finite --count 20 --m 5000 --delta 0.01")
                .computes(SampleBounds::proposition4);
        all.add("proposition-7", "The relative deviation behind Theorem C*, which is its case alpha = 1/6.")
                .source(CUCKER_SMALE + "Ch. I, Proposition 7")
                .states("delta = N(H, alpha epsilon/4M) exp(-alpha^2 m epsilon / 8M^2)")
                .assumes(INDEPENDENT, FIXED, BOUNDED, CONVEX)
                .solvesGiven(RESIDUAL, TARGET, ALPHA, IN_SPACE)
                .chooses(Covers.CHOICE)
                .example("--alpha 0.25 " + ON_BALL)
                .computes(SampleBounds::proposition7);
        all.add("monte-carlo", "The error of an integral estimated at random points.")
                .source(CUCKER_SMALE + "Case 3")
                .states("Hoeffding's inequality, or Bernstein's if a variance is given")
                .assumes(INDEPENDENT, "low <= f(x) <= high")
                .solvesGiven(LOW, HIGH, VARIANCE)
                .example("--low 0 --high 1 --epsilon 0.001 --delta 0.05")
                .computes(SampleBounds::monteCarlo);
        all.add("pac", "The rows needed to learn a set from a finite class.")
                .source(CUCKER_SMALE + "Case 4 and Ch. I, Remark 13")
                .states("delta = count exp(-m epsilon / 288); the classical bound has 1 for 288")
                .assumes(INDEPENDENT, "the class holds the true set")
                .solvesGiven(Covers.COUNT)
                .example("--count 100 --epsilon 0.1 --delta 0.05")
                .computes(SampleBounds::pac);
    }

    private static Answer mean(Arguments in, ExponentialTail bound) {
        return in.flag(ONE_SIDED)
                ? Question.answer(in, bound.oneSided(), "the sample mean is at most EPSILON below the true mean")
                        .noteIf(true, "One-sided, so without the factor 2. It holds for either side, named in advance.")
                : Question.answer(in, bound, MEAN);
    }

    private static double variance(Arguments in, double residualBound) {
        return in.number(SQUARED_VARIANCE, Math.min(Double.MAX_VALUE, SampleError.worstVariance(residualBound)));
    }

    private static Answer overSpace(Arguments in, Function<SampleError, TailBound> theorem, String claim) {
        HypothesisSpace space = Covers.CHOICE.read(in);
        boolean derived = in.has(TARGET) && !in.has(RESIDUAL);
        double bound = derived ? space.residualBound(in.number(TARGET)) : in.number(RESIDUAL);
        Answer answer = Question.answer(in, theorem.apply(new SampleError(space, bound)), claim);
        double sup = space.supNorm().orElse(0);
        String check = "Check that M bounds the residual of every one of them, or give --y-max instead.";
        answer.noteIf(
                bound < sup, "Functions of H may reach " + Figure.plain(sup) + ", which is more than M. " + check);
        return derived
                ? answer.aside(Figure.atMost("M", bound, "the largest function plus the largest target"))
                : answer;
    }

    private static Answer theoremA(Arguments in) {
        TailBound bound = SampleError.theoremA(in.number(RESIDUAL), variance(in, in.number(RESIDUAL)));
        return Question.answer(in, bound, "the mean squared error of f on the rows is within EPSILON of its true one");
    }

    private static Answer proposition4(Arguments in) {
        BoundedVariable draw = new BoundedVariable(in.number(SPREAD));
        TailBound bound = draw.proposition4(Covers.CHOICE.read(in), in.number(LIPSCHITZ), in.number(VARIANCE));
        return Question.answer(in, bound, "every sample mean of the family is within EPSILON of its true mean");
    }

    private static Answer proposition7(Arguments in) {
        Function<SampleError, TailBound> theorem = error -> in.flag(IN_SPACE)
                ? error.proposition7GivenTargetInSpace(in.number(ALPHA))
                : error.proposition7(in.number(ALPHA));
        return overSpace(
                in, theorem, "the rows understate no function's excess error e by 3 alpha (e + EPSILON) or more");
    }

    private static Answer monteCarlo(Arguments in) {
        MonteCarlo integrand = new MonteCarlo(in.number(LOW), in.number(HIGH));
        TailBound bound = in.has(VARIANCE) ? integrand.bernstein(in.number(VARIANCE)) : integrand.hoeffding();
        return Question.answer(in, bound, "the mean of f is within EPSILON of its integral");
    }

    private static Answer pac(Arguments in) {
        PacLearning learning = new PacLearning(new FiniteClass(in.number(Covers.COUNT)));
        double classical = Question.read(in).solve(learning.classical());
        String claim = "a set that fits the rows is wrong on a share of at most EPSILON";
        return Question.answer(in, learning.byTheoremCStar(), claim)
                .atMost("classical", classical, "the same by the classical bound, which is not in the paper");
    }
}

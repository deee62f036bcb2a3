package dev.mercer.cli.bound;

import static dev.mercer.cli.bound.Bound.CUCKER_SMALE;
import static dev.mercer.cli.bound.Bound.INDEPENDENT;
import static dev.mercer.cli.bound.Parameter.DELTA;
import static dev.mercer.cli.bound.Parameter.ORDER;
import static dev.mercer.cli.bound.Parameter.RADIUS;
import static dev.mercer.cli.bound.Parameter.RESIDUAL;
import static dev.mercer.cli.bound.Parameter.ROWS;
import static dev.mercer.cli.bound.Parameter.VARIABLES;

import dev.mercer.theory.Assume;
import dev.mercer.theory.Quantity;
import dev.mercer.theory.approximation.BallApproximation;
import dev.mercer.theory.approximation.BestDimension;
import dev.mercer.theory.approximation.BestRadius;
import dev.mercer.theory.approximation.BiasVariance;
import dev.mercer.theory.approximation.DirichletApproximation;
import dev.mercer.theory.approximation.Distortion;
import dev.mercer.theory.approximation.Expansion;
import dev.mercer.theory.approximation.Smoothness;
import dev.mercer.theory.space.PowerLaw;
import dev.mercer.theory.space.TorusBall;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/** The bounds of Cucker and Smale's Chapter II. */
final class ApproximationBounds {
    private static final Parameter VOLUME = new Parameter("volume", "the volume of the inputs' domain; 1 by default");
    private static final Parameter DISTORTION = new Parameter(
            "D", "the distortion: the root of the inputs' largest density; that of a uniform law by default");
    private static final Parameter GRADIENT = new Parameter("S", "the L2 norm of the regression function's gradient");
    private static final Parameter NOISE = new Parameter("noise", "the variance of the noise; 0 by default");
    private static final Parameter SMOOTHNESS =
            new Parameter("r", "the order of smoothness of the regression function");
    private static final Parameter NORM = new Parameter("Q", "the regression function's norm of order r");
    private static final Parameter FACTOR =
            new Parameter("C", "the constant of Theorem 5, for which the paper gives no value");
    private static final Parameter EXCESS =
            new Parameter("excess", "the error allowed above the noise, to solve for R instead");

    private static final Parameter LARGEST = new Parameter("max-N", "the largest dimension to consider; m by default");
    private static final Parameter ONE_DIMENSION =
            new Parameter("N", "a dimension, or a range of them, in place of the best");
    private static final Parameter ONE_RADIUS =
            new Parameter("R", "a radius, or a range of them, in place of the best");
    private static final Parameter CA =
            new Parameter("CA", "the constant in the approximation error CA R^-p, with p = 2r/(s - r)");
    private static final Parameter EMBEDDING = new Parameter("J", "the largest sup norm of a function of norm 1");
    private static final Parameter TARGET =
            new Parameter("M0", "the sup norm of the noise plus that of the regression function");
    private static final Parameter LAMBDA = new Parameter("lambda", "the operator's eigenvalues, such as 1,0.5,0.25");
    private static final Parameter COEFFICIENTS = new Parameter("a", "the function's coefficients in their basis");
    private static final Parameter GAMMA = new Parameter("gamma", "the weight of the penalty");
    private static final Parameter POWER =
            new Parameter("s", "the power of the operator; 0.5 by default, which is the kernel's norm");

    private static final String DIRICHLET =
            "the regression function vanishes on the boundary, and the ball holds its projection";

    private static final Choice<Answer> THEOREM = new Choice<Answer>("theorem", "which theorem of Ch. II")
            .or("1", "the first N Dirichlet eigenfunctions", VARIABLES, VOLUME, GRADIENT, Covers.DIMENSION)
            .from(in -> remaining(dirichlet(in).error(in.number(Covers.DIMENSION))))
            .or("4", "the ball |A^-s f| <= R", SMOOTHNESS, ORDER, NORM, RADIUS, EXCESS)
            .from(ApproximationBounds::theorem4)
            .or("5", "a Sobolev ball", VARIABLES, SMOOTHNESS, ORDER, FACTOR, NORM, RADIUS, EXCESS)
            .from(ApproximationBounds::theorem5)
            .or("6", "a ball in a kernel's space, with r < 1", SMOOTHNESS, NORM, RADIUS, EXCESS)
            .from(ApproximationBounds::theorem6);

    private static final Choice<Answer> BALLS = new Choice<Answer>(
                    "cover", "the balls' covering number; power by default")
            .or("power", "ln N = (RC/eta)^(1/ell)", Covers.CONSTANT, Covers.ELL, EMBEDDING)
            .from(in -> theorem7(in, Covers.powerLaw(in)))
            .or("theorem-d", "a smooth kernel; Ch. III, Theorem D", VARIABLES, Covers.H, Covers.CONSTANT, EMBEDDING)
            .from(in -> theorem7(in, Covers.theoremD(in)))
            .or("torus", "periodic Sobolev balls of order s, with no unknown constant; added", VARIABLES)
            .from(ApproximationBounds::onTorus);

    private ApproximationBounds() {}

    static void addTo(Catalogue all) {
        all.add("approximation", "How much error remains with unlimited rows, because the space is small.")
                .source(CUCKER_SMALE + "Ch. II, Theorems 1, 4, 5 and 6")
                .states(
                        "Theorem 1: D^2 S^2 (volume/(N + 1))^(2/n) + noise. The others: D^2 C Q^(2s/(s - r)) R^(-2r/(s - r)) + noise")
                .assumes(
                        "the regression function's norm is at most the one given",
                        "for Theorem 1, " + DIRICHLET,
                        "for the others, 0 < r < s")
                .takes(DISTORTION, NOISE)
                .chooses(THEOREM)
                .example("--theorem 6 --r 0.5 --Q 2 --R 10 --noise 0.1")
                .computes(THEOREM::read);
        all.add("shrinkage", "What a penalty, or a ball, does to a function's coefficients.")
                .source(CUCKER_SMALE + "Ch. II, Theorem 3, corrected; Ch. III, Proposition 7")
                .states("b_k = a_k lambda_k^2s / (lambda_k^2s + gamma) minimises |b - a|^2 + gamma |A^-s b|^2")
                .assumes("the operator A is diagonal and positive")
                .takes(LAMBDA, COEFFICIENTS, POWER, GAMMA, RADIUS, SMOOTHNESS)
                .example("--lambda 1,0.5,0.25 --a 1,-0.5,0.2 --s 1 --r 0.5 --gamma 0.01")
                .computes(ApproximationBounds::shrinkage);
        all.add(
                        "best-dimension",
                        "The number of basis functions that best trades approximation error against sample error.")
                .source(CUCKER_SMALE + "Ch. II, Section 1")
                .states("N minimises the bound of Theorem 1 plus the epsilon of Theorem C*")
                .assumes(INDEPENDENT, DIRICHLET, "|f(x) - y| <= M for every f in the ball")
                .takes(
                        VARIABLES,
                        VOLUME,
                        DISTORTION,
                        GRADIENT,
                        NOISE,
                        RADIUS,
                        RESIDUAL,
                        ROWS,
                        DELTA,
                        LARGEST,
                        ONE_DIMENSION)
                .example("--n 1 --S 1 --noise 0.01 --R 0.5 --M 1.25 --m 1e6 --delta 0.05")
                .computes(ApproximationBounds::bestDimension);
        all.add("best-radius", "The radius that best trades approximation error against sample error.")
                .source(CUCKER_SMALE + "Ch. II, Theorem 7, corrected")
                .states("R minimises CA R^(-2r/(s - r)) + noise plus the epsilon of Theorem C* with M = JR + M0")
                .assumes(INDEPENDENT, "0 < r < s", "CA, J and M0 bound what they stand for")
                .takes(SMOOTHNESS, ORDER, CA, NOISE, TARGET, ROWS, DELTA, ONE_RADIUS)
                .chooses(BALLS)
                .example("--r 0.5 --s 1 --CA 1 --C 1 --ell 2 --J 1 --M0 1 --noise 0.01 --m 1e6 --delta 0.05")
                .computes(BALLS::readOrFirst);
    }

    private static Smoothness orders(Arguments in) {
        return new Smoothness(in.number(SMOOTHNESS), in.number(ORDER));
    }

    private static double noise(Arguments in) {
        return in.number(NOISE, 0);
    }

    private static Distortion distortion(Arguments in, double volume) {
        return new Distortion(in.number(DISTORTION, Distortion.ofUniform(volume).value()));
    }

    private static DirichletApproximation dirichlet(Arguments in) {
        double volume = in.number(VOLUME, 1);
        return new DirichletApproximation(
                in.number(VARIABLES), volume, distortion(in, volume), in.number(GRADIENT), noise(in));
    }

    private static Answer theorem4(Arguments in) {
        return inBall(in, BallApproximation.theorem4(orders(in), distortion(in, 1), in.number(NORM), noise(in)));
    }

    private static Answer theorem5(Arguments in) {
        BallApproximation approximation = BallApproximation.theorem5(
                in.number(VARIABLES), orders(in), in.number(FACTOR), distortion(in, 1), in.number(NORM), noise(in));
        return inBall(in, approximation);
    }

    private static Answer theorem6(Arguments in) {
        double r = in.number(SMOOTHNESS);
        return inBall(in, BallApproximation.theorem6(r, distortion(in, 1), in.number(NORM), noise(in)));
    }

    private static Answer remaining(double error) {
        return new Answer("The best function in H has a mean squared error of at most " + Figure.atMost(error) + ".")
                .atMost("error", error, "the approximation error, noise included");
    }

    private static Answer inBall(Arguments in, BallApproximation approximation) {
        Answer answer;
        if (in.has(EXCESS)) {
            double radius = approximation.radiusFor(in.number(EXCESS));
            answer = new Answer("A ball of radius " + Figure.atMost(radius) + " holds a function within "
                            + Figure.plain(in.number(EXCESS)) + " of the noise.")
                    .atMost("R", radius, "the radius that is enough");
        } else {
            answer = remaining(approximation.error(in.number(RADIUS)));
        }
        return answer.explainedBy(() -> List.of(
                new Quantity("p", approximation.smoothness().decay(), "2r/(s - r), the power of 1/R"),
                new Quantity("CA", Math.exp(approximation.lnConstant()), "the constant, as best-radius takes it")));
    }

    private static Answer shrinkage(Arguments in) {
        Expansion a = new Expansion(in.numbers(LAMBDA), in.numbers(COEFFICIENTS));
        double s = in.number(POWER, 0.5);
        boolean inBall = in.has(RADIUS);
        Expansion.Shrunk b = inBall ? a.nearestInBall(s, in.number(RADIUS)) : a.penalised(s, in.number(GAMMA));
        Figure result = inBall
                ? Figure.of("distance", Math.sqrt(b.squaredDistance()), "from a to the ball")
                : Figure.of("minimum", b.minimum(), "the squared distance plus the penalty");
        Answer answer = new Answer("The " + result.key() + " is " + result.text() + ".").with(result);
        if (in.has(SMOOTHNESS)) {
            Smoothness orders = new Smoothness(in.number(SMOOTHNESS), s);
            double upper = inBall ? a.distanceBound(orders, in.number(RADIUS)) : a.penalisedBound(orders, b.gamma());
            answer.atMost("upper", upper, "Theorem 3's bound on it");
        }
        double[] coefficients =
                b.coefficients().stream().mapToDouble(Double::doubleValue).toArray();
        return answer.aside(Figure.of("gamma", b.gamma(), "the weight of the penalty"))
                .aside(Figure.of("norm", Math.sqrt(b.squaredNorm()), "|A^-s b|"))
                .withList("b", coefficients);
    }

    private static Answer bestDimension(Arguments in) {
        BestDimension problem = new BestDimension(
                dirichlet(in), in.number(RADIUS), in.number(RESIDUAL), in.number(ROWS), in.number(DELTA));
        if (in.has(ONE_DIMENSION)) {
            return terms("N", "dimension", problem.at(in.number(ONE_DIMENSION)), problem.delta());
        }
        BiasVariance best = problem.upTo(in.has(LARGEST) ? in.number(LARGEST) : problem.m());
        DoubleFunction<Quantity> total = size -> new Quantity(
                size < best.size() ? "at N/2" : "at 2N", problem.at(size).total(), "the total there");
        return trade("N", "dimension", best, problem.delta())
                .bestAlong(Sweep.around("N", best.size(), true))
                .explainedBy(() -> DoubleStream.of(Math.floor(best.size() / 2), 2 * best.size())
                        .filter(size -> size >= 1)
                        .mapToObj(total)
                        .toList());
    }

    private static BestRadius radiusProblem(Arguments in, double embedding) {
        BallApproximation approximation =
                new BallApproximation(orders(in), Math.log(Assume.positive("CA", in.number(CA))), noise(in));
        return new BestRadius(approximation, embedding, in.number(TARGET), in.number(ROWS), in.number(DELTA));
    }

    private static Answer theorem7(Arguments in, PowerLaw covering) {
        BestRadius problem = radiusProblem(in, in.number(EMBEDDING));
        return radius(in, problem, radius -> problem.theorem7At(radius, covering), () -> problem.theorem7(covering))
                .explainedBy(() -> List.of(new Quantity("v*", problem.vStar(covering), "the sample error is M^2 v*")));
    }

    private static Answer onTorus(Arguments in) {
        DoubleFunction<TorusBall> balls = radius -> new TorusBall(in.number(VARIABLES), in.number(ORDER), radius);
        BestRadius problem = radiusProblem(in, balls.apply(1).kappa());
        return radius(in, problem, radius -> problem.at(radius, balls.apply(radius)), () -> problem.among(balls::apply))
                .explainedBy(() -> List.of(new Quantity("J", problem.embedding(), EMBEDDING.meaning())));
    }

    private static Answer radius(
            Arguments in, BestRadius problem, DoubleFunction<BiasVariance> at, Supplier<BiasVariance> search) {
        if (in.has(ONE_RADIUS)) {
            return terms("R", "radius", at.apply(in.number(ONE_RADIUS)), problem.delta());
        }
        BiasVariance best = search.get();
        return trade("R", "radius", best, problem.delta()).bestAlong(Sweep.around("R", best.size(), false));
    }

    private static Answer trade(String key, String noun, BiasVariance best, double delta) {
        String opening = "The best " + noun + " is " + Figure.plain(best.size()) + ". The least squares fit then has";
        return terms(opening, Figure.of(key, best.size(), "the best " + noun), best, delta)
                .noteIf(
                        best.atLimit(),
                        "The best " + noun + " is the largest one considered, so a larger one may do better.");
    }

    private static Answer terms(String key, String noun, BiasVariance one, double delta) {
        String opening = "At the " + noun + " " + Figure.plain(one.size()) + ", the least squares fit has";
        return terms(opening, Figure.of(key, one.size(), "the " + noun), one, delta);
    }

    private static Answer terms(String opening, Figure size, BiasVariance terms, double delta) {
        return new Answer(opening + " a mean squared error of at most " + Figure.atMost(terms.total())
                        + Answer.exceptWith(delta))
                .aside(size)
                .atMost(
                        "approximation",
                        terms.approximationError(),
                        "the error of the best function in the space, noise included")
                .atMost("sample", terms.sampleError(), "what fitting to a sample may add")
                .atMost("total", terms.total(), "their sum")
                .vacuousIf(terms.vacuous(), "the total is no smaller than M^2, which bounds the error anyway")
                .explainedBy(() -> List.of(new Quantity("M", terms.residualBound(), RESIDUAL.meaning())));
    }
}

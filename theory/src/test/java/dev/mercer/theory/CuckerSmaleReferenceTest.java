package dev.mercer.theory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.testing.Reference;
import dev.mercer.theory.approximation.BallApproximation;
import dev.mercer.theory.approximation.BestDimension;
import dev.mercer.theory.approximation.BestRadius;
import dev.mercer.theory.approximation.BiasVariance;
import dev.mercer.theory.approximation.DirichletApproximation;
import dev.mercer.theory.approximation.Distortion;
import dev.mercer.theory.approximation.Expansion;
import dev.mercer.theory.approximation.Smoothness;
import dev.mercer.theory.calculus.Logs;
import dev.mercer.theory.entropy.DiagonalOperator;
import dev.mercer.theory.entropy.PowerDiagonal;
import dev.mercer.theory.sample.BoundedVariable;
import dev.mercer.theory.sample.Chebyshev;
import dev.mercer.theory.sample.FiniteLaw;
import dev.mercer.theory.sample.PacLearning;
import dev.mercer.theory.sample.SampleError;
import dev.mercer.theory.space.DirichletBox;
import dev.mercer.theory.space.FiniteBall;
import dev.mercer.theory.space.FiniteClass;
import dev.mercer.theory.space.GaussianBall;
import dev.mercer.theory.space.HomogeneousPolynomials;
import dev.mercer.theory.space.HypothesisSpace;
import dev.mercer.theory.space.Lattice;
import dev.mercer.theory.space.PowerLaw;
import dev.mercer.theory.space.RadialBall;
import dev.mercer.theory.space.SobolevBall;
import dev.mercer.theory.space.TorusBall;
import dev.mercer.theory.space.TruncatedBall;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The values were computed apart from this library, in 60-digit arithmetic. */
final class CuckerSmaleReferenceTest extends ReferenceGroups {
    private static final double ROOT = 1e-9;

    CuckerSmaleReferenceTest() {
        super("cucker-smale.json", 1e-11);
        probabilityBounds();
        coveringNumbers();
        spaces();
        approximation();
        appendixA();
    }

    @Override
    Set<String> testedInCore() {
        return Set.of(
                "kernelValue",
                "discreteSpectrum",
                "kernelRidge",
                "ballLeastSquares",
                "rkhsBall",
                "leastSquares",
                "perturbationBound");
    }

    private void probabilityBounds() {
        tail("chebyshev", in -> new Chebyshev(in.number("variance")));
        tail("bernstein", in -> new BoundedVariable(in.number("M")).bernstein(in.number("variance")));
        tail("hoeffding", in -> new BoundedVariable(in.number("M")).hoeffding());
        tail("theoremA", in -> SampleError.theoremA(in.number("M"), in.number("variance")));
        tail("theoremB", in -> sampleError(in).theoremB(in.number("variance")));
        tail("theoremC", in -> sampleError(in).theoremC(in.number("variance")));
        tail("theoremCStar", in -> sampleError(in).theoremCStar());
        tail("chIProp7", in -> sampleError(in).proposition7(in.number("alpha")));
        tail(
                "chIProp4",
                in -> new BoundedVariable(in.number("b"))
                        .proposition4(space(in.get("cover")), in.number("L"), in.number("variance")));
        group("pacFinite", (in, out) -> {
            PacLearning pac = new PacLearning(new FiniteClass(in.number("count")));
            check(out, "mRealCStar", pac.byTheoremCStar().unroundedRows(in.number("epsilon"), in.number("delta")));
            check(out, "mRealClassical", pac.classical().unroundedRows(in.number("epsilon"), in.number("delta")));
        });
        group("errorDecomposition", (in, out) -> {
            FiniteLaw law = new FiniteLaw(in.get("atoms").items().stream()
                    .map(Reference::numbers)
                    .map(a -> new FiniteLaw.Atom(a[0], a[1], a[2]))
                    .toList());
            Map<Double, Double> values = in.get("f").items().stream()
                    .map(Reference::numbers)
                    .collect(Collectors.toMap(a -> a[0], a -> a[1]));
            check(out, "error", law.error(values::get));
            check(out, "noise", law.noise());
            check(out, "squaredDistance", law.squaredDistance(values::get, law.regressionFunction()));
            check(out, "varianceOfSquaredResidual", law.varianceOfSquaredResidual(values::get));
        });
    }

    private void coveringNumbers() {
        group("coverBall", (in, out) -> {
            FiniteBall ball = new FiniteBall(in.number("dim"), in.number("R"));
            cover(ball, in, out);
            check(out, "lnCoverSharper", ball.volumeCovering().ln(in.number("eta")));
        });
        group("coverPower", (in, out) -> cover(space("power", in), in, out));
        group(
                "coverSobolevProp6",
                (in, out) -> cover(
                        new SobolevBall(in.number("n"), in.number("s"), in.number("R"), in.number("C")), in, out));
        group("coverTorus", (in, out) -> {
            TorusBall ball = (TorusBall) space("torus", in);
            truncated(ball, in, out);
            check(out, "kappa", ball.kappa());
        });
        group("torusPowerLaw", (in, out) -> {
            TorusBall ball = new TorusBall(in.number("n"), in.number("s"), 1);
            check(out, "ell", ball.powerLaw(in.number("t")).ell());
            check(out, "C", ball.powerLaw(in.number("t")).constant());
            check(out, "kappa", ball.kappa());
        });
        group("coverGaussian", (in, out) -> truncated((GaussianBall) space("gaussian", in), in, out));
        group(
                "coverRadial",
                (in, out) -> truncated(
                        new RadialBall(
                                in.number("n"),
                                in.number("side"),
                                in.number("phi0"),
                                in.number("absSlope0"),
                                in.number("R")),
                        in,
                        out));
    }

    private void spaces() {
        group("weyl", (in, out) -> {
            int[][] exponents = in.get("exponents").items().stream()
                    .map(alpha -> Arrays.stream(alpha.numbers())
                            .mapToInt(power -> (int) power)
                            .toArray())
                    .toArray(int[][]::new);
            HomogeneousPolynomials space = new HomogeneousPolynomials(
                    exponents[0].length - 1, Arrays.stream(exponents[0]).sum());
            check(out, "dimension", space.dimension());
            check(out, "inner", space.inner(exponents, in.numbers("w"), in.numbers("v")));
            check(out, "normW", space.norm(exponents, in.numbers("w")));
            check(out, "valueW", space.value(exponents, in.numbers("w"), in.numbers("x")));
        });
        group("latticeCount", (in, out) -> {
            check(out, "count", new Lattice(in.integer("n")).dimension(in.number("B")), 0);
            check(out, "upperBound", new Lattice(in.integer("n")).dimensionBound(in.number("B")), 0);
        });
        group("dirichletBox", (in, out) -> {
            DirichletBox box = new DirichletBox(in.numbers("sides"));
            check(out, "eigenvalue", box.eigenvalue(in.integer("k")));
            check(out, "unitBallVolume", Math.exp(Logs.unitBallVolume(box.n())));
            check(out, "liYau", box.liYau(in.number("k")));
            check(out, "lemma1", box.lemma1(in.number("k")));
        });
    }

    private void approximation() {
        group("chIITheorem1", (in, out) -> check(out, "bound", dirichlet(in).error(in.number("N"))));
        group("bestDimension", (in, out) -> {
            BiasVariance best = new BestDimension(
                            dirichlet(in), in.number("R"), in.number("M"), in.number("m"), in.number("delta"))
                    .upTo(in.number("maxN"));
            trade(best, "N", out);
            assertThat(best.atLimit()).isEqualTo(out.number("N") == in.number("maxN"));
        });
        group("chIITheorem3", (in, out) -> {
            Expansion a = new Expansion(in.numbers("lam"), in.numbers("a"));
            Smoothness orders = smoothness(in);
            Expansion.Shrunk penalised = a.penalised(orders.s(), in.number("gamma"));
            check(out.get("minimiser"), coefficients(penalised));
            check(out, "minimum", penalised.minimum());
            check(out, "bound1", a.penalisedBound(orders, in.number("gamma")));
            Expansion.Shrunk nearest = a.nearestInBall(orders.s(), in.number("R"));
            check(out, "ballGamma", nearest.gamma(), ROOT);
            check(out, "ballDistance", Math.sqrt(nearest.squaredDistance()), ROOT);
            check(out, "bound2", a.distanceBound(orders, in.number("R")));
        });
        group("fGamma", (in, out) -> {
            Expansion.Shrunk f = new Expansion(in.numbers("lam"), in.numbers("c")).regularised(in.number("gamma"));
            check(out.get("coefficients"), coefficients(f));
            check(out, "squaredDistance", f.squaredDistance());
            check(out, "squaredNorm", f.squaredNorm());
            check(out, "minimumMinusNoise", f.minimum());
        });
        group("approximationBound", (in, out) -> {
            BallApproximation alpha = BallApproximation.theorem5(
                    1,
                    smoothness(in),
                    in.number("C"),
                    new Distortion(in.number("D")),
                    in.number("Q"),
                    in.number("noise"));
            check(out, "lnExcess", alpha.lnExcess(in.number("R")));
            check(out, "bound", alpha.error(in.number("R")));
            check(out, "radiusForTarget", alpha.radiusFor(in.number("target")));
        });
        group("chIITheorem7", (in, out) -> {
            BallApproximation alpha =
                    new BallApproximation(smoothness(in), Math.log(in.number("CA")), in.number("noise"));
            BestRadius problem =
                    new BestRadius(alpha, in.number("J"), in.number("M0"), in.number("m"), in.number("delta"));
            PowerLaw law = new PowerLaw(in.number("C"), in.number("ell"));
            check(out, "vStar", problem.vStar(law), ROOT);
            trade(problem.theorem7(law), "RStar", out);
        });
    }

    private void appendixA() {
        group("entropyDiagonal", (in, out) -> {
            DiagonalOperator.Between radius = new DiagonalOperator(in.numbers("lam")).lnEntropyNumber(in.number("lnK"));
            check(out, "lnLower", radius.lower());
            check(out, "lnUpper", radius.upper());
        });
        group("entropyProp9", (in, out) -> {
            PowerDiagonal operator = new PowerDiagonal(in.number("C"), in.number("ell"));
            check(out, "lnEpsilonK", operator.lnEntropyNumber(in.number("k")));
            check(out, "lnEK", operator.lnDyadicEntropyNumber(in.number("k")));
            check(out, "lnEKSimple", operator.lnSimpleDyadicBound(in.number("k")));
        });
    }

    private void tail(String name, Function<Reference, TailBound> theorem) {
        group(name, (in, out) -> {
            TailBound bound = theorem.apply(in);
            check(
                    out,
                    "lnFailure",
                    bound.solveForDelta(in.number("m"), in.number("epsilon")).lnDelta());
            check(out, "mReal", bound.unroundedRows(in.number("epsilon"), in.number("delta")));
            check(
                    out,
                    "epsilon",
                    bound.solveForEpsilon(in.number("m"), in.number("delta")).epsilon(),
                    ROOT);
        });
    }

    private void cover(HypothesisSpace space, Reference in, Reference out) {
        check(out, "lnCover", space.covering().ln(in.number("eta")));
    }

    private void truncated(TruncatedBall ball, Reference in, Reference out) {
        cover(ball, in, out);
        check(out, "T", ball.order(in.number("eta")), 0);
    }

    private static void trade(BiasVariance best, String size, Reference out) {
        check(out, size, best.size(), ROOT);
        check(out, "approximation", best.approximationError(), ROOT);
        check(out, "sample", best.sampleError(), ROOT);
        check(out, "total", best.total(), ROOT);
    }

    private static double[] coefficients(Expansion.Shrunk shrunk) {
        return shrunk.coefficients().stream().mapToDouble(Double::doubleValue).toArray();
    }

    private static Smoothness smoothness(Reference in) {
        return new Smoothness(in.number("r"), in.number("s"));
    }

    private static DirichletApproximation dirichlet(Reference in) {
        return new DirichletApproximation(
                in.number("n"),
                in.number("volume"),
                new Distortion(in.number("D")),
                in.number("S"),
                in.number("noise"));
    }

    private static SampleError sampleError(Reference in) {
        return new SampleError(space(in.get("cover")), in.number("M"));
    }

    private static HypothesisSpace space(Reference cover) {
        return space((String) cover.get("type").value(), cover);
    }

    private static HypothesisSpace space(String type, Reference in) {
        return switch (type) {
            case "finite" -> new FiniteClass(in.number("count"));
            case "ball" -> new FiniteBall(in.number("dim"), in.number("R"));
            case "power" -> new PowerLaw(in.number("C"), in.number("ell")).ball(in.number("R"));
            case "torus" -> new TorusBall(in.number("n"), in.number("s"), in.number("R"));
            case "gaussian" -> new GaussianBall(in.number("n"), in.number("c"), in.number("r"), in.number("R"));
            default -> throw new AssertionError(type);
        };
    }
}

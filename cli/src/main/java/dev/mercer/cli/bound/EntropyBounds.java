package dev.mercer.cli.bound;

import static dev.mercer.cli.bound.Bound.CUCKER_SMALE;
import static dev.mercer.cli.bound.Bound.WILLIAMSON;
import static dev.mercer.cli.bound.KernelClasses.D;
import static dev.mercer.cli.bound.KernelClasses.SCALE;
import static dev.mercer.cli.bound.Parameter.LN_BALLS;
import static dev.mercer.cli.bound.Parameter.RADIUS;

import dev.mercer.cli.bound.Choice.Alternative;
import dev.mercer.cli.print.Json;
import dev.mercer.theory.Assume;
import dev.mercer.theory.Quantity;
import dev.mercer.theory.covering.SampleCover;
import dev.mercer.theory.entropy.DiagonalOperator;
import dev.mercer.theory.entropy.GramClass;
import dev.mercer.theory.entropy.KernelClass;
import dev.mercer.theory.entropy.PowerDiagonal;
import dev.mercer.theory.entropy.Route;
import dev.mercer.theory.entropy.ScalingBound;
import dev.mercer.theory.spectrum.Decay;
import dev.mercer.theory.spectrum.Eigenvalues;
import dev.mercer.theory.spectrum.Spectrum;
import dev.mercer.theory.spectrum.StationaryKernel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Spectra, and the entropy and covering numbers that follow from them. */
final class EntropyBounds {
    private static final Parameter BALL_RADIUS = new Parameter("epsilon", "the radius of the covering balls");
    private static final Parameter POINTS =
            new Parameter("m", "the number of points, to add the bounds that depend on it");
    private static final Parameter SIGMA =
            new Parameter("sigma", "the diagonal in descending order, such as 1,0.5,0.25");
    private static final Parameter CONSTANT = new Parameter("C", "the constant in sigma_n <= C n^-ell");
    private static final Parameter ELL = new Parameter("ell", "the exponent there");
    private static final Parameter INDEX = new Parameter("k", "the index of the entropy number, from 2");
    private static final Parameter COUNT = new Parameter("count", "how many to print; 5 by default");
    private static final Parameter DEVIATION = new Parameter("sd", "the standard deviation of each input");
    private static final Parameter SAMPLE = new Parameter("points", "points on a line, such as 0,0.4,1");

    private static final Choice<Eigenvalues> CLOSED_FORM = new Choice<Eigenvalues>(
                    "kernel", "the kernel and the law of its inputs")
            .or(
                    "gaussian",
                    "exp(-|x - t|^2 / 2s^2) under a normal law",
                    List.of(D, SCALE, DEVIATION),
                    in -> Eigenvalues.ofGaussianUnderNormal(in.whole(D, 1), in.number(SCALE), in.number(DEVIATION)))
            .or(Stream.of(uniform(KernelClasses.LAPLACIAN)))
            .or(KernelClasses.MIN_AND_PERIODIC.stream().map(EntropyBounds::uniform));

    private static final Choice<StationaryKernel> ON_A_LINE = new Choice<StationaryKernel>(
                    "kernel", "the kernel; gaussian by default")
            .or("gaussian", "exp(-u^2 / 2s^2)", List.of(), in -> StationaryKernel.GAUSSIAN)
            .or("laplacian", "exp(-|u| / s)", List.of(), in -> StationaryKernel.LAPLACIAN)
            .or("cauchy", "1 / (1 + u^2 / s^2)", List.of(), in -> StationaryKernel.CAUCHY);

    static final List<Bound> ALL = List.of(
            new Bound(
                    "diagonal",
                    "The entropy numbers of a diagonal operator, within a factor of 6.",
                    WILLIAMSON + "Theorem 9.2; " + CUCKER_SMALE + "Appendix A, Lemma 4",
                    "q <= epsilon_n <= 6q, where q is the largest (sigma_1 ... sigma_j / n)^(1/j)",
                    List.of(
                            "the balls are in the coordinates' own norm, so the result is no cover for the sample bounds"),
                    List.of(SIGMA, LN_BALLS, BALL_RADIUS),
                    List.of(),
                    "--sigma 1,0.5,0.25,0.125 --lnN 2",
                    EntropyBounds::diagonal),
            new Bound(
                    "power-diagonal",
                    "The entropy numbers of a diagonal operator that decays like a power.",
                    CUCKER_SMALE + "Appendix A, Proposition 9, corrected",
                    "epsilon_k <= 6C (ell / ln k)^ell, and e_k <= 6C (2 ell / k)^ell",
                    List.of("sigma_n <= C n^-ell", "k >= 2"),
                    List.of(CONSTANT, ELL, INDEX),
                    List.of(),
                    "--C 2 --ell 0.5 --k 10",
                    EntropyBounds::powerDiagonal),
            new Bound(
                    "eigenvalues",
                    "A kernel's Mercer eigenvalues, where they have a closed form.",
                    WILLIAMSON + "Theorem 9.1 and Lemma 9.5; others added",
                    "k(x,t) is the sum of lambda_j psi_j(x) psi_j(t)",
                    List.of("the psi_j are orthonormal under the law named"),
                    List.of(COUNT),
                    List.of(CLOSED_FORM),
                    "--kernel min",
                    EntropyBounds::eigenvalues),
            new Bound(
                    "entropy",
                    "How many small balls cover a kernel's ball of functions, by every route, and how few could.",
                    WILLIAMSON + "Theorems 9.3 and 9.4, Lemmas 9.3 and 9.5, corrected",
                    "lnN >= the log of the least number of balls of radius epsilon that cover the functions of norm at most R. Give one, and the other is solved for",
                    List.of("all inputs lie in the domain named"),
                    List.of(RADIUS, BALL_RADIUS, LN_BALLS, POINTS, KernelClasses.MAUREY),
                    KernelClasses.CHOICES,
                    "--kernel gaussian --d 2 --s 0.5 --R 1 --epsilon 0.1 --m 1e4",
                    EntropyBounds::entropy),
            new Bound(
                    "decay-rate",
                    "How fast the entropy numbers fall, given how fast the spectrum does.",
                    WILLIAMSON + "Corollary 9.2, Propositions 9.2 to 9.6",
                    "ln epsilon of the scaling operator's bound at R = 1, beside what it approaches as lnN grows",
                    List.of("the eigenfunctions have a common bound"),
                    List.of(LN_BALLS),
                    List.of(KernelClasses.SPECTRUM),
                    "--spectrum exppoly --alpha 0.5 --beta 1 --p 1 --lnN 1e6",
                    EntropyBounds::decayRate),
            new Bound(
                    "gram",
                    "How many small balls cover a kernel's ball of functions on given points.",
                    "added, after Schölkopf, Shawe-Taylor, Smola and Williamson (1999)",
                    "on the points, the functions form an ellipsoid with semi-axes R sqrt(eigenvalue of the Gram matrix)",
                    List.of("only these points matter, so the result is a diagnostic and certifies nothing"),
                    List.of(SAMPLE, SCALE, RADIUS, BALL_RADIUS),
                    List.of(ON_A_LINE),
                    "--points 0,0.13,0.37,0.58,0.71,1 --s 0.25 --R 1 --epsilon 0.1",
                    EntropyBounds::gram));

    private EntropyBounds() {}

    private static Alternative<Eigenvalues> uniform(Alternative<Spectrum> kernel) {
        return new Alternative<>(
                kernel.word(),
                "as in 'mercer bound entropy', under the uniform law",
                kernel.parameters(),
                in -> kernel.build().apply(in).eigenvalues().orElseThrow());
    }

    private static Answer diagonal(Arguments in) {
        DiagonalOperator operator = new DiagonalOperator(in.numbers(SIGMA));
        boolean radius = in.has(LN_BALLS);
        DiagonalOperator.Between ln = radius
                ? operator.lnEntropyNumber(in.number(LN_BALLS))
                : operator.lnCoveringNumber(in.number(BALL_RADIUS));
        Figure lower = Figure.atLeast("lnLower", ln.lower(), "no cover does better");
        Figure upper = Figure.atMost("lnUpper", ln.upper(), "some cover does as well");
        return new Answer("The natural log of the least " + (radius ? "radius" : "number of balls") + " lies between "
                        + lower.text() + " and " + upper.text() + ".")
                .with(upper)
                .with(lower);
    }

    private static Answer powerDiagonal(Arguments in) {
        PowerDiagonal operator = new PowerDiagonal(in.number(CONSTANT), in.number(ELL));
        double k = in.number(INDEX);
        return new Answer(Figure.plain(k) + " balls of radius exp(" + Figure.atMost(operator.lnEntropyNumber(k))
                        + ") cover the image of the unit ball.")
                .atMost("lnEpsilonK", operator.lnEntropyNumber(k), "the log of the radius that k balls need")
                .atMost("lnEK", operator.lnDyadicEntropyNumber(k), "the same for 2^k - 1 balls")
                .atMost("lnEKSimple", operator.lnSimpleDyadicBound(k), "the simpler bound on that");
    }

    private static Answer eigenvalues(Arguments in) {
        double[] values = CLOSED_FORM.read(in).largest(in.whole(COUNT, 5));
        return new Answer("The kernel's largest eigenvalues, each as often as it occurs:")
                .about("largest", values[0], "the first of them")
                .withList("eigenvalues", values);
    }

    /** What one route gives. */
    private record Outcome(Route<?> route, String kind, double value) {
        String name() {
            return route.method().key();
        }

        List<String> cells() {
            return List.of(
                    name(),
                    kind,
                    Double.isFinite(value) ? Figure.atMost(value) : "no bound",
                    route.method().description());
        }

        Json json(String key) {
            return new Json().put("route", name()).put("kind", kind).put(key, value);
        }
    }

    private static Answer entropy(Arguments in) {
        KernelClass functions = KernelClasses.read(in);
        boolean radius = in.has(LN_BALLS);
        double given = radius ? in.number(LN_BALLS) : Assume.positive("epsilon", in.number(BALL_RADIUS));
        ToDoubleFunction<SampleCover> solve = cover -> radius ? cover.radius(given) : cover.ln(given);
        List<Outcome> outcomes = new ArrayList<>();
        for (var route : functions.supRoutes()) {
            outcomes.add(new Outcome(route, "sup", solve.applyAsDouble(route.cover())));
        }
        if (in.has(POINTS) || outcomes.isEmpty()) {
            double m = in.number(POINTS);
            for (var route : functions.growthRoutes(KernelClasses.maureyConstant(in))) {
                outcomes.add(new Outcome(
                        route, "growth", solve.applyAsDouble(route.cover().on(m))));
            }
        }
        Outcome best = Collections.min(outcomes, Comparator.comparingDouble(Outcome::value));
        String key = radius ? "epsilon" : "lnN";
        double epsilon = radius ? best.value : given;
        String norm =
                best.kind.equals("sup") ? "in the sup norm." : "on any " + Figure.plain(in.number(POINTS)) + " points.";
        Answer answer = new Answer(
                        Covers.sentence(radius ? given : best.value, Figure.atMost(epsilon), "the class " + norm))
                .atMost(key, best.value, "the least bound, by the route " + best.name())
                .with("route", best.name())
                .with("kind", best.kind)
                .explainedBy(() -> Stream.concat(
                                Stream.of(new Quantity("kappa", functions.kappa(), "a bound on sqrt(k(x,x))")),
                                best.route.explain(epsilon).stream())
                        .toList());
        if (!functions.supRoutes().isEmpty()) {
            answer.atMost(
                    "paper",
                    outcomes.get(0).value,
                    "by the paper's route, " + outcomes.get(0).name());
        }
        if (!radius) {
            functions
                    .lowerBound()
                    .ifPresent(lower ->
                            answer.atLeast("lower", lower.ln(given), "no cover in the sup norm is smaller (added)"));
        }
        List<List<String>> rows = new ArrayList<>(List.of(List.of("route", "kind", key, "")));
        outcomes.forEach(outcome -> rows.add(outcome.cells()));
        return answer.withTable(rows, json -> json.putObjects("routes", outcomes, outcome -> outcome.json(key)));
    }

    private static Answer decayRate(Arguments in) {
        Spectrum spectrum = KernelClasses.SPECTRUM.read(in);
        double h = Assume.positive("lnN", in.number(LN_BALLS));
        Optional<ScalingBound.Level> level = new ScalingBound(spectrum, 1).levelAtCount(h);
        double lnEpsilon = level.map(ScalingBound.Level::lnEpsilon).orElse(Double.POSITIVE_INFINITY);
        Answer answer = new Answer("exp(" + Figure.plain(h) + ") balls of radius exp(" + Figure.atMost(lnEpsilon)
                        + ") cover the functions of norm at most 1.")
                .atMost("lnEpsilon", lnEpsilon, "the log of the radius");
        if (spectrum instanceof Decay decay) {
            answer.about("asymptote", decay.lnAsymptote(h), "what that approaches; not itself a bound");
        }
        level.ifPresent(found -> answer.about(
                        "effectiveDimension", found.effectiveDimension(), "the values of mu above the water level")
                .explainedBy(() -> List.of(new Quantity("ln theta", found.lnTheta(), "log of the water level"))));
        return answer;
    }

    private static Answer gram(Arguments in) {
        GramClass functions =
                GramClass.onLine(ON_A_LINE.readOrFirst(in), in.number(SCALE), in.numbers(SAMPLE), in.number(RADIUS));
        double epsilon = in.number(BALL_RADIUS);
        double ln = functions.cover().ln(epsilon);
        return new Answer(Covers.sentence(ln, Figure.plain(epsilon), "the class on these points."))
                .atMost("lnN", ln, "the natural log of the number of balls")
                .atLeast(
                        "lowerByEigenvalues",
                        functions.lowerBoundByEigenvalues().ln(epsilon),
                        "no cover is smaller")
                .atLeast(
                        "lowerByDeterminant",
                        functions.lowerBoundByDeterminant().ln(epsilon),
                        "nor smaller than this")
                .with("kind", "sample");
    }
}

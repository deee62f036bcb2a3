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
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Spectra, and the entropy and covering numbers that follow from them. */
final class EntropyBounds {
    static final Parameter BALL_RADIUS = new Parameter("epsilon", "the radius of the covering balls");
    private static final Parameter POINTS =
            new Parameter("m", "the number of points, to add the bounds that depend on it");
    private static final Parameter SIGMA =
            new Parameter("sigma", "the diagonal in descending order, such as 1,0.5,0.25");
    private static final Parameter CONSTANT = new Parameter("C", "the constant in sigma_n <= C n^-ell");
    private static final Parameter ELL = new Parameter("ell", "the exponent there");
    private static final Parameter INDEX = new Parameter("k", "the index of the entropy number, from 2");
    static final Parameter COUNT = new Parameter("count", "how many to print; 5 by default");
    private static final Parameter DEVIATION = new Parameter("sd", "the standard deviation of each input");
    private static final Parameter SAMPLE = new Parameter("points", "points on a line, such as 0,0.4,1");

    private static final Choice<Eigenvalues> CLOSED_FORM = new Choice<Eigenvalues>(
                    "kernel", "the kernel, whose inputs are uniform unless a law is named")
            .or("gaussian", "exp(-|x - t|^2 / 2s^2) under a normal law", D, SCALE, DEVIATION)
            .from(in -> Eigenvalues.ofGaussianUnderNormal(in.whole(D, 1), in.number(SCALE), in.number(DEVIATION)))
            .or(Stream.of(uniform(KernelClasses.LAPLACIAN)))
            .or(KernelClasses.MIN_AND_PERIODIC.stream().map(EntropyBounds::uniform));

    static final Choice<StationaryKernel> ON_A_LINE = new Choice<StationaryKernel>(
                    "kernel", "the kernel; gaussian by default")
            .or("gaussian", "exp(-u^2 / 2s^2)")
            .from(in -> StationaryKernel.GAUSSIAN)
            .or("laplacian", "exp(-|u| / s)")
            .from(in -> StationaryKernel.LAPLACIAN)
            .or("cauchy", "1 / (1 + u^2 / s^2)")
            .from(in -> StationaryKernel.CAUCHY);

    private EntropyBounds() {}

    static void addTo(Catalogue all) {
        all.add("diagonal", "The entropy numbers of a diagonal operator, within a factor of 6.")
                .source(WILLIAMSON + "Theorem 9.2; " + CUCKER_SMALE + "Appendix A, Lemma 4")
                .states("q <= epsilon_n <= 6q, where q is the largest (sigma_1 ... sigma_j / n)^(1/j)")
                .assumes("the balls are in the coordinates' own norm, so the result is no cover for the sample bounds")
                .takes(SIGMA, LN_BALLS, BALL_RADIUS)
                .example("--sigma 1,0.5,0.25,0.125 --lnN 2")
                .computes(EntropyBounds::diagonal);
        all.add("power-diagonal", "The entropy numbers of a diagonal operator that decays like a power.")
                .source(CUCKER_SMALE + "Appendix A, Proposition 9, corrected")
                .states("epsilon_k <= 6C (ell / ln k)^ell, and e_k <= 6C (2 ell / k)^ell")
                .assumes("sigma_n <= C n^-ell", "k >= 2")
                .takes(CONSTANT, ELL, INDEX)
                .example("--C 2 --ell 0.5 --k 10")
                .computes(EntropyBounds::powerDiagonal);
        all.add("eigenvalues", "A kernel's Mercer eigenvalues, where they have a closed form.")
                .source(WILLIAMSON + "Theorem 9.1 and Lemma 9.5; others added")
                .states("k(x,t) is the sum of lambda_j psi_j(x) psi_j(t)")
                .assumes("the psi_j are orthonormal under the law named")
                .takes(COUNT)
                .chooses(CLOSED_FORM)
                .example("--kernel min")
                .computes(EntropyBounds::eigenvalues);
        all.add(
                        "entropy",
                        "How many small balls cover a kernel's ball of functions, by every route, and how few could.")
                .source(WILLIAMSON + "Theorems 9.3 and 9.4, Lemmas 9.3 and 9.5, corrected")
                .states(
                        "lnN >= the log of the least number of balls of radius epsilon that cover the functions of norm at most R. Give one, and the other is solved for")
                .assumes("all inputs lie in the domain named")
                .takes(RADIUS, BALL_RADIUS, LN_BALLS, POINTS, KernelClasses.MAUREY)
                .chooses(KernelClasses.KERNEL, KernelClasses.SPECTRUM)
                .example("--kernel gaussian --d 2 --s 0.5 --R 1 --epsilon 0.1 --m 1e4")
                .computes(EntropyBounds::entropy);
        all.add("decay-rate", "How fast the entropy numbers fall, given how fast the spectrum does.")
                .source(WILLIAMSON + "Corollary 9.2, Propositions 9.2 to 9.6")
                .states("ln epsilon of the scaling operator's bound at R = 1, beside what it approaches as lnN grows")
                .assumes("the eigenfunctions have a common bound")
                .takes(LN_BALLS)
                .chooses(KernelClasses.SPECTRUM)
                .example("--spectrum exppoly --alpha 0.5 --beta 1 --p 1 --lnN 1e6")
                .computes(EntropyBounds::decayRate);
        all.add("gram", "How many small balls cover a kernel's ball of functions on given points.")
                .source("added, after Schölkopf, Shawe-Taylor, Smola and Williamson (1999)")
                .states(
                        "on the points, the functions form an ellipsoid with semi-axes R sqrt(eigenvalue of the Gram matrix)")
                .assumes("only these points matter, so the result is a diagnostic and certifies nothing")
                .takes(SAMPLE, SCALE, RADIUS, BALL_RADIUS)
                .chooses(ON_A_LINE)
                .example("--points 0,0.13,0.37,0.58,0.71,1 --s 0.25 --R 1 --epsilon 0.1")
                .computes(EntropyBounds::gram);
    }

    private static Alternative<Eigenvalues> uniform(Alternative<Spectrum> kernel) {
        return kernel.then(
                kernel.meaning(), (spectrum, in) -> spectrum.eigenvalues().orElseThrow());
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
            String figure = Double.isFinite(value) ? Figure.atMost(value) : "no bound";
            return List.of(name(), kind, figure, route.method().description());
        }

        Json json(String key) {
            return new Json().put("route", name()).put("kind", kind).put(key, value);
        }
    }

    private static Answer entropy(Arguments in) {
        KernelClass functions = KernelClasses.read(in);
        CoverQuestion unknown = CoverQuestion.read(in);
        List<Outcome> outcomes = new ArrayList<>();
        for (var route : functions.supRoutes()) {
            outcomes.add(new Outcome(route, "sup", unknown.solve(route.cover())));
        }
        if (in.has(POINTS) || outcomes.isEmpty()) {
            double m = in.number(POINTS);
            for (var route : functions.growthRoutes(KernelClasses.maureyConstant(in))) {
                outcomes.add(
                        new Outcome(route, "growth", unknown.solve(route.cover().on(m))));
            }
        }
        Outcome best = Collections.min(outcomes, Comparator.comparingDouble(Outcome::value));
        String key = unknown.key();
        double epsilon = unknown.epsilon(best.value);
        OptionalDouble points = best.kind.equals("sup") ? OptionalDouble.empty() : OptionalDouble.of(in.number(POINTS));
        Answer answer = unknown.answer(best.value, points, "the least bound, by the route " + best.name())
                .with("route", best.name())
                .with("kind", best.kind)
                .explainedBy(() -> List.of(new Quantity("kappa", functions.kappa(), "a bound on sqrt(k(x,x))")))
                .explainedBy(() -> best.route.explain(epsilon));
        functions
                .paperRoute()
                .ifPresent(
                        paper -> OperatorBounds.withPaperRoute(answer, "paper", paper, unknown.solve(paper.cover())));
        if (in.has(POINTS)) {
            KernelClasses.withMaureyNote(answer, in);
        }
        boolean capped = outcomes.stream().anyMatch(outcome -> unknown.epsilon(outcome.value) >= functions.supNorm());
        answer.noteIf(
                capped,
                "One ball of radius R kappa covers the class, and no route in the table goes past that. The paper's own bounds can.");
        if (!unknown.radius()) {
            String meaning = "no cover in the sup norm is smaller (added)";
            functions.lowerBound().ifPresent(lower -> answer.atLeast("lower", lower.ln(epsilon), meaning));
        }
        List<List<String>> rows = new ArrayList<>(List.of(List.of("route", "kind", key, "")));
        outcomes.forEach(outcome -> rows.add(outcome.cells()));
        return answer.withTable(rows, json -> json.putObjects("routes", outcomes, outcome -> outcome.json(key)));
    }

    private static Answer decayRate(Arguments in) {
        Spectrum spectrum = KernelClasses.SPECTRUM.read(in);
        double h = Assume.positive("lnN", in.number(LN_BALLS));
        ScalingBound bound = new ScalingBound(spectrum, 1);
        Optional<ScalingBound.Level> level = bound.levelAtCount(h);
        double lnEpsilon = level.map(ScalingBound.Level::lnEpsilon).orElse(Double.POSITIVE_INFINITY);
        Answer answer = new Answer("exp(" + Figure.plain(h) + ") balls of radius exp(" + Figure.atMost(lnEpsilon)
                        + ") cover the functions of norm at most 1.")
                .atMost("lnEpsilon", lnEpsilon, "the log of the radius")
                .atLeast("lnLower", bound.lnLeastRadius(h), "no scaling operator has a smaller one (Proposition 9.6)");
        if (spectrum instanceof Decay decay) {
            answer.about("asymptote", decay.lnAsymptote(h), "what that approaches; not itself a bound");
        }
        level.ifPresent(found -> answer.aside(Figure.of(
                        "effectiveDimension", found.effectiveDimension(), "the values of mu above the water level"))
                .explainedBy(() -> List.of(new Quantity("ln theta", found.lnTheta(), "log of the water level"))));
        return answer;
    }

    private static Answer gram(Arguments in) {
        GramClass functions =
                GramClass.onLine(ON_A_LINE.readOrFirst(in), in.number(SCALE), in.numbers(SAMPLE), in.number(RADIUS));
        double epsilon = in.number(BALL_RADIUS);
        double ln = functions.cover().ln(epsilon);
        double byEigenvalues = functions.lowerBoundByEigenvalues().ln(epsilon);
        double byDeterminant = functions.lowerBoundByDeterminant().ln(epsilon);
        return new Answer(Covers.sentence(ln, Figure.plain(epsilon), "the class on these points."))
                .atMost("lnN", ln, "the natural log of the number of balls")
                .atLeast("lowerByEigenvalues", byEigenvalues, "no cover is smaller")
                .atLeast("lowerByDeterminant", byDeterminant, "nor smaller than this")
                .with("kind", "sample");
    }
}

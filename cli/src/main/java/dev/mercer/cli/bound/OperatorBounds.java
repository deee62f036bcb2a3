package dev.mercer.cli.bound;

import static dev.mercer.cli.bound.Bound.INDEPENDENT;
import static dev.mercer.cli.bound.Bound.WILLIAMSON;
import static dev.mercer.cli.bound.EntropyBounds.BALL_RADIUS;
import static dev.mercer.cli.bound.EntropyBounds.ON_A_LINE;
import static dev.mercer.cli.bound.KernelClasses.MAUREY;
import static dev.mercer.cli.bound.KernelClasses.PERIOD;
import static dev.mercer.cli.bound.KernelClasses.SCALE;
import static dev.mercer.cli.bound.KernelClasses.SIDE;
import static dev.mercer.cli.bound.Parameter.LN_BALLS;
import static dev.mercer.cli.bound.Parameter.RADIUS;

import dev.mercer.theory.Assume;
import dev.mercer.theory.TailBound;
import dev.mercer.theory.covering.SampleCover;
import dev.mercer.theory.covering.SupCover;
import dev.mercer.theory.entropy.DimensionFree;
import dev.mercer.theory.entropy.KernelClass;
import dev.mercer.theory.entropy.Route;
import dev.mercer.theory.risk.UniformConvergence;
import dev.mercer.theory.risk.UniformConvergence.Constants;
import dev.mercer.theory.space.Lattice;
import dev.mercer.theory.spectrum.PolynomialDecay;
import dev.mercer.theory.spectrum.Spectrum;
import dev.mercer.theory.spectrum.StationaryKernel;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** The second paper's own steps, one at a time, with none of the added routes beside them. */
final class OperatorBounds {
    private static final Parameter POINTS = new Parameter("m", "the number of points");
    private static final Parameter SCALING =
            new Parameter("scaling", "the factors s_j, such as 1,2,4; the last goes on for ever");
    private static final Parameter GROWTH =
            new Parameter("growth", "for --spectrum poly, the factors s_j = j^growth instead");
    private static final Parameter C1 = new Parameter("c1", "the constant factor of c1(m)");
    private static final Parameter C1_POWER = new Parameter("c1-power", "the power of m in c1(m); 0 by default");
    private static final Parameter C2 = new Parameter("c2", "the divisor of the exponent");
    private static final Parameter EXPONENT =
            new Parameter("exponent", "the power of epsilon there: 2, or down to 1 under further assumptions");
    private static final Parameter SUPPORT =
            new Parameter("a", "for a kernel that vanishes beyond the distance a, in place of --kernel");

    private static final String IN_DOMAIN = "all inputs lie in the domain named";
    private static final String MAUREYS = "c R kappa sqrt(log2(1 + m/j) / j)";

    private OperatorBounds() {}

    static void addTo(Catalogue all) {
        all.add("equation-9.14", "The form that uniform bounds share, with constants of your own.")
                .source(WILLIAMSON + "(9.14) to (9.16)")
                .states("delta = c1(m) N(epsilon, m) exp(-m epsilon^exponent / c2)")
                .assumes(
                        INDEPENDENT,
                        KernelClasses.FIXED,
                        "some theorem gives these constants for the loss and the class; nothing here checks that")
                .solvesGiven(C1, C1_POWER, C2, EXPONENT, RADIUS)
                .chooses(KernelClasses.KERNEL, KernelClasses.SPECTRUM)
                .example(
                        "--c1 12 --c1-power 1 --c2 36 --exponent 2 --kernel gaussian --s 0.25 --R 6 --epsilon 0.1 --delta 0.05")
                .computes(OperatorBounds::uniform);
        all.add("proposition-9.1", "How far the features can be stretched and still lie in a ball.")
                .source(WILLIAMSON + "Proposition 9.1")
                .states(
                        "multiplying feature j by s_j puts every feature vector in the ball of radius RS, where RS^2 is the sum of s_j^2 mu_j. If that sum diverges, no ball holds the box that the features lie in")
                .assumes("the eigenfunctions have a common bound")
                .takes(SCALING, GROWTH)
                .chooses(KernelClasses.SPECTRUM)
                .example("--spectrum poly --alpha 3 --beta 1 --growth 1")
                .computes(OperatorBounds::scaled);
        all.add("theorem-9.3", "How many small balls cover a kernel's ball on m points, whatever its spectrum.")
                .source(WILLIAMSON + "Theorem 9.3, corrected")
                .states("for j <= m, 2^(j - 1) balls of radius " + MAUREYS + " are enough")
                .assumes("k(x,x) <= kappa^2")
                .takes(RADIUS, BALL_RADIUS, LN_BALLS, POINTS, MAUREY)
                .chooses(KernelClasses.KERNEL, KernelClasses.SPECTRUM)
                .example("--kernel bounded --kappa 1 --R 1 --epsilon 0.5 --m 1e4")
                .computes(OperatorBounds::maurey);
        all.add("theorem-9.4", "The paper's three bounds on the cover of a kernel's ball, on m points.")
                .source(WILLIAMSON + "Theorem 9.4, corrected")
                .states(
                        "First: 2^(j - 1) balls of radius " + MAUREYS
                                + ". Second: n balls of radius R epsilon_n(A), for the scaling operator A. Third: the second, and then the first within each of its balls")
                .assumes(IN_DOMAIN)
                .takes(RADIUS, BALL_RADIUS, LN_BALLS, POINTS, MAUREY)
                .chooses(KernelClasses.KERNEL, KernelClasses.SPECTRUM)
                .example("--spectrum poly --alpha 0.5 --beta 1 --R 1 --epsilon 0.1 --m 1e6")
                .computes(OperatorBounds::threeBounds);
        all.add("equation-9.49", "How long a period must be for the periodised kernel to stand for the kernel.")
                .source(WILLIAMSON + "(9.49); the cost for other kernels is added")
                .states(
                        "if k vanishes beyond a and v > L + a, then k_v = k between points of the box. Otherwise each function of norm at most R is within R sqrt(tau) of one for k_v")
                .assumes("the inputs lie in an interval of length L")
                .takes(SUPPORT, SCALE, SIDE, PERIOD, RADIUS)
                .chooses(ON_A_LINE)
                .example("--kernel gaussian --s 0.25 --L 1 --v 2 --R 1")
                .computes(OperatorBounds::period);
        all.add("lemma-9.5", "The eigenvalues of a periodised kernel, from its Fourier transform.")
                .source(WILLIAMSON + "Lemma 9.5")
                .states(
                        "on one period, k_v has the eigenvalue lambda_j = sqrt(2 pi) K(2 pi j / v) for each integer j, where K is the unitary transform of k, and Ck = sqrt(2/v)")
                .assumes("k is integrable, on a line", "the measure is Lebesgue's")
                .takes(SCALE, PERIOD, EntropyBounds.COUNT)
                .chooses(ON_A_LINE)
                .example("--kernel cauchy --s 0.5 --v 3")
                .computes(OperatorBounds::periodised);
    }

    /** Adds the second bound of Theorem 9.4, and says where its route had to leave the paper. */
    static void withPaperRoute(Answer answer, String key, Route<SupCover> paper, double value) {
        answer.atMost(key, value, "by the paper's route, " + paper.method().key() + ", as corrected")
                .noteIf(
                        paper.method() == Route.Method.PERIODIC_SCALING,
                        "The paper's route departs from the print twice. It pays for the period, as 'mercer bound equation-9.49' shows, and pairs each sine with its cosine, which halves Ck^2 in Lemma 9.5.");
    }

    private static Answer uniform(Arguments in) {
        Constants constants = new Constants(in.number(C1), in.number(C1_POWER, 0), in.number(C2), in.number(EXPONENT));
        TailBound bound = UniformConvergence.general(KernelClasses.read(in).growth(), constants);
        return Question.answer(
                in,
                bound,
                "if those constants are right, every function in the ball has a risk within EPSILON of its risk on the rows");
    }

    private static Answer scaled(Arguments in) {
        Spectrum spectrum = KernelClasses.SPECTRUM.read(in);
        double radius = in.has(GROWTH) && spectrum instanceof PolynomialDecay decay
                ? decay.scaledRadius(in.number(GROWTH))
                : spectrum.scaledRadius(in.numbers(SCALING));
        return new Answer("The scaled features lie in a ball of radius " + Figure.atMost(radius) + ".")
                .atMost("RS", radius, "that radius")
                .atMost("kappa", spectrum.kappa(), "the same with no scaling")
                .noteIf(in.has(GROWTH) && Double.isInfinite(radius), "The sum converges only if growth < alpha/2.");
    }

    private static SampleCover maurey(KernelClass functions, Arguments in) {
        return new DimensionFree(functions.supNorm())
                .maurey(in.number(MAUREY, DimensionFree.PRINTED_MAUREY_CONSTANT))
                .on(in.number(POINTS));
    }

    private static Answer maurey(Arguments in) {
        CoverQuestion unknown = CoverQuestion.read(in);
        double value = unknown.solve(maurey(KernelClasses.read(in), in));
        return KernelClasses.withMaureyNote(
                        unknown.answer(value, OptionalDouble.of(in.number(POINTS)), "by Maurey's bound"), in)
                .noteIf(Double.isInfinite(value), "No j up to m gives so small a radius.");
    }

    private static Answer threeBounds(Arguments in) {
        KernelClass functions = KernelClasses.read(in);
        CoverQuestion unknown = CoverQuestion.read(in);
        double points = in.number(POINTS);
        double first = unknown.solve(maurey(functions, in));
        double second = functions
                .paperRoute()
                .map(route -> unknown.solve(route.cover()))
                .orElse(Double.POSITIVE_INFINITY);
        Optional<Double> third =
                functions.paperProduct(KernelClasses.maureyConstant(in)).map(cover -> unknown.solve(cover.on(points)));
        Answer answer = unknown.answer(
                        Math.min(Math.min(first, second), third.orElse(first)),
                        OptionalDouble.of(points),
                        "the least of the three")
                .atMost("first", first, "by Maurey's bound, which ignores the spectrum");
        functions.paperRoute().ifPresent(route -> withPaperRoute(answer, "second", route, second));
        third.ifPresent(value -> answer.atMost("third", value, "by both in turn, at the best split"));
        boolean onBox = functions.paperRoute().map(Route::method).equals(Optional.of(Route.Method.PERIODIC_SCALING));
        return KernelClasses.withMaureyNote(answer, in)
                .noteIf(onBox, "The third bound takes this kernel's spectrum from its series, which is added.");
    }

    private static Answer period(Arguments in) {
        double side = Assume.positive("L", in.number(SIDE, 1));
        if (in.has(SUPPORT)) {
            double least = side + Assume.positive("a", in.number(SUPPORT));
            return new Answer("For any period above " + Figure.atMost(least) + ", k_v and k agree on the box.")
                    .atMost("v", least, "the period to pass");
        }
        StationaryKernel kernel = ON_A_LINE.readOrFirst(in);
        double gap = kernel.gap(in.number(SCALE), in.number(PERIOD), side);
        double tau = kernel.transfer(1, in.number(SCALE), in.number(PERIOD), side);
        double cost = Assume.positive("R", in.number(RADIUS, 1)) * Math.sqrt(tau);
        return new Answer("On the box, k_v passes k by at most " + Figure.atMost(gap) + ". Taking it for k adds "
                        + Figure.atMost(cost) + " to the radius of a cover.")
                .atMost("gap", gap, "the largest k_v - k, which the paper asks to be small")
                .atMost("tau", tau, "the diagonal of a kernel that makes up the difference (added)")
                .atMost("cost", cost, "R sqrt(tau)");
    }

    private static Answer periodised(Arguments in) {
        double period = in.number(PERIOD);
        Spectrum spectrum = ON_A_LINE.readOrFirst(in).periodised(new Lattice(1), in.number(SCALE), period);
        double[] values = IntStream.rangeClosed(1, in.whole(EntropyBounds.COUNT, 5))
                .mapToDouble(block -> Math.exp(spectrum.lnMu(block) + Math.log(period)))
                .toArray();
        return new Answer("The eigenvalues for j = 0, 1, 2 and so on. Each after the first is also that of -j.")
                .about("largest", values[0], "the first of them")
                .aside(Figure.atMost("Ck", Math.sqrt(2 / period), "the bound on the eigenfunctions"))
                .withList("eigenvalues", values)
                .noteIf(
                        true,
                        "The covers take mu = lambda/v, which is half of Ck^2 lambda, since the squares of a sine and its cosine sum to 1.");
    }
}

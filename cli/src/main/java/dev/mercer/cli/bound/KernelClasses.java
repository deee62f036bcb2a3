package dev.mercer.cli.bound;

import static dev.mercer.cli.bound.Parameter.RADIUS;

import dev.mercer.cli.bound.Choice.Alternative;
import dev.mercer.theory.entropy.DimensionFree;
import dev.mercer.theory.entropy.KernelClass;
import dev.mercer.theory.space.Lattice;
import dev.mercer.theory.spectrum.BrownianSpectrum;
import dev.mercer.theory.spectrum.CircleSpectrum;
import dev.mercer.theory.spectrum.Eigenvalues;
import dev.mercer.theory.spectrum.ExponentialDecay;
import dev.mercer.theory.spectrum.FiniteSpectrum;
import dev.mercer.theory.spectrum.LaplacianSpectrum;
import dev.mercer.theory.spectrum.PolynomialDecay;
import dev.mercer.theory.spectrum.QuadraticDecay;
import dev.mercer.theory.spectrum.Spectrum;
import dev.mercer.theory.spectrum.StationaryKernel;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code --kernel} and {@code --spectrum}: the two ways to name the ball of radius R in a kernel's space. */
final class KernelClasses {
    static final Parameter D = new Parameter("d", "the dimension of the inputs; 1 by default");
    static final Parameter SCALE = new Parameter("s", "the length scale");
    static final Parameter DEGREE = new Parameter("degree", "the polynomials' degree");
    static final Parameter REACH = new Parameter("r", "the radius of a ball that holds the inputs");

    static final Parameter MAUREY = new Parameter(
            "maurey-c", "the constant in Maurey's bound: the paper's 5.3771 by default, and proved down to 3.4");

    static final Parameter SIDE = new Parameter("L", "the side of the box that holds the inputs; 1 by default");
    private static final Parameter ORDER = new Parameter("order", "the order of the Sobolev space");
    static final Parameter PERIOD = new Parameter("v", "the period");
    private static final Parameter OFFSET = new Parameter("c", "the polynomial's constant term");
    private static final Parameter KAPPA = new Parameter("kappa", "a bound on sqrt(k(x,x))");
    private static final Parameter ALPHA = new Parameter("alpha", "the rate of decay");
    private static final Parameter BETA = new Parameter("beta", "the scale of the spectrum");
    private static final Parameter LINEAR = new Parameter("linear", "the factor of j in the exponent; 0 by default");
    private static final Parameter P = new Parameter("p", "the power of j in the exponent");
    private static final Parameter MU = new Parameter("mu", "the values in descending order, such as 1,0.5,0.1");
    private static final Parameter MULTIPLICITY = new Parameter("mult", "how often each occurs; once by default");
    private static final Parameter LAMBDA =
            new Parameter("lambda", "all the eigenvalues for a probability measure, in descending order");
    private static final Parameter BOUND = new Parameter("Ck", "a bound on every eigenfunction, which need not exist");

    static final Choice<Spectrum> SPECTRUM = new Choice<Spectrum>(
                    "spectrum", "the values mu = Ck^2 lambda, in place of a kernel")
            .or("poly", "mu_j = beta^2 j^-(alpha + 1)", ALPHA, BETA)
            .from(in -> new PolynomialDecay(in.number(ALPHA), in.number(BETA)))
            .or("exp", "mu_j = beta^2 exp(-alpha j)", ALPHA, BETA)
            .from(in -> new ExponentialDecay(in.number(ALPHA), in.number(BETA), 1))
            .or("expquad", "mu_j = beta^2 exp(-alpha j^2 - linear j)", ALPHA, LINEAR, BETA)
            .from(in -> new QuadraticDecay(in.number(ALPHA), in.number(LINEAR, 0), in.number(BETA)))
            .or("exppoly", "mu_j = beta^2 exp(-alpha j^p)", ALPHA, BETA, P)
            .from(in -> new ExponentialDecay(in.number(ALPHA), in.number(BETA), in.number(P)))
            .or("list", "a finite list", MU, MULTIPLICITY)
            .from(in -> in.has(MULTIPLICITY)
                    ? FiniteSpectrum.of(in.numbers(MU), in.numbers(MULTIPLICITY))
                    : FiniteSpectrum.of(in.numbers(MU)))
            .or("eigenvalues", "a finite list of eigenvalues", LAMBDA, BOUND)
            .from(in -> FiniteSpectrum.ofEigenvalues(in.numbers(LAMBDA), in.number(BOUND)));

    static final Alternative<Spectrum> LAPLACIAN = new Alternative<>(
            "laplacian",
            "exp(-|x - t| / s) on an interval",
            List.of(SCALE, SIDE),
            in -> new LaplacianSpectrum(in.number(SCALE), in.number(SIDE, 1)));

    static final List<Alternative<Spectrum>> MIN_AND_PERIODIC = List.of(
            new Alternative<>("min", "min(x,t) on [0, 1]", List.of(), in -> new BrownianSpectrum()),
            new Alternative<>(
                    "periodic-sobolev",
                    "the periodic Sobolev kernel on [0, 1]",
                    List.of(ORDER),
                    in -> CircleSpectrum.ofSobolev(in.whole(ORDER))),
            periodic("gaussian", StationaryKernel.GAUSSIAN),
            periodic("laplacian", StationaryKernel.LAPLACIAN),
            periodic("cauchy", StationaryKernel.CAUCHY));

    static final Choice<KernelClass> KERNEL = new Choice<KernelClass>("kernel", "the kernel and its domain")
            .or("gaussian", "exp(-|x - t|^2 / 2s^2) on a box", D, SCALE, SIDE)
            .from(in -> KernelClass.ofGaussian(in.whole(D, 1), in.number(SCALE), in.number(SIDE, 1), in.number(RADIUS)))
            .or(Stream.of(ball(LAPLACIAN)))
            .or("cauchy", "1 / (1 + (x - t)^2 / s^2) on an interval", SCALE, SIDE)
            .from(in -> KernelClass.ofCauchy(in.number(SCALE), in.number(SIDE, 1), in.number(RADIUS)))
            .or("polynomial", "(c + x.t)^degree on a ball", D, DEGREE, OFFSET, REACH)
            .from(in -> KernelClass.of(polynomial(in), in.number(RADIUS)))
            .or(MIN_AND_PERIODIC.stream().map(KernelClasses::ball))
            .or("bounded", "any bounded kernel, on any domain", KAPPA)
            .from(in -> KernelClass.ofBounded(in.number(KAPPA), in.number(RADIUS)));

    static final String FIXED = "the kernel, its domain and R are fixed before the rows are seen";

    private KernelClasses() {}

    static KernelClass read(Arguments in) {
        if (!in.has(SPECTRUM.parameter())) {
            return KERNEL.read(in);
        }
        Spectrum spectrum = SPECTRUM.read(in);
        Optional<Eigenvalues> eigenvalues =
                in.has(BOUND) ? Optional.of(Eigenvalues.behind(spectrum, in.number(BOUND))) : Optional.empty();
        return KernelClass.of(spectrum, eigenvalues, in.number(RADIUS));
    }

    static double maureyConstant(Arguments in) {
        return in.has(MAUREY) ? in.number(MAUREY) : DimensionFree.PRINTED_MAUREY_CONSTANT;
    }

    /** Says so, if Maurey's bound was given another constant than the paper's. */
    static Answer withMaureyNote(Answer answer, Arguments in) {
        return answer.noteIf(
                maureyConstant(in) != DimensionFree.PRINTED_MAUREY_CONSTANT,
                "Maurey's bound has the constant given here, and not the paper's 5.3771.");
    }

    private static Alternative<Spectrum> periodic(String word, StationaryKernel kernel) {
        return new Alternative<>(
                "periodic-" + word,
                word + ", periodised as in Lemma 9.5",
                List.of(D, SCALE, PERIOD),
                in -> kernel.periodised(new Lattice(in.whole(D, 1)), in.number(SCALE), in.number(PERIOD)));
    }

    private static Alternative<KernelClass> ball(Alternative<Spectrum> kernel) {
        return kernel.then(kernel.meaning(), (spectrum, in) -> KernelClass.of(spectrum, in.number(RADIUS)));
    }

    private static Spectrum polynomial(Arguments in) {
        return FiniteSpectrum.ofPolynomialKernel(in.whole(D, 1), in.whole(DEGREE), in.number(OFFSET), in.number(REACH));
    }
}

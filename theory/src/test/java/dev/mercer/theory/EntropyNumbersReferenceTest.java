package dev.mercer.theory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.testing.Reference;
import dev.mercer.theory.covering.Offset;
import dev.mercer.theory.covering.SupCover;
import dev.mercer.theory.entropy.DiagonalOperator;
import dev.mercer.theory.entropy.DimensionFree;
import dev.mercer.theory.entropy.DirectBound;
import dev.mercer.theory.entropy.GramClass;
import dev.mercer.theory.entropy.KernelClass;
import dev.mercer.theory.entropy.ProductBound;
import dev.mercer.theory.entropy.Route.Method;
import dev.mercer.theory.entropy.ScalingBound;
import dev.mercer.theory.risk.FreeRadiusBound;
import dev.mercer.theory.risk.LearningCurves;
import dev.mercer.theory.risk.LearningCurves.Inequality;
import dev.mercer.theory.risk.Loss;
import dev.mercer.theory.risk.MarginBound;
import dev.mercer.theory.risk.RademacherBound;
import dev.mercer.theory.risk.Structure;
import dev.mercer.theory.risk.UniformConvergence;
import dev.mercer.theory.space.Lattice;
import dev.mercer.theory.spectrum.BrownianSpectrum;
import dev.mercer.theory.spectrum.CircleSpectrum;
import dev.mercer.theory.spectrum.Decay;
import dev.mercer.theory.spectrum.Eigenvalues;
import dev.mercer.theory.spectrum.ExponentialDecay;
import dev.mercer.theory.spectrum.FiniteSpectrum;
import dev.mercer.theory.spectrum.GaussianSeries;
import dev.mercer.theory.spectrum.LaplacianSpectrum;
import dev.mercer.theory.spectrum.PolynomialDecay;
import dev.mercer.theory.spectrum.Spectrum;
import dev.mercer.theory.spectrum.StationaryKernel;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The values were computed apart from this library, and are good to a relative 1e-6. */
final class EntropyNumbersReferenceTest extends ReferenceGroups {
    EntropyNumbersReferenceTest() {
        super("entropy-numbers.json", 1e-6);
        spectra();
        coversFromSpectra();
        otherCovers();
        guarantees();
        tables();
    }

    @Override
    Set<String> testedInCore() {
        return Set.of();
    }

    private void spectra() {
        group(
                "latticeShells",
                (in, out) -> check(
                        out,
                        IntStream.rangeClosed(0, in.integer("Q"))
                                .mapToDouble(new Lattice(in.integer("d"))::shell)
                                .toArray()));
        group("gaussianShellTail", (in, out) -> {
            check(
                    out,
                    "lnBound",
                    StationaryKernel.lnGaussianShellTail(in.integer("d"), in.number("a"), in.number("Q")));
            Lattice lattice = new Lattice(in.integer("d"));
            double s = Math.sqrt(in.number("a") / 2) / Math.PI;
            Spectrum spectrum = StationaryKernel.GAUSSIAN.periodised(lattice, s, 1);
            long blocks = IntStream.rangeClosed(0, in.integer("Q"))
                    .filter(q -> lattice.shell(q) > 0)
                    .count();
            check(out, "lnExact", spectrum.head(blocks).lnTail() - spectrum.lnMu(1));
        });
        group("periodicSpectrum", (in, out) -> {
            Spectrum spectrum = stationary(in).periodised(new Lattice(1), in.number("s"), in.number("v"));
            check(out.get("mu"), firstBlocks(5, block -> Math.exp(spectrum.lnMu(block))));
            check(out, "trace", Math.exp(spectrum.head(0).lnTail()));
        });
        group(
                "periodTransfer",
                (in, out) -> check(
                        out, stationary(in).transfer(in.integer("d"), in.number("s"), in.number("v"), in.number("L"))));
        group("taylorSpectrum", (in, out) -> {
            Spectrum spectrum = new GaussianSeries(in.integer("d"), in.number("T"));
            check(out.get("mu"), firstBlocks(6, block -> Math.exp(spectrum.lnMu(block))));
            check(out.get("mult"), firstBlocks(6, spectrum::multiplicity));
            check(out, "tailAfterDegree5", Math.exp(spectrum.head(6).lnTail()));
        });
        group("mercer", (in, out) -> {
            String kernel = (String) in.get("kernel").value();
            Eigenvalues values = switch (kernel) {
                case "gaussian" -> Eigenvalues.ofGaussianUnderNormal(1, in.number("s"), in.number("sd"));
                case "min" -> new BrownianSpectrum().eigenvalues().orElseThrow();
                case "exponential" ->
                    new LaplacianSpectrum(in.number("s"), in.number("L"))
                            .eigenvalues()
                            .orElseThrow();
                default ->
                    CircleSpectrum.ofSobolev(in.integer("r")).eigenvalues().orElseThrow();
            };
            double volume = kernel.equals("exponential") ? in.number("L") : 1;
            check(
                    out,
                    Arrays.stream(values.largest(5))
                            .map(value -> volume * value)
                            .toArray());
        });
    }

    private void coversFromSpectra() {
        group("waterFillEpsilon", (in, out) -> {
            ScalingBound.Level level =
                    scaling(in).levelAtCount(in.number("lnN")).orElseThrow();
            check(out, "effectiveDimension", level.effectiveDimension(), 0);
            check(out, "lnTheta", level.lnTheta());
            check(out, "lnEpsilon", level.lnEpsilon());
        });
        group("waterFillLnN", (in, out) -> check(out, scaling(in).ln(in.number("epsilon"))));
        group(
                "directLnN",
                (in, out) -> check(out, new DirectBound(spectrum(in), in.number("R")).ln(in.number("epsilon"))));
        group(
                "spectralLower",
                (in, out) -> check(
                        out,
                        Eigenvalues.behind(spectrum(in), 1)
                                .lowerBound(in.number("R"))
                                .ln(in.number("epsilon"))));
        group("decayRates", (in, out) -> {
            check(
                    out,
                    "lnEpsilon",
                    scaling(in).levelAtCount(in.number("lnN")).orElseThrow().lnEpsilon());
            check(out, "asymptote", ((Decay) spectrum(in)).lnAsymptote(in.number("lnN")));
        });
        group(
                "productBound",
                (in, out) -> check(
                        out,
                        new ProductBound(scaling(in), in.integer("maxBlocks"))
                                .ln(in.number("epsilon"), in.number("m"))));
    }

    private void otherCovers() {
        group("diagonal", (in, out) -> {
            DiagonalOperator.Between radius =
                    new DiagonalOperator(in.numbers("sigma")).lnEntropyNumber(in.number("lnN"));
            check(out, "lnLower", radius.lower());
            check(out, "lnUpper", radius.upper());
        });
        group("dimensionFree", (in, out) -> {
            DimensionFree free = new DimensionFree(in.number("z"));
            Map.of(
                            "gaussian",
                            free.gaussianMeasure(),
                            "zhang",
                            free.zhang(),
                            "maurey3_4",
                            free.maurey(3.4),
                            "maurey103",
                            free.maurey(103))
                    .forEach((key, cover) -> {
                        if (out.get(key).isNull()) {
                            assertThat(cover.ln(1, in.number("m"))).isInfinite();
                        } else {
                            check(out, key, cover.ln(1, in.number("m")));
                        }
                    });
        });
        group("gram", (in, out) -> {
            GramClass functions =
                    GramClass.onLine(StationaryKernel.GAUSSIAN, in.number("s"), in.numbers("points"), in.number("R"));
            check(out, "upper", functions.cover().ln(in.number("epsilon")));
            check(out, "lowerEigen", functions.lowerBoundByEigenvalues().ln(in.number("epsilon")));
            check(out, "lowerDeterminant", functions.lowerBoundByDeterminant().ln(in.number("epsilon")));
        });
    }

    private void guarantees() {
        group("offset", (in, out) -> check(out, new Offset(in.number("B")).lnShifts(in.number("eta"))));
        group("loss", (in, out) -> {
            Loss loss = Loss.power(in.number("p"), in.number("a"), in.number("b"));
            check(out, "lipschitz", loss.lipschitz());
            check(out, "maximum", loss.maximum());
        });
        group("deviation", (in, out) -> {
            double eta = in.number("eta");
            double m = in.number("m");
            double delta = in.number("delta");
            SupCover cover = radius -> radius >= eta ? in.number("lnN") : Double.POSITIVE_INFINITY;
            check(
                    out,
                    "U1",
                    new UniformConvergence(cover, Loss.UNIT)
                            .solveForEpsilon(m, delta)
                            .epsilon());
            check(out, "U2", FreeRadiusBound.bySymmetrisation(cover, Loss.UNIT).epsilonAt(eta, m, delta));
            check(out, "U3", FreeRadiusBound.byFixedCover(cover, Loss.UNIT).epsilonAt(eta, m, delta));
        });
        group(
                "rademacher",
                (in, out) ->
                        check(out, epsilon(new RademacherBound(in.number("R") * in.number("kappa"), Loss.UNIT), in)));
        group("learningCurve", (in, out) -> check(out, epsilon(new UniformConvergence(scaling(in), Loss.UNIT), in)));
        group("margin", (in, out) -> {
            MarginBound bound = new MarginBound(1, in.number("marginError"), in.number("m"), in.number("delta"));
            SupCover cover = radius -> radius == 0.5 ? in.number("lnN") : Double.NaN;
            check(out, "sample", bound.byGrowth(cover));
            check(out, "supNormKl", bound.bySup(cover));
        });
        group("srm", (in, out) -> {
            Structure.Level level = new Structure(
                            in.number("kernels"), in.number("R1"), in.number("q"), in.number("delta"))
                    .holding(in.number("norm"));
            check(out, "index", level.index());
            check(out, "R", level.radius());
            check(out, "delta", level.delta());
        });
    }

    private void tables() {
        group("boxLnN", (in, out) -> {
            KernelClass functions = gaussianOnBox(in);
            double epsilon = in.number("epsilon");
            Map<Method, Double> ln = new HashMap<>();
            Stream.concat(functions.supRoutes().stream(), functions.growthRoutes(3.4).stream())
                    .forEach(route -> ln.put(route.method(), route.cover().ln(epsilon, 1e4)));
            check(out, "lower", functions.lowerBound().orElseThrow().ln(epsilon));
            check(out, "paperPeriodic", ln.get(Method.PERIODIC_SCALING));
            check(out, "directPeriodic", ln.get(Method.PERIODIC_DIRECT));
            check(out, "paperTaylor", ln.get(Method.SERIES_SCALING));
            check(out, "directTaylor", ln.get(Method.SERIES_DIRECT));
            check(out, "gaussianM1e4", ln.get(Method.GAUSSIAN_MEASURE));
            check(out, "zhangM1e4", ln.get(Method.ZHANG));
        });
        Map<String, Map.Entry<Optional<Method>, Inequality>> columns = Map.of(
                "paperU1", Map.entry(Optional.of(Method.PERIODIC_SCALING), Inequality.LEMMA_9_1),
                "maurey103U1", Map.entry(Optional.of(Method.MAUREY), Inequality.LEMMA_9_1),
                "zhangU1", Map.entry(Optional.of(Method.ZHANG), Inequality.LEMMA_9_1),
                "gaussianU1", Map.entry(Optional.of(Method.GAUSSIAN_MEASURE), Inequality.LEMMA_9_1),
                "directTaylorU1", Map.entry(Optional.of(Method.SERIES_DIRECT), Inequality.LEMMA_9_1),
                "gaussianU2", Map.entry(Optional.of(Method.GAUSSIAN_MEASURE), Inequality.SYMMETRISATION),
                "directTaylorU3", Map.entry(Optional.of(Method.SERIES_DIRECT), Inequality.FIXED_COVER),
                "rademacher", Map.entry(Optional.empty(), Inequality.RADEMACHER));
        group("sampleSize", (in, out) -> {
            List<LearningCurves.Curve> curves =
                    new LearningCurves(gaussianOnBox(in), new Offset(0), Loss.UNIT, 103).all();
            for (String key : out.keys()) {
                TailBound bound = curves.stream()
                        .filter(curve ->
                                Map.entry(curve.route(), curve.inequality()).equals(columns.get(key)))
                        .findFirst()
                        .orElseThrow()
                        .bound();
                check(
                        out,
                        key,
                        bound.solveForRows(in.number("epsilon"), in.number("delta"))
                                .rows(),
                        1e-4);
            }
        });
    }

    private static double epsilon(TailBound bound, Reference in) {
        return bound.solveForEpsilon(in.number("m"), in.number("delta")).epsilon();
    }

    private static double[] firstBlocks(int count, LongToDoubleFunction value) {
        return IntStream.rangeClosed(1, count).mapToDouble(value::applyAsDouble).toArray();
    }

    private static KernelClass gaussianOnBox(Reference in) {
        return KernelClass.ofGaussian(in.integer("d"), in.number("s"), in.number("L"), in.number("R"));
    }

    private static StationaryKernel stationary(Reference in) {
        return StationaryKernel.valueOf(((String) in.get("kernel").value()).toUpperCase(Locale.ROOT));
    }

    private static ScalingBound scaling(Reference in) {
        return new ScalingBound(spectrum(in), in.number("R"));
    }

    private static Spectrum spectrum(Reference inputs) {
        Reference in = inputs.get("spectrum");
        return switch ((String) in.get("type").value()) {
            case "list" ->
                in.keys().contains("mult")
                        ? FiniteSpectrum.of(in.numbers("mu"), in.numbers("mult"))
                        : FiniteSpectrum.of(in.numbers("mu"));
            case "poly" -> new PolynomialDecay(in.number("alpha"), in.number("beta"));
            case "exppoly" -> new ExponentialDecay(in.number("alpha"), in.number("beta"), in.number("p"));
            case "periodicGaussian" ->
                StationaryKernel.GAUSSIAN.periodised(new Lattice(in.integer("d")), in.number("s"), in.number("v"));
            case "taylorGaussian" -> new GaussianSeries(in.integer("d"), in.number("T"));
            default -> throw new AssertionError(in);
        };
    }
}

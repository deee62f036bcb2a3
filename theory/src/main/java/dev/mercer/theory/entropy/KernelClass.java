package dev.mercer.theory.entropy;

import dev.mercer.numeric.InputException;
import dev.mercer.theory.Assume;
import dev.mercer.theory.Quantity;
import dev.mercer.theory.covering.CentredCover;
import dev.mercer.theory.covering.GrowthCover;
import dev.mercer.theory.covering.SupCover;
import dev.mercer.theory.covering.SupLowerBound;
import dev.mercer.theory.entropy.Route.Method;
import dev.mercer.theory.space.HypothesisSpace;
import dev.mercer.theory.spectrum.CauchySeries;
import dev.mercer.theory.spectrum.Eigenvalues;
import dev.mercer.theory.spectrum.GaussianSeries;
import dev.mercer.theory.spectrum.Spectrum;
import dev.mercer.theory.spectrum.StationaryKernel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;

/**
 * The class F_R of functions ⟨w, Φ(x)⟩ with ‖w‖ ≤ R, for a kernel on a domain that is fixed beforehand and holds all
 * future inputs. It offers every route to its covering number that applies.
 */
public final class KernelClass {
    private final double radius;
    private final double kappa;
    private final List<Route<SupCover>> supRoutes;
    private final Optional<Route<SupCover>> paperRoute;
    private final Optional<Spectrum> spectrum;
    private final Optional<SupLowerBound> lowerBound;

    private KernelClass(
            double radius,
            double kappa,
            List<Route<SupCover>> supRoutes,
            Optional<Spectrum> spectrum,
            Optional<SupLowerBound> lowerBound) {
        this.radius = Assume.positive("R", radius);
        this.kappa = kappa;
        Assume.positive("R kappa", radius * Assume.positive("kappa", kappa));
        this.supRoutes = supRoutes.stream()
                .map(route -> new Route<>(route.method(), route.cover().trivialFrom(radius * kappa), route.steps()))
                .toList();
        this.paperRoute = supRoutes.stream().findFirst();
        this.spectrum = spectrum;
        this.lowerBound = lowerBound;
    }

    /** Any kernel with k(x,x) ≤ κ², on any domain. */
    public static KernelClass ofBounded(double kappa, double radius) {
        return new KernelClass(radius, kappa, List.of(), Optional.empty(), Optional.empty());
    }

    /** A kernel with a known spectrum. */
    public static KernelClass of(Spectrum spectrum, double radius) {
        return of(spectrum, spectrum.eigenvalues(), radius);
    }

    /** The same, where the caller also knows the eigenvalues that the spectrum came from. */
    public static KernelClass of(Spectrum spectrum, Optional<Eigenvalues> eigenvalues, double radius) {
        List<Route<SupCover>> routes = List.of(
                Route.of(Method.SCALING, new ScalingBound(spectrum, radius)),
                Route.of(Method.DIRECT, new DirectBound(spectrum, radius)));
        Optional<SupLowerBound> lower = eigenvalues.map(values -> values.lowerBound(radius));
        return new KernelClass(radius, spectrum.kappa(), routes, Optional.of(spectrum), lower);
    }

    /** The kernel exp(−‖x − t‖²/2s²) on a cube of side L in d dimensions. */
    public static KernelClass ofGaussian(int d, double s, double side, double radius) {
        double sigma = StationaryKernel.relativeScale(s, "L", side);
        Spectrum series = new GaussianSeries(d, d / (4 * sigma * sigma));

        return onBox(StationaryKernel.GAUSSIAN, d, sigma, series, radius);
    }

    /** The kernel 1/(1 + (x − t)²/s²) on an interval of length L. */
    public static KernelClass ofCauchy(double s, double length, double radius) {
        double sigma = StationaryKernel.relativeScale(s, "L", length);
        return onBox(StationaryKernel.CAUCHY, 1, sigma, new CauchySeries(s, length), radius);
    }

    private static KernelClass onBox(StationaryKernel kernel, int d, double sigma, Spectrum series, double radius) {
        List<Route<SupCover>> routes = new ArrayList<>(new Periodisation(kernel, d, sigma, radius).routes());
        routes.add(Route.of(Method.SERIES_SCALING, new ScalingBound(series, radius)));
        routes.add(Route.of(Method.SERIES_DIRECT, new DirectBound(series, radius)));
        SupLowerBound lower = new GridLowerBound(kernel, d, sigma, radius);
        return new KernelClass(radius, 1, routes, Optional.of(series), Optional.of(lower));
    }

    public double radius() {
        return radius;
    }

    /** A bound on √k(x,x). */
    public double kappa() {
        return kappa;
    }

    /** Rκ, which bounds |f|. */
    public double supNorm() {
        return radius * kappa;
    }

    /** The routes that use the spectrum alone, and bound the covering number in the sup norm. */
    public List<Route<SupCover>> supRoutes() {
        return supRoutes;
    }

    /**
     * The second bound of Theorem 9.4, if the kernel has a spectrum. Every other route falls to one ball at the radius Rκ, as
     * the paper's does not.
     */
    public Optional<Route<SupCover>> paperRoute() {
        return paperRoute;
    }

    /** The third bound of Theorem 9.4, on the same terms. A kernel on a box gives it its series. */
    public Optional<GrowthCover> paperProduct(double maureyConstant) {
        return spectrum.map(known -> new ProductBound(new ScalingBound(known, radius)).byMaurey(maureyConstant));
    }

    /** The routes that depend on the number of points. */
    public List<Route<GrowthCover>> growthRoutes(double maureyConstant) {
        DimensionFree free = new DimensionFree(supNorm());
        List<Route<GrowthCover>> routes = new ArrayList<>();
        spectrum.ifPresent(
                known -> routes.add(growth(Method.PRODUCT, new ProductBound(new ScalingBound(known, radius)))));
        routes.add(growth(Method.GAUSSIAN_MEASURE, free.gaussianMeasure()));
        routes.add(growth(Method.MAUREY, free.maurey(maureyConstant)));
        routes.add(growth(Method.ZHANG, free.zhang()));
        return List.copyOf(routes);
    }

    /** The least of the sup-norm routes. */
    public SupCover sup() {
        return SupCover.least(supRoutes.stream().map(Route::cover).toList()).trivialFrom(supNorm());
    }

    /** One of the sup-norm routes, which this kernel must have. */
    public SupCover sup(Method method) {
        return supRoutes.stream()
                .filter(route -> route.method() == method)
                .findFirst()
                .orElseThrow(() -> new InputException("this kernel has no route " + method.key()))
                .cover();
    }

    /** The least of all routes. */
    public GrowthCover growth() {
        List<GrowthCover> covers = new ArrayList<>(List.of(sup()));
        growthRoutes(DimensionFree.MAUREY_CONSTANT).forEach(route -> covers.add(route.cover()));
        return GrowthCover.least(covers);
    }

    public Optional<SupLowerBound> lowerBound() {
        return lowerBound;
    }

    /** This class as a hypothesis space of Cucker and Smale's theorems. */
    public HypothesisSpace asHypothesisSpace() {
        return new HypothesisSpace() {
            @Override
            public CentredCover covering() {
                return sup().centred();
            }

            @Override
            public OptionalDouble supNorm() {
                return OptionalDouble.of(radius * kappa);
            }
        };
    }

    private Route<GrowthCover> growth(Method method, GrowthCover cover) {
        DoubleFunction<Quantity> z = epsilon -> new Quantity("z", supNorm() / epsilon, "R kappa / epsilon");
        return new Route<>(method, cover.trivialFrom(supNorm()), epsilon -> List.of(z.apply(epsilon)));
    }
}

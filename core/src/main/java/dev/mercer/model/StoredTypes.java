package dev.mercer.model;

import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.kernel.Brownian;
import dev.mercer.internal.kernel.Feature;
import dev.mercer.internal.kernel.LaplaceL1;
import dev.mercer.internal.kernel.LaplaceL2;
import dev.mercer.internal.kernel.Linear;
import dev.mercer.internal.kernel.Mapped;
import dev.mercer.internal.kernel.Matern;
import dev.mercer.internal.kernel.PeriodicSobolev;
import dev.mercer.internal.kernel.Polynomial;
import dev.mercer.internal.kernel.Projected;
import dev.mercer.internal.predictor.Committee;
import dev.mercer.internal.predictor.Linked;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.kernel.Composite.Product;
import dev.mercer.kernel.Composite.Scaled;
import dev.mercer.kernel.Composite.Sum;
import dev.mercer.kernel.Composite.Weighted;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.InverseMultiquadric;
import dev.mercer.kernel.Kernel;
import dev.mercer.kernel.Periodised;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.linear.BasisExpansion;
import dev.mercer.solver.linear.DirichletBasis;
import dev.mercer.solver.linear.Monomials;
import dev.mercer.solver.linear.PolynomialFit;
import dev.mercer.solver.svm.SupportVectorClassifier;
import dev.mercer.solver.svm.SupportVectorRegressor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the model file must be told about the library's types. Records and sealed interfaces describe themselves. Their
 * simple names, their fields' names and their enum constants are the format, and a test holds them to
 * docs/model-format.md.
 */
final class StoredTypes {
    /** The library's own implementations of interfaces that are not sealed. */
    private static final List<Class<?>> OPEN = List.of(
            Gaussian.class,
            LaplaceL1.class,
            LaplaceL2.class,
            Matern.class,
            InverseMultiquadric.class,
            Linear.class,
            Polynomial.class,
            Brownian.class,
            PeriodicSobolev.class,
            Periodised.class,
            Sum.class,
            Product.class,
            Weighted.class,
            Scaled.class,
            Mapped.class,
            Projected.class,
            KernelExpansion.class,
            SupportVectorClassifier.class,
            SupportVectorRegressor.class,
            PolynomialFit.class,
            Committee.class,
            BasisExpansion.class,
            DirichletBasis.class,
            Stack.class,
            Linked.class);

    /** For each class that is not a record: its accessors, in the order of its public constructor's parameters. */
    private static final Map<Class<?>, List<String>> PLAIN = Map.ofEntries(
            Map.entry(Matrix.class, List.of("rows", "columns", "data")),
            Map.entry(DensePoints.class, List.of("values", "categories")),
            Map.entry(SparsePoints.class, List.of("columns", "starts", "indices", "values")),
            Map.entry(Labels.class, List.of("list")),
            Map.entry(Feature.Warp.class, List.of("column", "knots", "values")),
            Map.entry(Feature.Lookup.class, List.of("column", "values", "fallback")),
            Map.entry(Monomials.class, List.of("categories", "degree", "constant", "centres", "scales")),
            Map.entry(
                    SupportVectorClassifier.class,
                    List.of("kernel", "vectors", "counts", "coefficients", "intercepts", "training")),
            Map.entry(DirichletBasis.class, List.of("sides", "size")),
            Map.entry(Scaled.class, List.of("lengthScales", "kernel")),
            Map.entry(KernelExpansion.class, List.of("kernel", "centres", "coefficients", "intercepts")));

    /**
     * The optional fields that came after format 1. Each is written only where it holds something, so that an older
     * model keeps its bytes, by which a monitor's state knows it.
     */
    private static final Set<String> LATER =
            Set.of("Field.unit", "Numeric.fence", "Block.used", "Block.fences", "Target.wild");

    private StoredTypes() {}

    static boolean isLater(String type, String field) {
        return LATER.contains(type + "." + field);
    }

    static List<String> fieldsOfPlainClass(Class<?> type) {
        return PLAIN.getOrDefault(type, List.of());
    }

    /** A user's own kernel or predictor goes by its full name, so that it can never pass for one of the library's. */
    static String nameOf(Class<?> type) {
        boolean extension = Kernel.class.isAssignableFrom(type) || Predictor.class.isAssignableFrom(type);
        return extension && !OPEN.contains(type) ? type.getName() : type.getSimpleName();
    }

    /** The library's classes that a field of this interface may hold. */
    static List<Class<?>> implementations(Class<?> declared) {
        List<Class<?>> found = new ArrayList<>();
        if (declared.isSealed()) {
            for (Class<?> permitted : declared.getPermittedSubclasses()) {
                found.addAll(permitted.isInterface() ? implementations(permitted) : List.of(permitted));
            }
        } else {
            for (Class<?> type : OPEN) {
                if (declared.isAssignableFrom(type)) {
                    found.add(type);
                }
            }
        }
        return found;
    }
}

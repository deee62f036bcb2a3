package dev.mercer.internal.kernel;

import dev.mercer.kernel.Composite.Product;
import dev.mercer.kernel.Composite.Sum;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.InverseMultiquadric;
import dev.mercer.kernel.Kernel;
import dev.mercer.kernel.Periodised;
import dev.mercer.numeric.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The built-in kernels by name. */
public final class Kernels {
    /** The names that {@link #named} lists; it also reads {@code laplace}, {@code matern}, {@code rbf} and {@code imq}. */
    public static final List<String> NAMES = List.of(
            "gaussian",
            "laplace-l1",
            "laplace-l2",
            "matern12",
            "matern32",
            "matern52",
            "inverse-multiquadric",
            "linear",
            "polynomial",
            "min",
            "periodic-sobolev",
            "periodic-gaussian",
            "periodic-laplacian",
            "periodic-cauchy");

    private static final int DEFAULT_DEGREE = 3;
    private static final double DEFAULT_PERIODIC_WIDTH = 0.2;

    private Kernels() {}

    /** A kernel at length scale 1, from a name or from names joined by {@code +} and {@code *}. */
    public static Kernel named(String formula) {
        return named(formula, DEFAULT_DEGREE);
    }

    /** As {@link #named(String)}, with the degree that {@code polynomial} has. */
    public static Kernel named(String formula, int degree) {
        List<Kernel> terms = new ArrayList<>();
        for (String term : formula.split("\\+", -1)) {
            List<Kernel> factors = new ArrayList<>();
            for (String factor : term.split("\\*", -1)) {
                factors.add(single(factor.strip(), degree));
            }
            terms.add(factors.size() == 1 ? factors.get(0) : new Product(factors));
        }
        return terms.size() == 1 ? terms.get(0) : new Sum(terms);
    }

    private static Kernel single(String name, int degree) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "gaussian", "rbf" -> new Gaussian();
            case "laplace-l1", "laplace" -> new LaplaceL1();
            case "laplace-l2" -> new LaplaceL2();
            case "matern12" -> new Matern(0.5);
            case "matern32", "matern" -> new Matern(1.5);
            case "matern52" -> new Matern(2.5);
            case "inverse-multiquadric", "imq" -> new InverseMultiquadric(1, 0.5);
            case "linear" -> new Linear();
            case "polynomial" -> new Polynomial(degree, 1);
            case "min" -> new Brownian();
            default -> periodic(name);
        };
    }

    /** A periodic kernel, whose name may end in a colon and a width or an order. */
    private static Kernel periodic(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        String[] parts = lower.split(":", 2);
        try {
            if (parts[0].equals("periodic-sobolev")) {
                return new PeriodicSobolev(parts.length == 1 ? 1 : Integer.parseInt(parts[1]));
            }
            for (Periodised.Shape shape : Periodised.Shape.values()) {
                if (parts[0].equalsIgnoreCase("periodic-" + shape.name())) {
                    return new Periodised(
                            shape, parts.length == 1 ? DEFAULT_PERIODIC_WIDTH : Double.parseDouble(parts[1]));
                }
            }
        } catch (NumberFormatException e) {
            String remedy = "needs a number after its colon, as in periodic-gaussian:0.1 or periodic-sobolev:2";
            throw new InputException("the kernel '" + lower + "' " + remedy, e);
        }
        throw new InputException("there is no kernel '" + name + "'; choose from " + String.join(", ", NAMES));
    }
}

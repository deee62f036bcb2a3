package dev.mercer.model;

import dev.mercer.internal.kernel.Kernels;
import dev.mercer.kernel.Kernel;

/**
 * Where to start.
 *
 * <pre>{@code
 * Model model = Mercer.trainer().target("strength_mpa").fit(rows);
 * System.out.println(model.certificate());
 * model.save(Path.of("concrete.mercer"));
 * Predictions p = Model.load(Path.of("concrete.mercer")).predict(newRows);
 * }</pre>
 */
public final class Mercer {
    /** A constant, since shaded jars lose their manifests; a test holds it to the build's version. */
    private static final String VERSION = "0.1.0";

    private Mercer() {}

    /** A trainer with every setting at its default. */
    public static Trainer trainer() {
        return new Trainer(new Settings());
    }

    /** A built-in kernel at length scale 1, by a name such as {@code matern32}, or by names joined with + and *. */
    public static Kernel kernel(String formula) {
        return Kernels.named(formula);
    }

    /** This library's version. */
    public static String version() {
        return VERSION;
    }
}

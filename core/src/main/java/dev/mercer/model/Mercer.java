package dev.mercer.model;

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

    /** This library's version. */
    public static String version() {
        return VERSION;
    }
}

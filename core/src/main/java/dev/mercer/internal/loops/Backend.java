package dev.mercer.internal.loops;

import java.util.function.Supplier;

/** Chooses, once, between the inner loops on the Vector API and their scalar twins. */
public final class Backend {
    private static final boolean SIMD = hasVectorApi();

    static {
        if (!SIMD) {
            String warning = "Mercer is using scalar loops, which are several times slower; start Java with"
                    + " --add-modules jdk.incubator.vector";
            System.getLogger("dev.mercer").log(System.Logger.Level.WARNING, warning);
        }
    }

    private Backend() {}

    /** The module may be in the boot layer or, as the command line loads it, in a later one. */
    private static boolean hasVectorApi() {
        try {
            Class.forName("jdk.incubator.vector.DoubleVector", false, Backend.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    public static boolean isSimd() {
        return SIMD;
    }

    /** {@code simd} or {@code scalar}. */
    public static String name() {
        return SIMD ? "simd" : "scalar";
    }

    /** A new instance of this package's class {@code simdClass}, or else the scalar twin. */
    static <T> T choose(Class<T> type, String simdClass, Supplier<T> scalar) {
        if (!SIMD) {
            return scalar.get();
        }
        try {
            return Class.forName("dev.mercer.internal.loops." + simdClass)
                    .asSubclass(type)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot load " + simdClass, e);
        }
    }
}

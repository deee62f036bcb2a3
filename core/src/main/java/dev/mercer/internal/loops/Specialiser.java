package dev.mercer.internal.loops;

import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.util.Objects;

/**
 * Loads a class once for each {@link Term}. In its copy the term is a constant, so the JIT compiles loops with no branch
 * in them, as if each had been written out by hand.
 */
final class Specialiser {
    private Specialiser() {}

    @SuppressWarnings("unchecked") // the copy implements what the template does
    static <A> Distances<A> copy(Class<? extends Distances<A>> template, Term term) {
        try (InputStream bytes = template.getResourceAsStream(template.getSimpleName() + ".class")) {
            byte[] code = Objects.requireNonNull(bytes).readAllBytes();
            MethodHandles.Lookup copy = MethodHandles.lookup().defineHiddenClassWithClassData(code, term, true);
            return (Distances<A>) copy.lookupClass().getDeclaredConstructor().newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw new LinkageError("cannot specialise " + template, e);
        }
    }

    /** The term of the copy that made {@code lookup}. */
    static Term term(MethodHandles.Lookup lookup) {
        try {
            return MethodHandles.classData(lookup, ConstantDescs.DEFAULT_NAME, Term.class);
        } catch (IllegalAccessException e) {
            throw new LinkageError("cannot read the term of " + lookup, e);
        }
    }
}

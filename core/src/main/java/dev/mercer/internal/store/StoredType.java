package dev.mercer.internal.store;

import dev.mercer.kernel.Kernel;
import dev.mercer.solver.Predictor;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One type's names in a file.
 *
 * @param name as docs/model-format.md has it; a file holds only the part after the last dot
 * @param members a record's components, an enum's constants, or a class's constructor parameters, in Java's order
 * @param parts for a class that is no record, the arguments from which its public constructor would make it again
 */
public record StoredType<T>(Class<T> type, String name, List<String> members, Optional<Function<T, List<?>>> parts) {
    /** A record, an enum or an interface, with its names as in {@code "Fence: low high"}. */
    public static <T> StoredType<T> stored(Class<T> type, String names) {
        List<String> words = List.of(names.replace(":", "").split(" "));
        return new StoredType<>(type, words.get(0), words.subList(1, words.size()), Optional.empty());
    }

    StoredType<T> from(Function<T, List<?>> arguments) {
        return new StoredType<>(type, name, members, Optional.of(arguments));
    }

    /** For a type that no table lists, which is a user's own or only on its way to another process. */
    static <T> StoredType<T> unlisted(Class<T> type) {
        Stream<String> members = type.isEnum()
                ? Stream.of(type.getEnumConstants()).map(constant -> ((Enum<?>) constant).name())
                : type.isRecord()
                        ? Stream.of(type.getRecordComponents()).map(RecordComponent::getName)
                        : Stream.empty();
        return new StoredType<>(type, "", members.toList(), Optional.empty());
    }

    /** A user's own kernel or predictor goes by its full name, so that it can never pass for one of the library's. */
    String nameInFile() {
        if (!name.isEmpty()) {
            return name.substring(name.lastIndexOf('.') + 1);
        }
        return Kernel.class.isAssignableFrom(type) || Predictor.class.isAssignableFrom(type)
                ? type.getName()
                : type.getSimpleName();
    }

    Optional<List<?>> partsOf(Object whole) {
        return parts.map(function -> function.apply(type.cast(whole)));
    }
}

package dev.mercer.internal.store;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The types that one kind of file may hold. */
public final class StoredTypes {
    /** Those that lie below the model, which adds its own. */
    public static final StoredTypes LIBRARY = new StoredTypes(Map.of(), LibraryTypes.ALL);

    private final Map<Class<?>, StoredType<?>> listed;

    private StoredTypes(Map<Class<?>, StoredType<?>> earlier, List<StoredType<?>> more) {
        listed = new LinkedHashMap<>(earlier);
        more.forEach(stored -> listed.putIfAbsent(stored.type(), stored));
    }

    public StoredTypes and(StoredType<?>... more) {
        return new StoredTypes(listed, List.of(more));
    }

    /** With the record classes of a user's own kernels and predictors. */
    public StoredTypes andOwn(Class<?>... own) {
        return and(Stream.of(own).map(StoredType::unlisted).toArray(StoredType<?>[]::new));
    }

    StoredType<?> of(Class<?> type) {
        return listed.containsKey(type) ? listed.get(type) : StoredType.unlisted(type);
    }

    /** The types that a field of this interface may hold. */
    List<StoredType<?>> implementations(Class<?> declared) {
        if (!declared.isSealed()) {
            Stream<Class<?>> classes = listed.keySet().stream().filter(type -> !type.isInterface());
            return classes.filter(declared::isAssignableFrom)
                    .<StoredType<?>>map(listed::get)
                    .toList();
        }
        List<StoredType<?>> found = new ArrayList<>();
        for (Class<?> permitted : declared.getPermittedSubclasses()) {
            found.addAll(
                    permitted.isInterface() ? implementations(permitted) : List.of(of(StandIn.typeFor(permitted))));
        }
        return found;
    }
}

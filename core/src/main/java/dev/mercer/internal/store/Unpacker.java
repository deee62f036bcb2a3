package dev.mercer.internal.store;

import dev.mercer.internal.columns.Names;
import dev.mercer.numeric.InputException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The inverse of {@link Packer}. The declared type of each field decides what may be built there: a file can choose
 * among those types, and can never name a class to load.
 */
final class Unpacker {
    private final Map<Class<?>, RecordShape> shapes = new HashMap<>();
    private final IdentityHashMap<Node, Object> built = new IdentityHashMap<>();
    private final StoredTypes types;

    /** A file names something that this program does not have. */
    static final class UnknownName extends InputException {
        private static final long serialVersionUID = 1L;

        UnknownName(String name) {
            super(Names.quoted(name));
        }
    }

    private Unpacker(StoredTypes types) {
        this.types = types;
    }

    static <T extends Record> T unpack(Node root, Class<T> type, StoredTypes types) {
        return type.cast(new Unpacker(types).record(root, type, Possible.ANY));
    }

    private @Nullable Object value(@Nullable Object value, Type declared, Possible rule) {
        Class<?> type = erased(declared);
        if (type == Optional.class) {
            return Optional.ofNullable(value(value, argument(declared), rule));
        } else if (type == OptionalDouble.class) {
            return value == null ? OptionalDouble.empty() : OptionalDouble.of((Double) value);
        } else if (type == OptionalInt.class) {
            return value == null ? OptionalInt.empty() : OptionalInt.of(Math.toIntExact((Long) value));
        } else if (value instanceof Long whole && (type == int.class || type == Integer.class)) {
            return Math.toIntExact(whole);
        } else if (value instanceof String name && type.isEnum()) {
            return constant(type, name);
        } else if (value instanceof Node node) {
            return record(node, type, rule);
        } else if (value instanceof List<?> list) {
            List<Object> values = new ArrayList<>(list.size());
            Type element = argument(declared);
            for (Object each : list) {
                values.add(Objects.requireNonNull(value(each, element, rule)));
            }
            return List.copyOf(values);
        }
        return type.isPrimitive() ? value : type.cast(value);
    }

    private Object record(Node node, Class<?> declared, Possible outer) {
        Object earlier = built.get(node);
        if (earlier != null) {
            if (!Packer.mayRepeat(earlier)) {
                throw new InputException("it repeats a " + node.layout().type());
            }
            return declared.cast(earlier);
        }
        RecordShape shape = shapes.computeIfAbsent(
                concrete(StandIn.typeFor(declared), node.layout().type()), type -> new RecordShape(types.of(type)));
        List<String> fields = shape.layout().fields();
        @Nullable Object[] parts = new Object[fields.size()];
        for (int i = 0; i < parts.length; i++) {
            int at = node.layout().fields().indexOf(fields.get(i));
            Object stored = at < 0 ? null : node.values().get(at);
            Possible rule = outer.within(shape.layout().type(), fields.get(i));
            Number impossible = rule.breach(stored);
            if (impossible != null) {
                throw new InputException(
                        "its " + shape.layout().type() + " has " + impossible + " for " + fields.get(i));
            }
            parts[i] = value(stored, shape.types().get(i), rule);
            if (at < 0 && parts[i] == null) {
                throw new InputException("its " + shape.layout().type() + " has no " + fields.get(i));
            }
        }
        Object whole = shape.whole(parts);
        built.put(node, whole);
        return whole;
    }

    private Class<?> concrete(Class<?> declared, String name) {
        if (!declared.isInterface()) {
            return declared;
        }
        for (StoredType<?> stored : types.implementations(declared)) {
            if (stored.nameInFile().equals(name)) {
                return stored.type();
            }
        }
        throw new UnknownName(name);
    }

    private Object constant(Class<?> type, String name) {
        int place = types.of(type).members().indexOf(name);
        if (place < 0) {
            throw new UnknownName(name);
        }
        return type.getEnumConstants()[place];
    }

    static Class<?> erased(Type type) {
        return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
    }

    /** The T of a {@code List<T>}, {@code List<? extends T>} or {@code Optional<T>}. */
    static Type argument(Type type) {
        Type argument = ((ParameterizedType) type).getActualTypeArguments()[0];
        return argument instanceof WildcardType wildcard ? wildcard.getUpperBounds()[0] : argument;
    }
}

package dev.mercer.internal.store;

import dev.mercer.internal.trees.Leaves;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Points;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes a model's records apart into the plain values of a {@link Node}. */
final class Packer {
    private static final Set<Class<?>> PLAIN =
            Set.of(Boolean.class, Long.class, Double.class, String.class, double[].class, int[].class, long[].class);

    private final Map<Class<?>, RecordShape> shapes = new HashMap<>();
    private final Map<List<?>, Node.Layout> layouts = new HashMap<>();
    private final IdentityHashMap<Object, Node> repeatable = new IdentityHashMap<>();

    private final StoredTypes types;

    private Packer(StoredTypes types) {
        this.types = types;
    }

    static Node pack(Record root, StoredTypes types) {
        return new Packer(types).node(root, 0);
    }

    @SuppressWarnings("EnumOrdinal") // Stored names are listed in the constants' order.
    private @Nullable Object value(@Nullable Object value, int depth) {
        if (depth > ValueReader.DEEPEST) {
            throw new InputException("a kernel nested more than " + ValueReader.DEEPEST / 2 + " deep cannot be saved");
        }
        if (value == null || PLAIN.contains(value.getClass())) {
            return value;
        } else if (value instanceof Integer whole) {
            return whole.longValue();
        } else if (value instanceof Enum<?> constant) {
            return types.of(constant.getDeclaringClass()).members().get(constant.ordinal());
        } else if (value instanceof Optional<?> optional) {
            return value(optional.orElse(null), depth);
        } else if (value instanceof OptionalDouble optional) {
            return optional.isPresent() ? optional.getAsDouble() : null;
        } else if (value instanceof OptionalInt optional) {
            return optional.isPresent() ? Long.valueOf(optional.getAsInt()) : null;
        } else if (value instanceof List<?> list) {
            return values(list, depth);
        }
        return mayRepeat(value) ? shared(value, depth) : node(StandIn.of(value), depth);
    }

    private List<@Nullable Object> values(List<?> list, int depth) {
        List<@Nullable Object> values = new ArrayList<>(list.size());
        for (Object value : list) {
            values.add(value(value, depth + 1));
        }
        return values;
    }

    private Node node(Object whole, int depth) {
        RecordShape shape = shapes.computeIfAbsent(whole.getClass(), type -> new RecordShape(types.of(type)));
        String type = shape.layout().type();
        List<String> fields = new ArrayList<>(shape.layout().fields());
        List<@Nullable Object> values = values(shape.parts(whole), depth);
        for (int i = fields.size() - 1; i >= 0; i--) {
            if (values.get(i) == null && Migrations.isAdded(type, fields.get(i))) {
                fields.remove(i);
                values.remove(i);
            }
        }
        return new Node(layouts.computeIfAbsent(List.of(type, fields), key -> new Node.Layout(type, fields)), values);
    }

    /** Neither holds a kernel. Other shared kernels could stand for a tree that doubles with every few bytes. */
    static boolean mayRepeat(Object value) {
        return value instanceof Points || value instanceof Leaves;
    }

    /** One node is written once: a stack's members share their centres, and a forest its leaves with the recipe. */
    private Node shared(Object value, int depth) {
        Node node = repeatable.get(value);
        if (node == null) {
            node = node(value, depth);
            for (Node earlier : repeatable.values()) {
                node = same(earlier, node) ? earlier : node;
            }
            repeatable.put(value, node);
        }
        return node;
    }

    private static boolean same(@Nullable Object first, @Nullable Object second) {
        if (!(first instanceof Node one && second instanceof Node other)) {
            return Objects.deepEquals(first, second);
        }
        boolean same = one.layout().type().equals(other.layout().type());
        for (int i = 0; same && i < one.values().size(); i++) {
            same = same(one.values().get(i), other.values().get(i));
        }
        return same;
    }
}

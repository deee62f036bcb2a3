package dev.mercer.internal.store;

import dev.mercer.numeric.InputException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one class is taken apart into named fields, and put together again by its own validating constructor. */
final class RecordShape {
    private final StoredType<?> stored;
    private final Node.Layout layout;
    private final Constructor<?> constructor;
    private final List<Type> types = new ArrayList<>();
    private final List<Method> accessors = new ArrayList<>();

    RecordShape(StoredType<?> stored) {
        this.stored = stored;
        layout = new Node.Layout(stored.nameInFile(), stored.members());
        Class<?> type = stored.type();
        if (type.isRecord()) {
            List<Class<?>> parameters = new ArrayList<>();
            for (RecordComponent component : type.getRecordComponents()) {
                parameters.add(component.getType());
                types.add(component.getGenericType());
                accessors.add(component.getAccessor());
            }
            try {
                constructor = type.getDeclaredConstructor(parameters.toArray(new Class<?>[0]));
            } catch (NoSuchMethodException e) {
                throw new IllegalStateException(e);
            }
        } else {
            constructor = publicConstructor(type, stored.members().size());
            types.addAll(Arrays.asList(constructor.getGenericParameterTypes()));
        }
        constructor.setAccessible(true);
    }

    private static Constructor<?> publicConstructor(Class<?> type, int parameters) {
        for (Constructor<?> constructor : type.getConstructors()) {
            if (parameters > 0 && constructor.getParameterCount() == parameters) {
                return constructor;
            }
        }
        throw new InputException("a model that uses " + type.getName() + " cannot be saved, because that is not a"
                + " record; write it as a record of numbers, text, arrays, lists and other kernels");
    }

    Node.Layout layout() {
        return layout;
    }

    /** The fields' declared types, in the layout's order. */
    List<Type> types() {
        return types;
    }

    List<?> parts(Object whole) {
        return stored.partsOf(whole).orElseGet(() -> components(whole));
    }

    private List<?> components(Object whole) {
        try {
            List<@Nullable Object> parts = new ArrayList<>();
            for (Method accessor : accessors) {
                accessor.setAccessible(true);
                parts.add(accessor.invoke(whole));
            }
            return parts;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    Object whole(@Nullable Object[] parts) {
        try {
            Object whole = constructor.newInstance(parts);
            return whole instanceof StandIn standIn ? standIn.original() : whole;
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new InputException("its " + layout.type() + " is not valid", e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}

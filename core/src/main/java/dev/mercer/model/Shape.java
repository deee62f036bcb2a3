package dev.mercer.model;

import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.SparsePoints;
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
final class Shape {
    private final Node.Layout layout;
    private final Constructor<?> constructor;
    private final List<Type> types = new ArrayList<>();
    private final List<Method> accessors = new ArrayList<>();

    Shape(Class<?> type) {
        try {
            List<String> fields = new ArrayList<>(StoredTypes.fieldsOfPlainClass(type));
            if (type.isRecord()) {
                List<Class<?>> parameters = new ArrayList<>();
                for (RecordComponent component : type.getRecordComponents()) {
                    fields.add(component.getName());
                    parameters.add(component.getType());
                    types.add(component.getGenericType());
                }
                constructor = type.getDeclaredConstructor(parameters.toArray(new Class<?>[0]));
            } else {
                constructor = publicConstructor(type, fields.size());
                types.addAll(Arrays.asList(constructor.getGenericParameterTypes()));
            }
            constructor.setAccessible(true);
            layout = new Node.Layout(StoredTypes.nameOf(type), fields);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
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

    List<@Nullable Object> parts(Object whole) {
        if (whole instanceof DensePoints points) {
            return parts(points);
        } else if (whole instanceof SparsePoints points) {
            return parts(points);
        }
        try {
            while (accessors.size() < types.size()) {
                Method accessor = whole.getClass().getMethod(layout.fields().get(accessors.size()));
                accessor.setAccessible(true);
                accessors.add(accessor);
            }
            List<@Nullable Object> parts = new ArrayList<>();
            for (Method accessor : accessors) {
                parts.add(accessor.invoke(whole));
            }
            return parts;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static List<@Nullable Object> parts(DensePoints points) {
        int[] categories = new int[points.columns()];
        for (int column = 0; column < categories.length; column++) {
            categories[column] = points.categories(column);
        }
        return List.of(points.values(), categories);
    }

    private static List<@Nullable Object> parts(SparsePoints points) {
        int[] starts = new int[points.rows() + 1];
        Arrays.setAll(starts, points::start);
        int[] indices = new int[starts[points.rows()]];
        Arrays.setAll(indices, points::column);
        double[] values = new double[indices.length];
        Arrays.setAll(values, points::value);
        return List.of(points.columns(), starts, indices, values);
    }

    Object whole(@Nullable Object[] parts) {
        try {
            return constructor.newInstance(parts);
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

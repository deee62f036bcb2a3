package dev.mercer.cli.print;

import dev.mercer.internal.columns.Names;
import dev.mercer.numeric.Matrix;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.jr.ob.JSON;

/** A JSON object whose keys keep their order. JSON has no infinity or NaN, so those are written as null. */
public final class Json implements Printable {
    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    public Json put(String key, @Nullable String value) {
        return member(key, value);
    }

    public Json put(String key, boolean value) {
        return member(key, value);
    }

    public Json put(String key, long value) {
        return member(key, value);
    }

    public Json put(String key, double value) {
        return member(key, finite(value));
    }

    public Json put(String key, double[] values) {
        return member(key, finite(values));
    }

    public Json put(String key, int[] values) {
        return member(key, Arrays.stream(values).boxed().toList());
    }

    public Json put(String key, Json object) {
        return member(key, object.members);
    }

    /** An array for a matrix of one column, and else an array of its columns. */
    public Json putByColumn(String key, Matrix values) {
        List<?> columns = IntStream.range(0, values.columns())
                .mapToObj(j -> finite(values.column(j)))
                .toList();
        return member(key, columns.size() == 1 ? columns.get(0) : columns);
    }

    /** A whole number is written without a fraction, as far as a {@code long} holds it. */
    public Json putNumber(String key, double value) {
        return value == Math.rint(value) && Math.abs(value) < 0x1p63 ? put(key, (long) value) : put(key, value);
    }

    public Json putNull(String key) {
        return member(key, null);
    }

    public Json putStrings(String key, List<String> values) {
        return member(key, List.copyOf(values));
    }

    public Json putObjects(String key, List<Json> objects) {
        return putObjects(key, objects, Function.identity());
    }

    /** An array with one object for each of {@code items}. */
    public <T> Json putObjects(String key, Collection<T> items, Function<T, Json> object) {
        return member(
                key, items.stream().map(item -> object.apply(item).members).toList());
    }

    @Override
    public String printed() {
        return Names.printable(toString()) + "\n";
    }

    @Override
    public String toString() {
        return JSON.std.with(JSON.Feature.WRITE_NULL_PROPERTIES).asString(members);
    }

    private Json member(String key, @Nullable Object value) {
        members.put(key, value);
        return this;
    }

    private static List<@Nullable Double> finite(double[] values) {
        return Arrays.stream(values).<@Nullable Double>mapToObj(Json::finite).toList();
    }

    private static @Nullable Double finite(double value) {
        return Double.isFinite(value) ? value : null;
    }
}

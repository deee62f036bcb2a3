package dev.mercer.cli.print;

import dev.mercer.numeric.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.jr.ob.JSON;

/** A JSON object whose keys keep their order. JSON has no infinity or NaN, so those are written as null. */
public final class Json {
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
        return member(key, Arrays.stream(values).mapToObj(Json::finite).toList());
    }

    public Json put(String key, Json object) {
        return member(key, object.members);
    }

    /** An array for a matrix of one column, and else an array of its columns. */
    public Json putByColumn(String key, Matrix values) {
        List<List<@Nullable Double>> columns = new ArrayList<>();
        for (int j = 0; j < values.columns(); j++) {
            columns.add(Arrays.stream(values.column(j))
                    .<@Nullable Double>mapToObj(Json::finite)
                    .toList());
        }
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
        List<Object> list = new ArrayList<>();
        for (Json object : objects) {
            list.add(object.members);
        }
        return member(key, list);
    }

    @Override
    public String toString() {
        return JSON.std.with(JSON.Feature.WRITE_NULL_PROPERTIES).asString(members);
    }

    private Json member(String key, @Nullable Object value) {
        members.put(key, value);
        return this;
    }

    private static @Nullable Double finite(double value) {
        return Double.isFinite(value) ? value : null;
    }
}

package dev.mercer.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.jr.ob.JSON;

/** A value in a JSON file of reference values, laid out as {group: [{inputs, expected}]}. */
public record Reference(Object value) {
    /** Reads {@code reference/NAME} from the test resources. */
    public static Reference load(String name) {
        try (InputStream in = Reference.class.getResourceAsStream("/reference/" + name)) {
            return new Reference(JSON.std.anyFrom(Objects.requireNonNull(in, name)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Set<String> keys() {
        return ((Map<?, ?>) value).keySet().stream().map(String::valueOf).collect(Collectors.toSet());
    }

    /** The member of that name, which must be present, though it may be null. */
    public Reference get(String key) {
        assertThat(keys()).contains(key);
        return new Reference(((Map<?, ?>) value).get(key));
    }

    public List<Reference> items() {
        return ((List<?>) value).stream().map(Reference::new).toList();
    }

    public boolean isNull() {
        return value == null;
    }

    public double number() {
        return ((Number) value).doubleValue();
    }

    public double number(String key) {
        return get(key).number();
    }

    public int integer(String key) {
        return ((Number) get(key).value).intValue();
    }

    public double[] numbers() {
        return items().stream().mapToDouble(Reference::number).toArray();
    }

    public double[] numbers(String key) {
        return get(key).numbers();
    }

    /** Asserts that the member of that name equals {@code actual} to a relative 1e-9. */
    public void check(String key, double actual) {
        assertThat(actual).as(key).isCloseTo(number(key), within(1e-9 * Math.abs(number(key))));
    }
}

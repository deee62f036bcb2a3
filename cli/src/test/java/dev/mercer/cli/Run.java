package dev.mercer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.cli.print.Terminal;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Map;
import tools.jackson.jr.ob.JSON;

/** What one command printed, and how it ended. */
public record Run(int status, String out, String err) {
    /** Runs {@code mercer} in this process; each word is turned into a string. */
    public static Run mercer(Object... words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        String[] args = Arrays.stream(words).map(String::valueOf).toArray(String[]::new);
        int status = Main.run(new Terminal(out, err, false), args);
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Asserts exit status 0. */
    public Run succeeded() {
        assertThat(status).as(err).isZero();
        return this;
    }

    /** Asserts exit status 2 with no result and one line of error, and returns that line. */
    public String refusal() {
        assertThat(status).as(err).isEqualTo(2);
        assertThat(out).isEmpty();
        assertThat(err).startsWith("mercer: ").hasLineCount(1).doesNotContain("Exception");
        return err;
    }

    /** The value at {@code path} in the JSON object that was printed. */
    public Object json(String... path) {
        Object value = JSON.std.mapFrom(out);
        for (String key : path) {
            Map<?, ?> object = (Map<?, ?>) value;
            assertThat(object.containsKey(key)).as("key %s in %s", key, out).isTrue();
            value = object.get(key);
        }
        return value;
    }

    public double number(String... path) {
        return ((Number) json(path)).doubleValue();
    }
}

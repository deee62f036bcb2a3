package dev.mercer.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.testing.Reference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs every case of every group in a file of reference values, and fails if a group has no check. */
abstract class ReferenceGroups {
    private final Reference file;
    private final double tolerance;
    private final Map<String, BiConsumer<Reference, Reference>> checks = new LinkedHashMap<>();

    ReferenceGroups(String name, double tolerance) {
        this.file = Reference.load(name);
        this.tolerance = tolerance;
    }

    /** Registers a check, which is given each case's inputs and what is expected of them. */
    final void group(String name, BiConsumer<Reference, Reference> check) {
        checks.put(name, check);
    }

    /** Groups about solvers, which live in the core module and are tested there. */
    abstract Set<String> testedInCore();

    @TestFactory
    final Stream<DynamicTest> everyCase() {
        return checks.keySet().stream().flatMap(name -> {
            List<Reference> cases = file.get(name).items();
            assertThat(cases).isNotEmpty();
            return cases.stream()
                    .map(one -> DynamicTest.dynamicTest(
                            name + " " + one.get("inputs").value(), () -> {
                                try {
                                    checks.get(name).accept(one.get("inputs"), one.get("expected"));
                                } catch (AssertionError e) {
                                    throw new AssertionError(
                                            name + " " + one.get("inputs").value() + ": " + e.getMessage(), e);
                                }
                            }));
        });
    }

    @Test
    final void noGroupIsLeftOut() throws IOException {
        Set<String> tested = new HashSet<>(checks.keySet());
        try (Stream<Path> files = Files.walk(Path.of("../core/src/test/java"))) {
            for (Path source : files.filter(Files::isRegularFile).toList()) {
                String text = Files.readString(source);
                if (text.contains("@Test") && (text.contains("cucker-smale.json") || text.contains("PaperCases.of("))) {
                    testedInCore().stream()
                            .filter(name -> text.contains('"' + name + '"'))
                            .forEach(tested::add);
                }
            }
        }
        assertThat(file.keys().stream().filter(name -> !tested.contains(name)))
                .as("groups with no test")
                .isEmpty();
    }

    final void check(Reference expected, String key, double actual) {
        check(expected, key, actual, tolerance);
    }

    static void check(Reference expected, String key, double actual, double relative) {
        close(key, expected.number(key), actual, relative);
    }

    final void check(Reference expected, double actual) {
        close("value", expected.number(), actual, tolerance);
    }

    final void check(Reference expected, double[] actual) {
        double[] values = expected.numbers();
        assertThat(actual).hasSameSizeAs(values);
        for (int i = 0; i < values.length; i++) {
            close("entry " + i, values[i], actual[i], tolerance);
        }
    }

    private static void close(String what, double expected, double actual, double relative) {
        assertThat(actual).as(what).isCloseTo(expected, within(expected == 0 ? 1e-12 : relative * Math.abs(expected)));
    }
}

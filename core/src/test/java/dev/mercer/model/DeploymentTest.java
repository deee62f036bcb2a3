package dev.mercer.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.store.AtomicFile;
import dev.mercer.numeric.Workers;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only another process can show. It has the core's classes, and none of their dependencies. */
class DeploymentTest {
    private static final Map<String, Double> ROW = Map.of("a", 0.3, "b", -0.2, "idle", 0.0);

    @TempDir
    Path folder;

    /** Predicts one row, prints it and the number of threads that this started, and dies while saving over the model. */
    static final class Server {
        private Server() {}

        public static void main(String[] arguments) {
            Path file = Path.of(arguments[0]);
            long threads = ManagementFactory.getThreadMXBean().getTotalStartedThreadCount();
            Model model = Model.load(file);
            double upper =
                    model.predict(Map.of("a", 0.3, "b", -0.2, "idle", 0.0)).upper(0);
            System.out.println(upper);
            System.out.println(ManagementFactory.getThreadMXBean().getTotalStartedThreadCount() - threads);
            AtomicFile.write(file, out -> {
                out.write(new byte[1 << 17]);
                Runtime.getRuntime().halt(9);
            });
        }
    }

    @Test
    void oneRowNeedsNoNativeLibraryAndNoThreadAndAKillLeavesTheModelWhole() throws IOException, InterruptedException {
        Model model = Samples.AUTO.fit(Samples.curve(150, 1, Samples::fan));
        Path file = folder.resolve("model");
        model.save(file);
        Process server = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UseDynamicNumberOfCompilerThreads",
                        "-cp",
                        "target/classes" + File.pathSeparator + "target/test-classes",
                        Server.class.getName(),
                        file.toString())
                .redirectError(folder.resolve("errors").toFile())
                .start();
        String[] lines = new String(server.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                .lines()
                .toArray(String[]::new);

        assertThat(server.waitFor())
                .as(() -> contentOf(folder.resolve("errors").toFile()))
                .isEqualTo(9);
        assertThat(Double.parseDouble(lines[0])).isCloseTo(model.predict(ROW).upper(0), within(1e-9));
        assertThat(lines[1]).isEqualTo("0");
        assertThat(file).hasBinaryContent(Samples.bytes(model));
    }

    @Test
    void threadsMayShareAFreshlyLoadedModel() {
        Model model = Samples.AUTO.fit(Samples.curve(150, 1));
        Model shared = Samples.load(Samples.bytes(model));
        assertThat(new Workers(8).map(200, task -> shared.predict(ROW).upper(0)))
                .containsOnly(model.predict(ROW).upper(0));
    }
}

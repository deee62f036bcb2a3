package dev.mercer.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The one jar, submitted to a Spark that has nothing else of Mercer's on its class path. */
@DisabledOnOs(OS.WINDOWS)
class ClusterIT {
    private static final String JAR = "target/mercer-spark-all.jar";

    /** With the launcher's flags, a short run spends less of its time optimising Spark. */
    private static final Path FLAGS = Path.of("../cli/src/dist/lib/jvm.options");

    @TempDir
    Path folder;

    private List<String> submit(String... arguments) throws IOException, InterruptedException {
        Path out = folder.resolve("out.txt");
        Path errors = folder.resolve("errors.txt");
        ProcessBuilder builder =
                new ProcessBuilder("./submit").redirectOutput(out.toFile()).redirectError(errors.toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment().put("SPARK_SUBMIT_OPTS", "@" + FLAGS);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("it ends").isTrue();
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        assertThat(process.exitValue()).as(Files.readString(errors)).isZero();
        return Files.readAllLines(out);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cells", "nystrom"})
    void aKilledExecutorChangesNoByteOfTheModel(String method) throws IOException, InterruptedException {
        List<String> events = submit(
                "--master=local-cluster[2,1,1024]",
                "--conf=spark.serializer=org.apache.spark.serializer.KryoSerializer",
                "--conf=spark.shuffle.io.maxRetries=0",
                "--conf=spark.scheduler.minRegisteredResourcesRatio=1",
                "--conf=spark.cores.max=2",
                "--conf=spark.executor.extraJavaOptions='@" + FLAGS.toAbsolutePath() + "'",
                "--jars=" + JAR,
                "--class=" + KilledExecutor.class.getName(),
                System.getProperty("applications"),
                folder.toString(),
                method);

        assertThat(events).contains("executor lost with jobs left");
        assertThat(events).filteredOn(event -> event.startsWith("executor on")).containsOnly("executor on 127.0.0.1");
        assertThat(folder.resolve("killed.mercer")).hasSameBinaryContentAs(folder.resolve("calm.mercer"));
        Model model = Model.load(folder.resolve("killed.mercer"));
        assertThat(model.method()).isEqualTo(method);
        assertThat(model.provenance().trainingRows()).isEqualTo(19_600);
        assertThat(model.assessment().error()).isLessThan(model.assessment().baseline() / 2);
    }

    @Test
    void theManualsFirstRunFitsTheExample() throws IOException, InterruptedException {
        Path file = folder.resolve("concrete.mercer");

        submit(JAR, "../examples/concrete.csv", "strength_mpa", file.toString());

        Model model = Model.load(file);
        assertThat(model.assessment().error()).isLessThan(model.assessment().baseline() / 2.5);
    }

    @Test
    void theJarHoldsNoClassThatSparkMayHave() throws IOException {
        try (JarFile jar = new JarFile(JAR)) {
            assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
                    .isNotEmpty()
                    .allMatch(name -> name.startsWith("dev/mercer/") || name.startsWith("org/bytedeco/"));
        }
    }
}

package dev.mercer.cli;

import dev.mercer.compatibility.ApiRecord;
import dev.mercer.compatibility.ManualExamples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Java users rely on. Spark's module has a test of this name for its own part. */
class ApiTest {
    @ParameterizedTest
    @ValueSource(strings = {"core", "io", "theory"})
    void theSignaturesAreThoseOnRecord(String module) throws IOException, ClassNotFoundException {
        new ApiRecord(module).assertRecorded();
    }

    @Test
    void theManualsExamplesRun(@TempDir Path folder) throws IOException, InterruptedException {
        Files.copy(
                Examples.CONCRETE,
                Files.createDirectory(folder.resolve("examples")).resolve("concrete.csv"));
        Examples.line(folder.resolve("line.csv"), 300, 1);
        Examples.line(folder.resolve("march.csv"), 200, 2);
        Random random = new Random(3);
        Examples.write(folder.resolve("shells.csv"), "sex,length,weighed,rings", 300, row -> {
            boolean female = random.nextBoolean();
            double length = random.nextDouble();
            LocalDate weighed = LocalDate.of(2024, 1, 1).plusDays(random.nextInt(365));
            double rings = 10 * length + (female ? 3 : 0) + 0.1 * random.nextGaussian();
            return (female ? "F," : "M,") + length + "," + weighed + "," + rings;
        });

        new ManualExamples(page -> !page.equals("spark.md")).runIn(folder);
    }
}

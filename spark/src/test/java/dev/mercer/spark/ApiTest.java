package dev.mercer.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.compatibility.ApiRecord;
import dev.mercer.compatibility.ManualExamples;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Spark users rely on. */
class ApiTest {
    @Test
    void theSignaturesAreThoseOnRecord() throws IOException, ClassNotFoundException {
        ApiRecord api = new ApiRecord("spark");
        api.assertRecorded();
        assertThat(api.plumbing()).as("members that mention an internal type").isEmpty();
    }

    @Test
    void theManualsExamplesRun(@TempDir Path folder) throws IOException, InterruptedException {
        new ManualExamples("spark.md"::equals).runIn(folder);
    }
}

package dev.mercer.cli;

import static dev.mercer.cli.Run.mercer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OrtException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuantileCommandsTest {
    private static final Path CONCRETE = Path.of("../examples/concrete.csv");

    @Test
    void quantilesAndOtherCoveragesNeedNoRefitAndReachOnnx(@TempDir Path folder) throws IOException, OrtException {
        Path model = folder.resolve("model");
        assertThat(mercer("fit", CONCRETE, "--target", "strength_mpa", "--effort", "quick", "--out", model)
                        .succeeded()
                        .out())
                .contains("Errors in percent");
        // Ten times the cement is far from every row.
        Path table = Files.writeString(
                folder.resolve("rows.csv"), Files.readString(CONCRETE).replaceAll("(?m)^(3\\d\\d)(\\.\\d+)?,", "$10,"));

        Run run = mercer("predict", model, table, "--quantiles", "0.1,0.50", "--coverage", 0.8)
                .succeeded();
        assertThat(run.out()).startsWith("prediction,lower,upper,q0.1,q0.5\n");
        assertThat(run.err()).contains("95% sure", "cover at least 80%", "quantiles are estimates");
        assertThat(mercer("predict", model, table, "--coverage", 0.999)
                        .succeeded()
                        .err())
                .contains("no guarantee, since too few rows");
        assertThat(mercer("predict", model, table, "--quantiles", 90).refusal())
                .contains("--quantiles", "between 0 and 1");

        List<String[]> rows = OnnxGraph.cells(
                mercer("predict", model, table, "--quantiles", "0.1,0.9").out());
        String[] names = rows.remove(0);
        mercer("export", model, "--onnx", folder.resolve("onnx"), "--quantiles", "0.1,0.9")
                .succeeded();
        try (OnnxGraph graph = new OnnxGraph(folder.resolve("onnx"))) {
            Map<String, Object> outputs = graph.run(OnnxGraph.cells(Files.readString(table)));
            for (int column = 0; column < names.length; column++) {
                for (int row = 0; row < rows.size(); row++) {
                    assertThat(((double[][]) outputs.get(names[column]))[row][0])
                            .isCloseTo(Double.parseDouble(rows.get(row)[column]), within(1e-4));
                }
            }
        }
    }
}

package dev.mercer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An exported file in ONNX Runtime, fed as someone with no Mercer would feed it. */
final class OnnxGraph implements AutoCloseable {
    private final OrtEnvironment runtime = OrtEnvironment.getEnvironment();
    private final OrtSession session;

    OnnxGraph(Path file) throws OrtException {
        session = runtime.createSession(file.toString());
    }

    /** The lines of a CSV file that has no quotes. */
    static List<String[]> cells(String csv) {
        return new ArrayList<>(csv.lines().map(line -> line.split(",", -1)).toList());
    }

    Set<String> inputs() {
        return session.getInputNames();
    }

    String metadata(String key) throws OrtException {
        return session.getMetadata().getCustomMetadataValue(key).orElseThrow();
    }

    /** The outputs for a header and its rows. */
    Map<String, Object> run(List<String[]> table) throws OrtException {
        Map<String, Object> inputs = new HashMap<>();
        for (NodeInfo input : session.getInputInfo().values()) {
            TensorInfo info = (TensorInfo) input.getInfo();
            assertThat(info.getShape()).containsExactly(-1, 1);
            int column = List.of(table.get(0)).indexOf(input.getName());
            List<String> cells = table.stream().skip(1).map(row -> row[column]).toList();
            inputs.put(
                    input.getName(),
                    info.type == OnnxJavaType.STRING
                            ? cells.stream().map(cell -> new String[] {cell}).toArray(String[][]::new)
                            : cells.stream()
                                    .map(cell -> new double[] {number(cell)})
                                    .toArray(double[][]::new));
        }
        return run(inputs);
    }

    Map<String, Object> run(Map<String, Object> arrays) throws OrtException {
        Map<String, OnnxTensor> inputs = new HashMap<>();
        for (Map.Entry<String, Object> array : arrays.entrySet()) {
            inputs.put(array.getKey(), OnnxTensor.createTensor(runtime, array.getValue()));
        }
        try (OrtSession.Result result = session.run(inputs)) {
            Map<String, Object> outputs = new HashMap<>();
            for (Map.Entry<String, OnnxValue> output : result) {
                outputs.put(output.getKey(), output.getValue().getValue());
            }
            return outputs;
        } finally {
            OnnxValue.close(inputs);
        }
    }

    /** The shape of {@code prediction} when the one input, of this width, has no rows. */
    long[] shapeForNoRows(int width) throws OrtException {
        try (OnnxTensor none = OnnxTensor.createTensor(runtime, DoubleBuffer.allocate(0), new long[] {0, width});
                OrtSession.Result result =
                        session.run(Map.of(inputs().iterator().next(), none))) {
            return ((TensorInfo) result.get(0).getInfo()).getShape();
        }
    }

    private static double number(String cell) {
        if (cell.contains("T")) {
            return (double) LocalDateTime.parse(cell).toEpochSecond(ZoneOffset.UTC);
        }
        return cell.isEmpty() ? Double.NaN : Double.parseDouble(cell);
    }

    @Override
    public void close() throws OrtException {
        session.close();
    }
}

package dev.mercer.internal.io.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto.Dimension;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** An ONNX graph being built. Real numbers are doubles throughout, since large coefficients cancel. */
public final class Graph {
    public static final String ML_DOMAIN = "ai.onnx.ml";

    /** A protocol buffer ends at 2 GiB. */
    private static final long MOST_BYTES = 2_000_000_000L;

    private final String prefix;
    private final GraphProto.Builder outermost = GraphProto.newBuilder().setName("mercer");
    private GraphProto.Builder current = outermost;
    private int names;
    private long bytes;

    /** Its own values get names that differ from all of {@code reserved}. */
    public Graph(Collection<String> reserved) {
        String free = "_";
        for (String name : reserved) {
            while (name.startsWith(free)) {
                free += "_";
            }
        }
        prefix = free;
    }

    /** Declares an input of shape [rows, width]. */
    Tensor input(String name, DataType type, int width, String description) {
        current.addInput(declare(name, type, rows(), sized(width)).setDocString(description));
        return new Tensor(this, name);
    }

    /** Declares an output of shape [rows, width]. */
    void output(String name, DataType type, int width, Tensor value) {
        current.addNode(node("Identity", List.of(value)).addOutput(name));
        current.addOutput(declare(name, type, rows(), sized(width)));
    }

    Tensor apply(String operator, List<Tensor> inputs, AttributeProto... attributes) {
        return add(node(operator, inputs).addAllAttribute(List.of(attributes)));
    }

    /**
     * Runs {@code body} on one row of {@code rows} at a time, so that its memory does not depend on their number. It is
     * given a column of {@code width} cells, and its {@code outputs} cells become a row of the result.
     */
    Tensor forEachRow(Tensor rows, int width, int outputs, UnaryOperator<Tensor> body) {
        GraphProto.Builder inner = GraphProto.newBuilder().setName("row");
        current = inner;
        Tensor row = new Tensor(this, nextName());
        inner.addInput(declare(row.name(), DataType.DOUBLE, sized(width)));
        Tensor result = body.apply(row.reshaped(width, 1)).reshaped(outputs);
        inner.addOutput(declare(result.name(), DataType.DOUBLE, sized(outputs)));
        current = outermost;

        // ONNX Runtime cannot scan no rows, so an empty batch borrows a row of zeros.
        Tensor count = rows.apply("Shape", attribute("end", 1));
        Tensor padded =
                concat(0, List.of(rows, row(new double[width]))).slice(integers(0), count.apply("Max", integers(1)));
        AttributeProto.Builder loop = attribute("body", AttributeType.GRAPH).setG(inner);
        return padded.apply("Scan", attribute("num_scan_inputs", 1), loop.build())
                .slice(integers(0), count);
    }

    record Largest(Tensor values, Tensor places) {}

    /** The {@code count} largest entries of a vector, in falling order; the earlier of two equal ones comes first. */
    Largest largest(Tensor vector, int count) {
        Tensor values = new Tensor(this, nextName());
        return new Largest(
                values, add(node("TopK", List.of(vector, integers(count))).addOutput(values.name())));
    }

    /** The code of each string, or {@code otherwise}. */
    Tensor codes(Tensor strings, Map<String, Integer> codes, int otherwise) {
        AttributeProto.Builder keys = attribute("keys_strings", AttributeType.STRINGS);
        AttributeProto.Builder values = attribute("values_int64s", AttributeType.INTS);
        codes.forEach((key, code) -> {
            keys.addStrings(ByteString.copyFromUtf8(key));
            values.addInts(code);
        });
        return add(node("LabelEncoder", List.of(strings))
                .setDomain(ML_DOMAIN)
                .addAttribute(keys)
                .addAttribute(values)
                .addAttribute(attribute("default_int64", otherwise)));
    }

    /** The value under each of the integers {@code asked}, or {@code otherwise}. Runtimes keep a hash table. */
    Tensor lookUp(Tensor asked, Map<Long, Integer> table, int otherwise) {
        requireRoom(table.size(), 2);
        bytes += 2L * Long.BYTES * table.size();
        // An attribute may not be an empty list.
        Map<Long, Integer> entries = table.isEmpty() ? Map.of(0L, otherwise) : table;
        AttributeProto.Builder values = attribute("values_int64s", AttributeType.INTS);
        entries.values().forEach(values::addInts);
        return add(node("LabelEncoder", List.of(asked))
                .setDomain(ML_DOMAIN)
                .addAttribute(attribute("keys_int64s", AttributeType.INTS).addAllInts(entries.keySet()))
                .addAttribute(values)
                .addAttribute(attribute("default_int64", otherwise)));
    }

    /** Joins matrices, downwards along axis 0 or sideways along axis 1. */
    Tensor concat(int axis, List<Tensor> parts) {
        return parts.size() == 1 ? parts.get(0) : apply("Concat", parts, attribute("axis", axis));
    }

    Tensor scalar(double value) {
        return doubles(new double[] {value}, List.of());
    }

    Tensor column(double... values) {
        return matrix(Matrix.ofColumn(values));
    }

    Tensor row(double... values) {
        return matrix(new Matrix(1, values.length, values));
    }

    Tensor row(int width, IntToDoubleFunction cell) {
        return row(IntStream.range(0, width).mapToDouble(cell).toArray());
    }

    Tensor matrix(Matrix values) {
        return doubles(values.data(), List.of((long) values.rows(), (long) values.columns()));
    }

    /** A vector of indices or sizes. It stays in the graph that uses it, where shape inference can read it. */
    Tensor integers(int... values) {
        TensorProto.Builder tensor = constant(DataType.INT64).addDims(values.length);
        Arrays.stream(values).forEach(tensor::addInt64Data);
        current.addInitializer(tensor);
        return new Tensor(this, tensor.getName());
    }

    /** A long vector of indices, at four bytes each. */
    Tensor indices(int[] values) {
        ByteBuffer raw = room(values.length, Integer.BYTES);
        raw.asIntBuffer().put(values);
        return stored(DataType.INT32, List.of((long) values.length), raw);
    }

    Tensor strings(List<String> values) {
        TensorProto.Builder tensor = constant(DataType.STRING).addDims(values.size());
        values.forEach(value -> tensor.addStringData(ByteString.copyFromUtf8(value)));
        current.addInitializer(tensor);
        return new Tensor(this, tensor.getName());
    }

    /** Refuses a matrix for which the file has no room; ask before building a large one. */
    void requireRoom(long rows, long columns) {
        if (rows * columns > (MOST_BYTES - bytes) / Double.BYTES) {
            throw InputException.of(
                    "the model is too large for an ONNX file, which holds at most 2 GB; fit it with fewer %s, or"
                            + " with fewer columns",
                    Setting.CENTRES);
        }
    }

    public GraphProto build() {
        return outermost.build();
    }

    static AttributeProto attribute(String name, long value) {
        return attribute(name, AttributeType.INT).setI(value).build();
    }

    private static AttributeProto.Builder attribute(String name, AttributeType type) {
        return AttributeProto.newBuilder().setName(name).setType(type);
    }

    private Tensor doubles(double[] values, List<Long> shape) {
        ByteBuffer raw = room(values.length, Double.BYTES);
        raw.asDoubleBuffer().put(values);
        return stored(DataType.DOUBLE, shape, raw);
    }

    private ByteBuffer room(int count, int bytesEach) {
        requireRoom(count, 1);
        bytes += (long) count * bytesEach;
        return ByteBuffer.allocate(count * bytesEach).order(ByteOrder.LITTLE_ENDIAN);
    }

    private Tensor stored(DataType type, List<Long> shape, ByteBuffer raw) {
        TensorProto.Builder tensor =
                constant(type).addAllDims(shape).setRawData(UnsafeByteOperations.unsafeWrap(raw.clear()));
        outermost.addInitializer(tensor);
        return new Tensor(this, tensor.getName());
    }

    private TensorProto.Builder constant(DataType type) {
        return TensorProto.newBuilder().setName(nextName()).setDataType(type.getNumber());
    }

    private static NodeProto.Builder node(String operator, List<Tensor> inputs) {
        NodeProto.Builder node = NodeProto.newBuilder().setOpType(operator);
        inputs.forEach(input -> node.addInput(input.name()));
        return node;
    }

    private Tensor add(NodeProto.Builder node) {
        String name = nextName();
        current.addNode(node.addOutput(name));
        return new Tensor(this, name);
    }

    private String nextName() {
        return prefix + names++;
    }

    private static ValueInfoProto.Builder declare(String name, DataType type, Dimension... shape) {
        ValueInfoProto.Builder value = ValueInfoProto.newBuilder().setName(name);
        value.getTypeBuilder()
                .getTensorTypeBuilder()
                .setElemType(type.getNumber())
                .setShape(TensorShapeProto.newBuilder().addAllDim(List.of(shape)));
        return value;
    }

    private static Dimension rows() {
        return Dimension.newBuilder().setDimParam("rows").build();
    }

    private static Dimension sized(int size) {
        return Dimension.newBuilder().setDimValue(size).build();
    }
}

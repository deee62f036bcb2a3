package dev.mercer.io.onnx;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Unit;
import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.io.onnx.AnswerNodes;
import dev.mercer.internal.io.onnx.EncoderNodes;
import dev.mercer.internal.io.onnx.Graph;
import dev.mercer.internal.store.AtomicFile;
import dev.mercer.internal.text.Setting;
import dev.mercer.model.Mercer;
import dev.mercer.model.Model;
import dev.mercer.numeric.InputException;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Writes a model as an ONNX graph that takes the raw columns, one input of shape [rows, 1] each, and gives {@code
 * prediction} with {@code lower} and {@code upper}, or with {@code probabilities} and any decision's {@code flag}.
 */
public final class OnnxModels {
    private static final int IR_VERSION = 8;
    private static final int OPSET = 18;
    private static final int ML_OPSET = 2;

    private OnnxModels() {}

    /**
     * Writes the file, whole or not at all.
     *
     * @return sentences on the inputs that are not simply their columns
     * @throws InputException if the model's kernel, method or free text has no ONNX form, or it is too large
     */
    public static List<String> write(Model model, Path file) {
        return write(model, file, List.of());
    }

    /** The same, with one more output, such as {@code q0.9}, for each of a regression's {@code quantiles}. */
    public static List<String> write(Model model, Path file, List<Double> quantiles) {
        quantiles.forEach(model.uncertainty()::requireQuantile);
        if (model.forecast().isPresent()) {
            throw InputException.of(
                    "a forecast has no ONNX form, since it rests on a calendar and on its series' latest rows; use"
                            + " predictions of the times ahead, or fit an ordinary model with %s",
                    Setting.METHOD.is("ridge"));
        }
        List<String> text = model.encoder().textInputs();
        if (!text.isEmpty()) {
            throw InputException.of(
                    "the model reads %s as free text, which ONNX cannot split into the same words; fit with such"
                            + " columns in %s",
                    Names.listed(text), Setting.NOT_TEXT);
        }
        List<String> notes = new ArrayList<>();
        List<String> inputs = inputNames(model, AnswerNodes.names(model, quantiles), notes);
        Graph graph = new Graph(inputs);
        new AnswerNodes(graph, model, quantiles)
                .add(new EncoderNodes(graph, model.schema()).points(model.encoder(), inputs));

        ModelProto.Builder proto = ModelProto.newBuilder()
                .setIrVersion(IR_VERSION)
                .addOpsetImport(OperatorSetIdProto.newBuilder().setDomain("").setVersion(OPSET))
                .addOpsetImport(OperatorSetIdProto.newBuilder()
                        .setDomain(Graph.ML_DOMAIN)
                        .setVersion(ML_OPSET))
                .setProducerName("Mercer")
                .setProducerVersion(Mercer.version())
                .setGraph(graph.build())
                .addMetadataProps(entry("target", model.target().name()))
                .addMetadataProps(entry("certificate", model.certificate().toString()));
        List<String> labels = model.labels();
        for (int code = 0; code < labels.size(); code++) {
            proto.addMetadataProps(entry("label." + code, labels.get(code)));
        }
        model.assessment()
                .decision()
                .ifPresent(decision -> proto.addMetadataProps(entry("positive", decision.positive()))
                        .addMetadataProps(entry("threshold", Double.toString(decision.threshold()))));
        AtomicFile.write(file, proto.build()::writeTo);
        return notes;
    }

    private static List<String> inputNames(Model model, List<String> outputs, List<String> notes) {
        Set<String> taken = new HashSet<>(outputs);
        model.inputs().forEach(column -> taken.add(column.name()));
        List<String> names = new ArrayList<>();
        for (Field column : model.inputs()) {
            String name = column.name();
            if (name.isEmpty() || outputs.contains(name)) {
                do {
                    name += "_input";
                } while (!taken.add(name));
                notes.add("Column " + Names.quoted(column.name()) + " is the input " + Names.quoted(name)
                        + ", since an input needs a name that no output has.");
            }
            if (column.type() == ColumnType.DATE) {
                notes.add("Give the dates of " + Names.quoted(name) + " as seconds from 1970-01-01T00:00 UTC.");
            } else if (model.encoder().encoding(0) instanceof Encoding.Block block) {
                notes.add("The one input, " + Names.quoted(name) + ", holds all features from number "
                        + block.firstIndex() + " on, in the shape [rows, "
                        + block.span() + "].");
            } else if (!column.unit().orElse(Unit.NONE).sign().isEmpty()) {
                Unit unit = column.unit().orElseThrow();
                String form = unit.sign().equals("%")
                        ? "fractions: 0.12 for 12%"
                        : column.type().describe(unit);
                notes.add("Give " + Names.quoted(name) + " as " + form + ".");
            }
            names.add(name);
        }
        return names;
    }

    private static StringStringEntryProto.Builder entry(String key, String value) {
        return StringStringEntryProto.newBuilder().setKey(key).setValue(value);
    }
}

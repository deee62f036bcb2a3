package dev.mercer.io.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.mercer.io.MissingTokens;
import dev.mercer.numeric.InputException;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Encoder;
import dev.mercer.table.Encoding;
import dev.mercer.table.Labels;
import dev.mercer.table.Reading;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** The graph's inputs, and the nodes that do an {@link Encoder}'s work on them. */
final class EncoderNodes {
    /** The bound that {@link Encoding} puts on a standardised value. */
    private static final double FARTHEST = 1e12;

    private static final List<String> YES_AND_NO = List.of("yes", "no", "y", "n", "true", "false", "t", "f", "1", "0");

    private final Graph graph;
    private final MissingTokens missing;

    EncoderNodes(Graph graph, MissingTokens missing) {
        this.graph = graph;
        this.missing = missing;
    }

    /** Declares the encoder's inputs under the given names, and returns the points, [rows, encoded columns]. */
    Tensor points(Encoder encoder, List<String> names) {
        if (encoder.encoding(0) instanceof Encoding.Block block) {
            return block(block, names.get(block.input()));
        }
        List<Tensor> inputs = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            inputs.add(input(names.get(i), encoder.inputs().get(i).type()));
        }
        List<Tensor> columns = new ArrayList<>();
        for (Encoding encoding : encoder.encodings()) {
            Tensor cells = inputs.get(encoding.input());
            columns.add(
                    encoding instanceof Encoding.Categories categories
                            ? graph.codes(cells, codes(categories), Labels.UNSEEN)
                                    .as(DataType.DOUBLE)
                            : numeric((Encoding.Numeric) encoding, cells));
        }
        return graph.concat(1, columns);
    }

    private Tensor input(String name, ColumnType type) {
        if (type == ColumnType.TEXT) {
            return graph.input(name, DataType.STRING, 1, "Text; empty if missing.");
        } else if (type == ColumnType.DATE) {
            return graph.input(name, DataType.DOUBLE, 1, "Seconds from 1970-01-01T00:00 UTC; NaN if missing.");
        }
        Tensor cells = graph.input(name, DataType.DOUBLE, 1, "A number; NaN if missing.");
        for (double token : missing.declaredNumbers()) {
            cells = cells.isEqualTo(graph.scalar(token)).choose(graph.scalar(Double.NaN), cells);
        }
        return cells;
    }

    private Tensor numeric(Encoding.Numeric numeric, Tensor cells) {
        Tensor present = cells.isEqualTo(cells);
        Reading reading = numeric.reading();
        Tensor read = reading == Reading.WAS_MISSING
                ? present.apply("Not").indicator()
                : present.choose(reading.period() > 0 ? cycle(reading, cells) : cells, graph.scalar(numeric.fill()));
        return numeric.centre() == 0 && numeric.scale() == 1
                ? read
                : standardised(read, graph.scalar(numeric.centre()), graph.scalar(numeric.scale()));
    }

    /** Older runtimes have Sin for doubles, but neither Cos nor Floor. */
    private Tensor cycle(Reading reading, Tensor seconds) {
        return seconds.apply("Mod", graph.scalar(reading.period()), Graph.attribute("fmod", 1))
                .times(2 * Math.PI / reading.period())
                .plus(reading.cosine() ? Math.PI / 2 : 0)
                .apply("Sin");
    }

    private Tensor block(Encoding.Block block, String name) {
        if (block.overflow()) {
            throw new InputException("a model from svm-train reads any number of features, which an ONNX input cannot"
                    + " hold; fit it with mercer fit --method svm, and export that");
        }
        String features = "Features " + block.firstIndex() + " to " + (block.firstIndex() + block.width() - 1);
        Tensor cells = graph.input(name, DataType.DOUBLE, block.width(), features + "; 0 if absent.");
        return block.scaling().rows() == 0
                ? cells
                : standardised(
                        cells,
                        graph.row(IntStream.range(0, block.width())
                                .mapToDouble(block::centre)
                                .toArray()),
                        graph.row(IntStream.range(0, block.width())
                                .mapToDouble(block::scale)
                                .toArray()));
    }

    private static Tensor standardised(Tensor values, Tensor centre, Tensor scale) {
        return values.minus(centre).over(scale).clipped(-FARTHEST, FARTHEST);
    }

    /** A graph matches text exactly, so the likely other spellings of each label are listed beside it. */
    private Map<String, Integer> codes(Encoding.Categories categories) {
        Labels labels = categories.labels();
        Map<String, Integer> codes = new LinkedHashMap<>();
        for (int code = 0; code < labels.size(); code++) {
            codes.put(labels.get(code), code);
        }
        codes.putIfAbsent("", categories.missingCode());
        missing.textSpellings().forEach(token -> codes.putIfAbsent(token, categories.missingCode()));
        List<String> words = new ArrayList<>(labels.list());
        words.addAll(labels.yesNo() ? YES_AND_NO : List.of());
        for (String word : words) {
            for (String spelling : spellings(word)) {
                if (labels.code(spelling) != Labels.UNSEEN) {
                    codes.putIfAbsent(spelling, labels.code(spelling));
                }
            }
        }
        return codes;
    }

    private static List<String> spellings(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        int first = lower.isEmpty() ? 0 : lower.offsetByCodePoints(0, 1);
        return List.of(
                lower,
                word.toUpperCase(Locale.ROOT),
                lower.substring(0, first).toUpperCase(Locale.ROOT) + lower.substring(first),
                word.endsWith(".0") ? word.substring(0, word.length() - ".0".length()) : word + ".0");
    }
}

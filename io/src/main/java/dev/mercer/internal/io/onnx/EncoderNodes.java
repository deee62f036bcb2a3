package dev.mercer.internal.io.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.mercer.internal.columns.Alias;
import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.encoding.Reading;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.io.types.MissingTokens;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Field;
import dev.mercer.table.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The graph's inputs, and the nodes that do an {@link TableEncoder}'s work on them. */
public final class EncoderNodes {
    /** The bound that {@link Encoding} puts on a standardised value. */
    private static final double FARTHEST = 1e12;

    private static final List<String> YES_AND_NO = List.of("yes", "no", "y", "n", "true", "false", "t", "f", "1", "0");

    private final Graph graph;
    private final MissingTokens missing;
    private final List<Alias> aliases;

    public EncoderNodes(Graph graph, Schema schema) {
        this.graph = graph;
        missing = new MissingTokens(schema.missingTokens());
        aliases = schema.aliases().orElse(List.of());
    }

    /** Declares the encoder's inputs under the given names, and returns the points, [rows, encoded columns]. */
    public Tensor points(TableEncoder encoder, List<String> names) {
        if (encoder.encoding(0) instanceof Encoding.Block block) {
            return block(block, names.get(block.input()));
        }
        List<Tensor> inputs = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            inputs.add(input(names.get(i), encoder.inputs().get(i)));
        }
        List<Tensor> columns = new ArrayList<>();
        for (Encoding encoding : encoder.encodings()) {
            Tensor cells = inputs.get(encoding.input());
            columns.add(
                    encoding instanceof Encoding.Categories categories
                            ? graph.codes(cells, codes(categories, columns.size()), Labels.UNSEEN)
                                    .as(DataType.DOUBLE)
                            : numeric((Encoding.Numeric) encoding, cells));
        }
        return graph.concat(1, columns);
    }

    private Tensor input(String name, Field field) {
        if (field.type() == ColumnType.TEXT) {
            return graph.input(name, DataType.STRING, 1, "Text; empty if missing.");
        }
        String what = field.type() == ColumnType.DATE ? "Seconds from 1970-01-01T00:00 UTC" : "A number";
        Tensor cells = graph.input(name, DataType.DOUBLE, 1, what + "; NaN if missing.");
        for (double token : missing.declaredValues(field)) {
            cells = cells.isEqualTo(graph.scalar(token)).choose(graph.scalar(Double.NaN), cells);
        }
        return cells;
    }

    private Tensor numeric(Encoding.Numeric numeric, Tensor cells) {
        Tensor present = numeric.fence()
                .map(fence -> within(cells, graph.scalar(fence.low()), graph.scalar(fence.high())))
                .orElseGet(() -> cells.isEqualTo(cells));
        Reading reading = numeric.reading();
        Tensor read = reading == Reading.WAS_MISSING
                ? present.apply("Not").indicator()
                : present.choose(reading.period() > 0 ? cycle(reading, cells) : cells, graph.scalar(numeric.fill()));
        return numeric.centre() == 0 && numeric.scale() == 1
                ? read
                : standardised(read, graph.scalar(numeric.centre()), graph.scalar(numeric.scale()));
    }

    /** False for NaN. */
    private static Tensor within(Tensor values, Tensor low, Tensor high) {
        return values.apply("GreaterOrEqual", low).apply("And", values.apply("LessOrEqual", high));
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
            throw InputException.of(
                    "a model from svm-train reads any number of features, which an ONNX input cannot hold; fit it"
                            + " with %s, and export that",
                    Setting.METHOD.is("svm"));
        }
        String features = "Features " + block.firstIndex() + " to " + (block.firstIndex() + block.span() - 1);
        Tensor cells = graph.input(name, DataType.DOUBLE, block.span(), features + "; 0 if absent.");
        if (block.used().isPresent()) {
            cells = cells.select(1, block.used().get().places());
        }
        if (block.fences().isPresent()) {
            Matrix fences = block.fences().get();
            cells = within(cells, graph.row(fences.column(0)), graph.row(fences.column(1)))
                    .choose(cells, graph.row(fences.column(2)));
        }
        if (block.scaling().rows() == 0) {
            return cells;
        }
        return standardised(cells, graph.row(block.width(), block::centre), graph.row(block.width(), block::scale));
    }

    private static Tensor standardised(Tensor values, Tensor centre, Tensor scale) {
        return values.minus(centre).over(scale).clipped(-FARTHEST, FARTHEST);
    }

    /** A graph matches text exactly, so each label has beside it its spellings in training, and other likely ones. */
    private Map<String, Integer> codes(Encoding.Categories categories, int column) {
        Labels labels = categories.labels();
        Map<String, Integer> codes = new LinkedHashMap<>();
        for (int code = 0; code < labels.size(); code++) {
            codes.put(labels.get(code), code);
        }
        aliases.stream()
                .filter(alias -> alias.column() == column)
                .forEach(alias -> codes.putIfAbsent(alias.cell(), alias.code()));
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

package dev.mercer.internal.io.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.mercer.internal.kernel.Feature;
import dev.mercer.internal.uncertainty.Calibration;
import dev.mercer.internal.uncertainty.Spread;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.model.Model;
import dev.mercer.model.Task;
import java.util.ArrayList;
import java.util.List;

/** The graph's outputs: numbers with their intervals, or labels with their probabilities. */
public record AnswerNodes(Graph graph, Model model) {
    private static final String PREDICTION = "prediction";
    private static final String PROBABILITIES = "probabilities";
    private static final String FLAG = "flag";

    /** The names of the model's outputs. */
    public static List<String> names(Model model) {
        if (model.uncertainty() instanceof Uncertainty.Intervals) {
            return List.of(PREDICTION, "lower", "upper");
        }
        if (model.uncertainty().cutoff().isPresent()) {
            return List.of(PREDICTION, PROBABILITIES, FLAG);
        }
        boolean sets = model.uncertainty() instanceof Uncertainty.LabelSets;
        return sets ? List.of(PREDICTION, PROBABILITIES) : List.of(PREDICTION);
    }

    /** Adds the outputs for the encoded rows. */
    public void add(Tensor points) {
        int width = model.encoder().columns();
        if (model.task() == Task.REGRESSION) {
            List<String> names = names(model);
            Tensor numbers = graph.forEachRow(points, width, names.size(), this::numbers);
            for (int i = 0; i < names.size(); i++) {
                graph.output(names.get(i), DataType.DOUBLE, 1, numbers.select(1, i));
            }
            return;
        }
        int classes = model.labels().size();
        Tensor scores = graph.forEachRow(points, width, classes, this::outputs);
        graph.output(
                PREDICTION, DataType.STRING, 1, graph.strings(model.labels()).at(scores.leader()));
        if (model.uncertainty() instanceof Uncertainty.LabelSets sets) {
            Tensor probabilities = probabilities(sets.calibration(), scores);
            graph.output(PROBABILITIES, DataType.DOUBLE, classes, probabilities);
            sets.cutoff().ifPresent(cutoff -> {
                Tensor flagged = probabilities
                        .select(1, cutoff.positive())
                        .apply("GreaterOrEqual", graph.scalar(cutoff.threshold()));
                graph.output(FLAG, DataType.INT64, 1, flagged.as(DataType.INT64));
            });
        }
    }

    private Tensor outputs(Tensor cells) {
        return new PredictorNodes(cells).outputs(model.predictor());
    }

    private Tensor numbers(Tensor cells) {
        Tensor prediction = inRange(outputs(cells));
        if (!(model.uncertainty() instanceof Uncertainty.Intervals intervals)) {
            return prediction;
        }
        Tensor half = spread(intervals.spread(), cells, prediction).times(intervals.threshold());
        return inRange(graph.concat(1, List.of(prediction, prediction.minus(half), prediction.plus(half))));
    }

    private Tensor inRange(Tensor values) {
        return model.range()
                .map(range -> values.clipped(range.low(), range.high()))
                .orElse(values);
    }

    private Tensor spread(Spread spread, Tensor cells, Tensor prediction) {
        List<Tensor> terms = new ArrayList<>(List.of(graph.column(0)));
        if (!spread.ofColumns().isEmpty()) {
            terms.add(FeatureNodes.of(cells, spread.ofColumns(), Feature::column));
        }
        if (!spread.ofPrediction().isEmpty()) {
            terms.add(FeatureNodes.of(prediction, spread.ofPrediction(), term -> 0));
        }
        Tensor logarithm = graph.concat(0, terms).sum(0);
        return logarithm.clipped(spread.least(), spread.most()).exp().times(spread.typical());
    }

    private static Tensor probabilities(Calibration calibration, Tensor scores) {
        List<Double> knots = calibration.knots();
        List<Tensor> pieces = new ArrayList<>();
        for (int k = 0; k <= knots.size(); k++) {
            double from = k == 0 ? Double.NEGATIVE_INFINITY : knots.get(k - 1);
            double to = k == knots.size() ? Double.POSITIVE_INFINITY : knots.get(k);
            pieces.add(scores.clipped(from, to).times(calibration.slopes().get(k)));
        }
        return pieces.stream().reduce(Tensor::plus).orElseThrow().apply("Softmax");
    }
}

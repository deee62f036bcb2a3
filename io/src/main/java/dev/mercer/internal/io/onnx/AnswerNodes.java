package dev.mercer.internal.io.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.mercer.internal.kernel.Feature;
import dev.mercer.internal.text.Words;
import dev.mercer.internal.uncertainty.Answers;
import dev.mercer.internal.uncertainty.Calibration;
import dev.mercer.internal.uncertainty.Extent;
import dev.mercer.internal.uncertainty.Margins;
import dev.mercer.internal.uncertainty.Novelty;
import dev.mercer.internal.uncertainty.Posterior;
import dev.mercer.internal.uncertainty.Spread;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.model.Model;
import dev.mercer.model.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** The graph's outputs: numbers with their intervals, or labels with their probabilities. */
public record AnswerNodes(Graph graph, Model model, List<Double> quantiles) {
    private static final String PREDICTION = "prediction";
    private static final String PROBABILITIES = "probabilities";
    private static final String FLAG = "flag";

    /** The names of the model's outputs. */
    public static List<String> names(Model model, List<Double> quantiles) {
        if (model.uncertainty() instanceof Uncertainty.Intervals) {
            return Stream.concat(
                            Stream.of(PREDICTION, "lower", "upper"),
                            quantiles.stream().map(Words::quantile))
                    .toList();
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
            List<String> names = names(model, quantiles);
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
        Margins margins = model.uncertainty().sides();
        Extent extent = margins.extent();
        Tensor raw = inRange(outputs(cells));
        if (!(model.uncertainty() instanceof Uncertainty.Intervals intervals)) {
            return raw;
        }
        Tensor prediction = extent.predictions() ? raw.clipped(extent.low(), extent.high()) : raw;
        Tensor common = spread(intervals.spread(), cells, raw).times(novelty(margins.novelty(), cells));
        Tensor below = spread(margins.below(), cells, raw).times(common);
        Tensor above = spread(margins.above(), cells, raw).times(common);
        DoubleFunction<Tensor> at = error ->
                inRange(raw.plus((error < 0 ? below : above).times(error))).clipped(extent.low(), extent.high());
        List<Tensor> answers = new ArrayList<>(List.of(
                prediction,
                at.apply(Answers.Numbers.end(intervals, -1)).apply("Min", prediction),
                at.apply(Answers.Numbers.end(intervals, 1)).apply("Max", prediction)));
        quantiles.forEach(share -> answers.add(at.apply(intervals.quantile(share))));
        return graph.concat(1, answers);
    }

    private Tensor novelty(Novelty novelty, Tensor cells) {
        Tensor added = graph.column(0);
        if (!novelty.terms().isEmpty()) {
            Tensor terms = FeatureNodes.of(cells, novelty.terms(), Feature::column);
            added = terms.times(terms).sum(0);
        }
        if (novelty.posterior().isPresent()) {
            Posterior posterior = novelty.posterior().get();
            Tensor whitened = new PredictorNodes(cells).outputs(posterior.whitened());
            added = added.apply(
                    "Max",
                    whitened.times(whitened)
                            .sum(1)
                            .plus(-posterior.usual())
                            .times(-posterior.factor())
                            .clipped(0, posterior.most()));
        }
        return added.plus(1).apply("Sqrt");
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

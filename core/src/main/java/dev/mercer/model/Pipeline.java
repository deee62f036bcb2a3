package dev.mercer.model;

import dev.mercer.internal.encoding.Encoded;
import dev.mercer.internal.encoding.Encoder;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.Predictor;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import java.util.List;

/** Everything that a prediction passes through, in order. */
record Pipeline(Encoder encoder, Predictor predictor, Target target, Uncertainty uncertainty) {
    Pipeline {
        boolean suits = uncertainty instanceof Uncertainty.LabelSets sets
                ? target.classes().isPresent() && sets.thresholds().size() == target.outputs()
                : target.classes().isEmpty() || uncertainty instanceof Uncertainty.Unknown;
        if (!suits || predictor.outputs() != target.outputs()) {
            throw new InputException("a predictor with " + Words.count(predictor.outputs(), "output")
                    + " and its intervals do not suit a target that needs " + target.outputs());
        }
        if (uncertainty instanceof Uncertainty.Intervals intervals
                && intervals.spread().ofColumns().stream().anyMatch(term -> term.column() >= encoder.columns())) {
            throw new InputException("the intervals read a column that the encoder does not make");
        }
    }

    List<String> inputNames() {
        return encoder.inputs().stream().map(Field::name).toList();
    }

    Pipeline with(Uncertainty other) {
        return new Pipeline(encoder, predictor, target, other);
    }

    Predictions predict(Table rows, Workers workers) {
        Encoded encoded = encoder.inspect(rows);
        return new Predictions(answer(encoded.points(), workers), encoded);
    }

    Answers answer(Points points, Workers workers) {
        return Answers.of(target, uncertainty, points, predictor.predict(points, workers));
    }
}

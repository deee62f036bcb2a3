package dev.mercer.internal.scoring;

import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.text.Words;
import dev.mercer.internal.uncertainty.Answers;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.Predictor;
import dev.mercer.table.Field;
import java.util.List;

/** Everything that a prediction passes through, in order. */
public record Pipeline(TableEncoder encoder, Predictor predictor, Response target, Uncertainty uncertainty) {
    public Pipeline {
        boolean suits = uncertainty instanceof Uncertainty.Unknown
                || target.match(
                        numbers -> !(uncertainty instanceof Uncertainty.LabelSets),
                        classes -> uncertainty instanceof Uncertainty.LabelSets sets
                                && sets.thresholds().size() == classes.outputs());
        if (!suits || predictor.outputs() != target.outputs()) {
            throw new InputException("a predictor with " + Words.count(predictor.outputs(), "output")
                    + " and its intervals do not suit a target that needs " + target.outputs());
        }
        if (uncertainty instanceof Uncertainty.Intervals intervals && !intervals.suits(encoder.columns())) {
            throw new InputException("the intervals read a column that the encoder does not make");
        }
    }

    public List<String> inputNames() {
        return encoder.inputs().stream().map(Field::name).toList();
    }

    public Pipeline with(Uncertainty other) {
        return new Pipeline(encoder, predictor, target, other);
    }

    public Answers answer(Points points, Workers workers) {
        return Answers.of(target, uncertainty, points, predictor.predict(points, workers), workers);
    }
}

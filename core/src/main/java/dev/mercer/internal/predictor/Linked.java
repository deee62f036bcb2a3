package dev.mercer.internal.predictor;

import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.Predictor;

/** A predictor that was fitted on a {@link Link}'s scale, with its outputs brought back to the target's. */
public record Linked(Predictor predictor, Link link) implements Predictor {
    @Override
    public int outputs() {
        return predictor.outputs();
    }

    @Override
    public Matrix predict(Points points, Workers workers) {
        return link.backward(predictor.predict(points, workers));
    }
}

package dev.mercer.model;

/** One side of a {@link Contest}: a Mercer model, or another tool's predictions. */
public sealed interface Contender permits Contender.Fitted, OutsidePredictions {
    /** A model, which predicts the rows itself and knows which of them it was trained on. */
    record Fitted(Model model) implements Contender {}

    static Contender of(Model model) {
        return new Fitted(model);
    }
}

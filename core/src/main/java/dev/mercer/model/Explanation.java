package dev.mercer.model;

import java.util.List;

/** Which columns matter, most first, and how the prediction moves with the main ones. */
record Explanation(List<Importance> importance, List<Effect> effects) {
    static final Explanation NONE = new Explanation(List.of(), List.of());

    Explanation {
        importance = List.copyOf(importance);
        effects = List.copyOf(effects);
    }
}

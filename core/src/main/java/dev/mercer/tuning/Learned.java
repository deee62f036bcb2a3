package dev.mercer.tuning;

import dev.mercer.solver.Predictor;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a {@link Learner} returns.
 *
 * @param method the name that {@code --method} has for what was done
 * @param recipe empty for a method without a kernel
 * @param notes sentences for the user, among them the reason whenever {@code converged} is false
 */
public record Learned(
        Predictor predictor,
        String method,
        OutOfSample outOfSample,
        Optional<Recipe> recipe,
        List<String> notes,
        boolean converged) {
    public Learned {
        notes = List.copyOf(notes);
    }

    public Learned withPredictor(Predictor other) {
        return new Learned(other, method, outOfSample, recipe, notes, converged);
    }

    /** The same, with more sentences for the user. */
    public Learned withNotes(List<String> more) {
        return new Learned(
                predictor,
                method,
                outOfSample,
                recipe,
                Stream.concat(notes.stream(), more.stream()).toList(),
                converged);
    }
}

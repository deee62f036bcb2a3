package dev.mercer.tuning;

import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Wording;
import dev.mercer.solver.Predictor;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a {@link Learner} returns.
 *
 * @param method the name of what was done, such as {@code ridge}
 * @param recipe empty for a method without a kernel
 * @param remarks the {@link #notes}, before a front end has worded them
 */
public record Learned(
        Predictor predictor,
        String method,
        OutOfSample outOfSample,
        Optional<Recipe> recipe,
        boolean converged,
        List<Note> remarks) {
    public Learned {
        remarks = List.copyOf(remarks);
    }

    /** {@code notes} are sentences for the user, among them the reason whenever {@code converged} is false. */
    public Learned(
            Predictor predictor,
            String method,
            OutOfSample outOfSample,
            Optional<Recipe> recipe,
            List<String> notes,
            boolean converged) {
        this(predictor, method, outOfSample, recipe, converged, Note.ofEach(notes));
    }

    public List<String> notes() {
        return Wording.JAVA.of(remarks);
    }

    public Learned withPredictor(Predictor other) {
        return new Learned(other, method, outOfSample, recipe, converged, remarks);
    }

    /** The same, with more sentences for the user. */
    public Learned withNotes(List<String> more) {
        return withRemarks(Note.ofEach(more));
    }

    public Learned withRemarks(List<Note> more) {
        List<Note> all = Stream.concat(remarks.stream(), more.stream()).toList();
        return new Learned(predictor, method, outOfSample, recipe, converged, all);
    }
}

package dev.mercer.cli.report;

import dev.mercer.cli.print.Flags;
import dev.mercer.model.Assessment;
import dev.mercer.model.Evaluation;
import dev.mercer.model.Model;
import dev.mercer.model.OutsidePredictions;
import dev.mercer.model.Task;
import dev.mercer.model.Terms;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A table that was given to {@code certify}, and what it showed.
 *
 * @param rows all its rows, labelled or not
 * @param seen those of them that match the model's training rows
 * @param refutations a sentence on each of the model's own claims that they refute
 */
public record Evidence(
        Table rows, String target, Task task, Assessment assessment, BitSet seen, List<String> refutations) {
    public static Evidence of(
            Model model, Table rows, Evaluation evaluation, Assessment assessment, List<String> refutations) {
        BitSet seen = new BitSet();
        int[] places = evaluation.givenRows();
        for (int row = 0; row < places.length; row++) {
            seen.set(places[row], evaluation.seen(row));
        }
        return new Evidence(rows, model.target().name(), model.task(), assessment, seen, refutations);
    }

    /** Certifies another tool's predictions, whose training rows are unknown. */
    public static Evidence of(OutsidePredictions predictions, Table rows, Terms terms) {
        Assessment assessment = predictions.certify(rows, terms);
        String target = rows.column(terms.target().orElseThrow()).name();
        return new Evidence(rows, target, predictions.task(rows, terms), assessment, new BitSet(), List.of());
    }

    /** The notes on the rows, less those that repeat a refutation. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(Flags.of(assessment.remarks()));
        notes.removeAll(refutations);
        return notes;
    }
}

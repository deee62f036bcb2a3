package dev.mercer.cli.report;

import dev.mercer.cli.print.Flags;
import dev.mercer.cli.print.SubgroupText;
import dev.mercer.model.Assessment;
import dev.mercer.model.Evaluation;
import dev.mercer.model.Task;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * A table that was given to {@code certify}, and what it showed.
 *
 * @param rows all its rows, labelled or not
 * @param seen those of them that match the model's training rows
 * @param refutations a sentence on each of the model's own claims that they refute
 */
public record Evidence(
        Table rows,
        String target,
        Task task,
        Assessment assessment,
        BitSet seen,
        List<String> refutations,
        Optional<SubgroupText> subgroups) {
    /** {@code by} names a column whose values are to be judged apart. */
    public static Evidence of(
            Table rows,
            String target,
            Evaluation evaluation,
            Assessment assessment,
            List<String> refutations,
            Optional<String> by) {
        BitSet seen = new BitSet();
        int[] places = evaluation.givenRows();
        for (int row = 0; row < places.length; row++) {
            seen.set(places[row], evaluation.seen(row));
        }
        Optional<SubgroupText> subgroups =
                by.map(column -> new SubgroupText(column, evaluation.by(column, assessment), assessment.certificate()));
        return new Evidence(
                rows,
                rows.column(target).name(),
                evaluation.predictions().task(),
                assessment,
                seen,
                refutations,
                subgroups);
    }

    /** The notes on the rows, less those that repeat a refutation. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(Flags.of(assessment.remarks()));
        notes.removeAll(refutations);
        return notes;
    }
}

package dev.mercer.internal.watch;

import dev.mercer.certificate.Losses;
import dev.mercer.internal.dependence.Scenario;
import dev.mercer.internal.drift.Drift;
import dev.mercer.internal.drift.Sighting;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.scoring.Answered;
import dev.mercer.internal.scoring.FreshRows;
import dev.mercer.internal.scoring.Readings;
import dev.mercer.internal.store.FedRows;
import dev.mercer.internal.store.WatchState.Wager;
import dev.mercer.internal.store.WatchState.Wagers;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Words;
import dev.mercer.internal.uncertainty.Scored;
import dev.mercer.numeric.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A batch as a monitor takes it in.
 *
 * @param inOrder whether its rows stand in their order of arrival; if not they are shuffled
 */
public record Arrival(Answered answered, FreshRows fresh, FedRows.Intake intake, boolean inOrder) {
    /** {@code labelled} is whether its targets are real, and {@code vouched} whether the user says that its rows are new. */
    public static Arrival of(
            Answered given,
            List<String> features,
            FedRows fed,
            boolean labelled,
            boolean vouched,
            boolean inOrder,
            Workers workers) {
        Answered answered = given.known().identifying() ? given : given.excusingChance();
        boolean apart = vouched || answered.collapsed(features, labelled, workers);
        FreshRows fresh = FreshRows.of(List.of(answered), features, apart, workers);
        return new Arrival(answered, fresh, fed.admit(answered, fresh, labelled, apart), inOrder);
    }

    /** The rows that count if those that repeat are copies, or if they are not. */
    public Scenario counted(boolean wary) {
        return wary ? intake.wary() : intake.plain();
    }

    /** The evidence against a claim, with that of this batch. */
    public Wagers after(Wagers before, Function<Scored, Optional<Losses>> losses) {
        return new Wagers(after(before.plain(), intake.plain(), losses), after(before.wary(), intake.wary(), losses));
    }

    private Wager after(Wager before, Scenario counted, Function<Scored, Optional<Losses>> losses) {
        if (counted.rows().length == 0) {
            return before;
        }
        return losses.apply(new Readings(answered.scored(), fresh.account()).in(counted))
                .map(found -> before.after(
                        found.select(order(found.count(), before.monitor().steps()))))
                .orElse(before);
    }

    /** The evidence of drift, with that of this batch. */
    public Drift after(Drift before, Drift.Subject model) {
        Sighting batch = new Sighting(
                answered.table(),
                answered.encoded().points(),
                answered.scored().answers().figures(model.positive()));
        int[] plain = intake.plain().oneRowEach();
        int[] wary = intake.wary().oneRowEach();
        long steps = before.plain().rows();
        return before.after(
                model,
                batch,
                Indices.select(plain, order(plain.length, steps)),
                Indices.select(wary, order(wary.length, steps)));
    }

    private int[] order(int count, long steps) {
        return inOrder ? Indices.range(0, count) : Splitter.shuffle(count, Purpose.ARRIVAL.random(steps));
    }

    /** Sentences on the rows that did not count under one reading, and on an alarm that is kept back {@code inDoubt}. */
    public List<Note> notes(boolean wary, boolean inDoubt) {
        List<Note> notes = new ArrayList<>(fresh.notes());
        int left = answered.table().rows() - counted(wary).rows().length;
        if (left > 0) {
            notes.add(Note.of("Left out " + left + " of the "
                    + Words.rows(answered.table().rows()) + " of "
                    + answered.table().source()
                    + ": they repeat rows, or groups, that were fed or that trained the model."));
        }
        if (inDoubt) {
            notes.add(Note.of(
                    "Counting every row would raise the alarm. If rows that repeat are separate observations, give %s.",
                    Setting.INDEPENDENT));
        }
        return notes;
    }
}

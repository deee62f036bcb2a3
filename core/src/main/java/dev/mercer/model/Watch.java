package dev.mercer.model;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Monitor;
import dev.mercer.internal.dependence.Scenario;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.scoring.Answered;
import dev.mercer.internal.scoring.FreshRows;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.scoring.Readings;
import dev.mercer.internal.store.FedRows;
import dev.mercer.internal.store.WatchFile;
import dev.mercer.internal.store.WatchState;
import dev.mercer.internal.store.WatchState.Wager;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Wording;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Workers;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Watches a model's error on new labelled rows, batch after batch, and raises an alarm once they refute its certified
 * bound or a declared limit. A grouped model is watched by group. What has been seen is kept in a state file, which
 * belongs to one model, is replaced atomically, and may be shared by threads and processes.
 *
 * <p>Rows that repeat may be independent or copies. The evidence is gathered under both readings, and the alarm needs
 * each to refute the limit, so it is rarely false whichever is true.
 *
 * <pre>{@code
 * if (Watch.of(model, Path.of("model.watch")).feed(todaysRows).monitor().alarmed()) retrain();
 * }</pre>
 *
 * @param limit the error rate or RMSE to refute, in place of the certified one
 * @param cap for regression, the cap on errors, in place of the certificate's; it needs a limit
 * @param falseAlarm the chance of ever raising the alarm while the limit holds; by default 5%
 * @param inOrder whether a batch's rows stand in their order of arrival. If not they are shuffled, since a file sorted
 *     by label or region bunches its errors together, which looks like drift
 * @param independent whether you vouch that rows are new even when they equal earlier ones
 * @param group the column that names each row's group, for a model that has none
 */
public record Watch(
        Model model,
        Path stateFile,
        OptionalDouble limit,
        OptionalDouble cap,
        Optional<Delta> falseAlarm,
        boolean inOrder,
        boolean independent,
        Workers workers,
        Optional<String> group) {
    /** Where there is no certified cap, the cap is this many times the limit. */
    private static final double CAP_IN_LIMITS = 4;

    /**
     * Where the watch stands after a batch.
     *
     * @param limit what is being tested, as an error rate or an RMSE
     * @param certified whether that is the model's certified bound
     * @param batchUnits the rows, or groups, of this batch that counted
     * @param batchError the measure on them
     * @param error the measure on all that have counted so far
     */
    public record Status(
            Monitor monitor,
            Measure.Bounded measure,
            double limit,
            boolean certified,
            boolean grouped,
            int batches,
            int batchUnits,
            double batchError,
            double error,
            List<Note> remarks) {
        public Status {
            remarks = List.copyOf(remarks);
        }

        /** What a reader of the figures should know. */
        public List<String> notes() {
            return Wording.JAVA.of(remarks);
        }
    }

    /** Watches rows, or the model's own groups. */
    public Watch(
            Model model,
            Path stateFile,
            OptionalDouble limit,
            OptionalDouble cap,
            Optional<Delta> falseAlarm,
            boolean inOrder,
            boolean independent,
            Workers workers) {
        this(model, stateFile, limit, cap, falseAlarm, inOrder, independent, workers, Optional.empty());
    }

    /** Watches the certified bound, or whatever the state file was started with. */
    public static Watch of(Model model, Path stateFile) {
        OptionalDouble none = OptionalDouble.empty();
        return new Watch(model, stateFile, none, none, Optional.empty(), false, false, Workers.allCores());
    }

    public Watch withLimit(double error) {
        return new Watch(
                model, stateFile, OptionalDouble.of(error), cap, falseAlarm, inOrder, independent, workers, group);
    }

    /**
     * Takes in one batch, and saves the state. Do not choose its rows by their outcome.
     *
     * @throws InputException if the batch was fed before, or the file is another model's; the state is then unchanged
     */
    public Status feed(Table batch) {
        Answered given = model.answer(batch, group, workers);
        boolean identifying = given.known().identifying();
        Answered answered = identifying ? given : given.excusingChance();
        Pipeline pipeline = model.contents().pipeline();
        FreshRows fresh = FreshRows.of(List.of(answered), pipeline.inputNames(), independent, workers);
        String identity = WatchFile.identity(pipeline);
        try (WatchFile file = WatchFile.lock(stateFile)) {
            WatchState before =
                    file.read().map(saved -> checked(saved, identity)).orElseGet(() -> start(identity));
            FedRows.Intake intake = before.fed().admit(answered, fresh, independent);
            Readings rows = new Readings(answered.scored(), fresh.account());
            Wager plainWager = after(before.plain(), rows, intake.plain(), before.measure());
            Wager waryWager = after(before.wary(), rows, intake.wary(), before.measure());
            WatchState after = before.with(plainWager, waryWager, intake.fed());
            file.write(after);

            boolean plainAlarm = plainWager.monitor().alarmed();
            boolean waryAlarm = waryWager.monitor().alarmed();
            boolean wary = plainAlarm == waryAlarm ? identifying : plainAlarm;
            List<Note> notes = new ArrayList<>(answered.notes());
            notes.addAll(fresh.notes());
            Scenario counted = wary ? intake.wary() : intake.plain();
            int left = answered.table().rows() - counted.rows().length;
            if (left > 0) {
                notes.add(Note.of("Left out " + left + " of the "
                        + Words.rows(answered.table().rows()) + " of " + batch.source()
                        + ": they repeat rows, or groups, that were fed or that trained the model."));
            }
            if (plainAlarm && !waryAlarm) {
                notes.add(Note.of(
                        "Counting every row would raise the alarm. If rows that repeat are separate observations, give"
                                + " %s.",
                        Setting.INDEPENDENT));
            }
            return wary
                    ? status(after, before.wary(), after.wary(), counted, notes)
                    : status(after, before.plain(), after.plain(), counted, notes);
        }
    }

    private Wager after(Wager before, Readings rows, Scenario counted, Measure.Bounded measure) {
        int count = counted.units().count();
        if (count == 0) {
            return before;
        }
        int[] order = inOrder
                ? Indices.range(0, count)
                : Splitter.shuffle(
                        count, Purpose.ARRIVAL.random(before.monitor().steps()));
        return before.after(rows.in(counted).outcomes().losses(measure).select(order));
    }

    private static Status status(WatchState state, Wager before, Wager after, Scenario counted, List<Note> notes) {
        Measure.Bounded measure = state.measure();
        Monitor monitor = after.monitor();
        int count = counted.units().count();
        int batches = state.fed().batches().size();
        boolean grouped = counted.units().grouped();
        double batchError = measure.figure((after.totalLoss() - before.totalLoss()) / count);
        double error = measure.figure(after.totalLoss() / (double) monitor.steps());
        return new Status(
                monitor, measure, state.limit(), state.certified(), grouped, batches, count, batchError, error, notes);
    }

    private WatchState start(String identity) {
        Optional<Certificate.Guarantee> certified =
                model.certificate() instanceof Certificate.Guarantee guarantee && !guarantee.vacuous()
                        ? Optional.of(guarantee)
                        : Optional.empty();
        if (limit.isEmpty() && (certified.isEmpty() || cap.isPresent())) {
            Note lack = certified.isEmpty()
                    ? Note.of("the model has no guarantee to refute")
                    : Note.of("no error is certified at that %s", Setting.CAP);
            String error = model.task() == Task.REGRESSION ? "RMSE" : "error rate";
            throw InputException.of("%s; declare the %s that it must keep to with %s", lack, error, Setting.LIMIT);
        }
        double figure = limit.orElseGet(() -> certified.orElseThrow().bound());
        if (!(figure > 0 && Double.isFinite(figure))) {
            throw InputException.of("%s must be a positive number, got %s", Setting.LIMIT, figure);
        }
        Measure.Bounded measure = measure(figure);
        if (!(figure < measure.figure(1))) {
            Note remedy = model.task() == Task.REGRESSION
                    ? Note.of("at which errors are capped; lower it, or raise %s", Setting.CAP)
                    : Note.of("such as 0.1 for an error rate of 10%");
            String most = NumberColumn.format(measure.figure(1));
            throw InputException.of("%s must be below %s, %s", Setting.LIMIT, most, remedy);
        }
        Monitor monitor = Monitor.start(measure.meanLoss(figure), falseAlarm.orElse(Delta.DEFAULT));
        return new WatchState(identity, measure, figure, limit.isEmpty(), monitor, 0, FedRows.NONE, Optional.empty());
    }

    private Measure.Bounded measure(double figure) {
        if (model.task() == Task.CLASSIFICATION && cap.isPresent()) {
            throw InputException.of("%s is for regression, but the model predicts classes; leave it out", Setting.CAP);
        } else if (model.task() == Task.CLASSIFICATION || cap.isPresent()) {
            return model.contents().pipeline().target().boundedError(cap).orElseThrow();
        } else if (model.certificate().measure() instanceof Measure.Bounded own && figure < own.figure(1)) {
            return own;
        }
        return new Measure.CappedRmse(CAP_IN_LIMITS * figure);
    }

    /** The evidence so far is against one claim, so the claim cannot change. */
    private WatchState checked(WatchState saved, String identity) {
        if (!saved.model().equals(identity)) {
            throw InputException.of(
                    "%s belongs to another model; start a new %s file", WatchFile.name(stateFile), Setting.STATE);
        }
        boolean changed = limit.orElse(saved.limit()) != saved.limit()
                || (cap.isPresent() && !new Measure.CappedRmse(cap.getAsDouble()).equals(saved.measure()))
                || !falseAlarm.map(saved.monitor().falseAlarm()::equals).orElse(true);
        if (changed) {
            throw InputException.of(
                    "%s watches the limit %s, and its limit, cap and chance of a false alarm cannot change; leave"
                            + " them out, or start a new %s file",
                    WatchFile.name(stateFile), NumberColumn.format(saved.limit()), Setting.STATE);
        }
        return saved;
    }
}

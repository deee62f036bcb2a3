package dev.mercer.model;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Losses;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Monitor;
import dev.mercer.certificate.Outcomes;
import dev.mercer.numeric.Indices;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Workers;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Splitter;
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
 */
public record Watch(
        Model model,
        Path stateFile,
        OptionalDouble limit,
        OptionalDouble cap,
        Optional<Delta> falseAlarm,
        boolean inOrder,
        boolean independent,
        Workers workers) {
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
            List<String> notes) {
        public Status {
            notes = List.copyOf(notes);
        }
    }

    /** Watches the certified bound, or whatever the state file was started with. */
    public static Watch of(Model model, Path stateFile) {
        OptionalDouble none = OptionalDouble.empty();
        return new Watch(model, stateFile, none, none, Optional.empty(), false, false, Workers.allCores());
    }

    public Watch withLimit(double error) {
        return new Watch(model, stateFile, OptionalDouble.of(error), cap, falseAlarm, inOrder, independent, workers);
    }

    /**
     * Takes in one batch, and saves the state. Do not choose its rows by their outcome.
     *
     * @throws InputException if the batch was fed before, or the file is another model's; the state is then unchanged
     */
    public Status feed(Table batch) {
        Evaluation evaluation = model.evaluate(batch, independent, workers);
        String identity = WatchFile.identity(model);
        try (WatchFile file = WatchFile.lock(stateFile)) {
            WatchState before =
                    file.read().map(saved -> checked(saved, identity)).orElseGet(() -> start(identity));
            List<String> notes = new ArrayList<>(evaluation.notes());
            FedRows.Intake intake =
                    before.fed().admit(evaluation, model.design().group().isPresent(), independent, notes);
            Outcomes outcomes = evaluation.outcomes().select(intake.rows());
            Losses losses = outcomes.losses(before.measure());
            int[] order = inOrder
                    ? Indices.range(0, losses.count())
                    : Splitter.shuffle(losses.count(), before.monitor().steps());
            WatchState after = before.after(losses.select(order), intake.fed());
            file.write(after);
            Measure.Bounded measure = after.measure();
            return new Status(
                    after.monitor(),
                    measure,
                    after.limit(),
                    after.certified(),
                    outcomes.units().grouped(),
                    after.fed().batches().size(),
                    losses.count(),
                    measure.figure(losses.mean()),
                    measure.figure(after.totalLoss() / (double) after.monitor().steps()),
                    notes);
        }
    }

    private WatchState start(String identity) {
        Optional<Certificate.Guarantee> certified =
                model.certificate() instanceof Certificate.Guarantee guarantee && !guarantee.vacuous()
                        ? Optional.of(guarantee)
                        : Optional.empty();
        if (limit.isEmpty() && (certified.isEmpty() || cap.isPresent())) {
            throw new InputException((certified.isEmpty()
                            ? "the model has no guarantee to refute"
                            : "no error is certified at that --cap")
                    + "; declare the " + (model.task() == Task.REGRESSION ? "RMSE" : "error rate")
                    + " that it must keep to with --limit");
        }
        double figure = limit.orElseGet(() -> certified.orElseThrow().bound());
        if (!(figure > 0 && Double.isFinite(figure))) {
            throw new InputException("--limit must be a positive number, got " + figure);
        }
        Measure.Bounded measure = measure(figure);
        if (!(figure < measure.figure(1))) {
            throw new InputException("--limit must be below " + NumberColumn.format(measure.figure(1))
                    + (model.task() == Task.REGRESSION
                            ? ", at which errors are capped; lower it, or raise --cap"
                            : ", such as 0.1 for an error rate of 10%"));
        }
        Monitor monitor = Monitor.start(measure.meanLoss(figure), falseAlarm.orElse(Delta.DEFAULT));
        return new WatchState(identity, measure, figure, limit.isEmpty(), monitor, 0, FedRows.NONE);
    }

    private Measure.Bounded measure(double figure) {
        if (model.task() == Task.CLASSIFICATION) {
            if (cap.isPresent()) {
                throw new InputException("--cap is for regression, but the model predicts classes; leave it out");
            }
            return new Measure.ErrorRate();
        } else if (cap.isPresent()) {
            return new Measure.CappedRmse(cap.getAsDouble());
        } else if (model.certificate().measure() instanceof Measure.Bounded own && figure < own.figure(1)) {
            return own;
        }
        return new Measure.CappedRmse(CAP_IN_LIMITS * figure);
    }

    /** The evidence so far is against one claim, so the claim cannot change. */
    private WatchState checked(WatchState saved, String identity) {
        String remedy = "; start a new --state file";
        if (!saved.model().equals(identity)) {
            throw new InputException(WatchFile.name(stateFile) + " belongs to another model" + remedy);
        }
        boolean changed = limit.orElse(saved.limit()) != saved.limit()
                || (cap.isPresent() && !new Measure.CappedRmse(cap.getAsDouble()).equals(saved.measure()))
                || !falseAlarm.map(saved.monitor().falseAlarm()::equals).orElse(true);
        if (changed) {
            throw new InputException(
                    WatchFile.name(stateFile) + " watches the limit " + NumberColumn.format(saved.limit())
                            + ", and its limit, cap and chance of a false alarm cannot change; leave them out, or start a new"
                            + " --state file");
        }
        return saved;
    }
}

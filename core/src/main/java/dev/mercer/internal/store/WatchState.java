package dev.mercer.internal.store;

import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Losses;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Monitor;
import dev.mercer.internal.drift.Drift;
import dev.mercer.numeric.InputException;
import java.util.List;
import java.util.Optional;

/**
 * What a monitor keeps between batches. Its claims and its drift share the chance of a false alarm.
 *
 * @param model the {@link WatchFile#identity} of the model
 * @param error empty until labelled rows come, as are the {@code promises}, which follow the model's own
 * @param unlabelled the rows that were fed for {@code drift}, which may come again with their labels
 */
public record WatchState(
        String model,
        Delta falseAlarm,
        Optional<ErrorClaim> error,
        List<Wagers> promises,
        FedRows fed,
        Optional<Drift> drift,
        FedRows unlabelled) {
    /** Room for rounding. */
    private static final double SLACK = 1e-9;

    public WatchState {
        promises = List.copyOf(promises);
    }

    /**
     * The claim that the measure is at most the {@code limit}, an error rate or an RMSE.
     *
     * @param certified whether the limit is the model's certified bound
     */
    public record ErrorClaim(Measure.Bounded measure, double limit, boolean certified, Wagers wagers) {
        public ErrorClaim {
            for (Wager wager : List.of(wagers.plain, wagers.wary)) {
                if (!(Math.abs(measure.meanLoss(limit) - wager.monitor.limit()) <= SLACK * wager.monitor.limit())) {
                    throw new InputException("a monitor's limit does not agree with its evidence");
                }
            }
        }
    }

    /** The evidence against one claim: if rows that repeat are independent, and if they are copies. */
    public record Wagers(Wager plain, Wager wary) {
        public static Wagers start(double limit, Delta falseAlarm) {
            Wager none = new Wager(Monitor.start(limit, falseAlarm), 0);
            return new Wagers(none, none);
        }

        /** Whether the wary one speaks for both. One that has raised no alarm does, and otherwise the usual one. */
        public boolean waryLeads(boolean usually) {
            return plain.monitor.alarmed() == wary.monitor.alarmed() ? usually : plain.monitor.alarmed();
        }

        public Wager of(boolean ofCopies) {
            return ofCopies ? wary : plain;
        }

        /** Whether only the doubt about copies keeps back the alarm. */
        public boolean inDoubt() {
            return plain.monitor.alarmed() && !wary.monitor.alarmed();
        }
    }

    /** The evidence under one reading of the rows. */
    public record Wager(Monitor monitor, double totalLoss) {
        public Wager {
            if (!(totalLoss >= 0 && totalLoss <= monitor.steps() * (1 + SLACK))) {
                throw new InputException("a monitor's losses do not agree with its evidence");
            }
        }

        public Wager after(Losses losses) {
            return new Wager(monitor.after(losses), totalLoss + losses.sum());
        }

        public double meanLoss() {
            return totalLoss / (double) monitor.steps();
        }
    }

    public static WatchState start(String model, Delta falseAlarm) {
        return new WatchState(
                model, falseAlarm, Optional.empty(), List.of(), FedRows.NONE, Optional.empty(), FedRows.NONE);
    }

    public WatchState with(ErrorClaim claim, List<Wagers> others, FedRows nowFed) {
        return new WatchState(model, falseAlarm, Optional.of(claim), others, nowFed, drift, unlabelled);
    }

    public WatchState with(Drift evidence, FedRows nowFed) {
        return new WatchState(model, falseAlarm, error, promises, fed, Optional.of(evidence), nowFed);
    }
}

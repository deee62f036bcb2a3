package dev.mercer.internal.store;

import dev.mercer.certificate.Losses;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Monitor;
import dev.mercer.numeric.InputException;
import java.util.List;
import java.util.Optional;

/**
 * What a monitor keeps between batches.
 *
 * @param model the {@link WatchFile#identity} of the model
 * @param limit as an error rate or an RMSE
 * @param certified whether the limit is the model's certified bound
 * @param monitor the evidence if rows that repeat are copies
 * @param everyRow the evidence if they are independent; format 1 has none
 */
public record WatchState(
        String model,
        Measure.Bounded measure,
        double limit,
        boolean certified,
        Monitor monitor,
        double totalLoss,
        FedRows fed,
        Optional<Wager> everyRow) {

    /** Room for rounding. */
    private static final double SLACK = 1e-9;

    public WatchState {
        for (Wager wager : List.of(new Wager(monitor, totalLoss), everyRow.orElse(new Wager(monitor, totalLoss)))) {
            if (!(Math.abs(measure.meanLoss(limit) - wager.monitor.limit()) <= SLACK * wager.monitor.limit())) {
                throw new InputException("a monitor's limit does not agree with its evidence");
            }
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
    }

    public Wager wary() {
        return new Wager(monitor, totalLoss);
    }

    public Wager plain() {
        return everyRow.orElse(wary());
    }

    public WatchState with(Wager plain, Wager wary, FedRows nowFed) {
        return new WatchState(
                model, measure, limit, certified, wary.monitor, wary.totalLoss, nowFed, Optional.of(plain));
    }
}

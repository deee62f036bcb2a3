package dev.mercer.model;

import dev.mercer.certificate.Losses;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Monitor;
import dev.mercer.numeric.InputException;

/**
 * What a {@link Watch} keeps between batches. The components' names are the state file's format.
 *
 * @param model the {@link WatchFile#identity} of the model
 * @param limit as an error rate or an RMSE
 * @param certified whether the limit is the model's certified bound
 */
record WatchState(
        String model,
        Measure.Bounded measure,
        double limit,
        boolean certified,
        Monitor monitor,
        double totalLoss,
        FedRows fed) {
    private static final double SLACK = 1e-9;

    WatchState {
        // Each loss is at most 1. The slack is for rounding.
        boolean valid = totalLoss <= monitor.steps() * (1 + SLACK)
                && Math.abs(measure.meanLoss(limit) - monitor.limit()) <= SLACK * monitor.limit();
        if (!valid) {
            throw new InputException("a monitor's limit and losses do not agree with its evidence");
        }
    }

    WatchState after(Losses losses, FedRows nowFed) {
        return new WatchState(
                model, measure, limit, certified, monitor.after(losses), totalLoss + losses.sum(), nowFed);
    }
}

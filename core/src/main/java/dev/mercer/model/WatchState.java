package dev.mercer.model;

import dev.mercer.certificate.Losses;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Monitor;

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
    WatchState after(Losses losses, FedRows nowFed) {
        return new WatchState(
                model, measure, limit, certified, monitor.after(losses), totalLoss + losses.sum(), nowFed);
    }
}

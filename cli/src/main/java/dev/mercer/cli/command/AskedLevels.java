package dev.mercer.cli.command;

import dev.mercer.certificate.Certificate;
import dev.mercer.cli.print.Figures;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import java.util.List;
import java.util.OptionalDouble;

/**
 * What {@code predict} was asked for beyond the fit's own intervals.
 *
 * @param quantiles whether that includes any
 */
record AskedLevels(Model model, OptionalDouble coverage, boolean quantiles) {
    Predictions applyTo(Predictions predictions) {
        return coverage.isPresent() ? predictions.withCoverage(coverage.getAsDouble()) : predictions;
    }

    /** Sentences on which of the columns are guaranteed. */
    List<String> notes() {
        if (coverage.isEmpty() && !quantiles) {
            return List.of();
        }
        double level = coverage.orElse(model.assessment().coverage().level());
        Certificate certificate = model.certificate();
        String intervals = model.guaranteesCoverage(level) && certificate instanceof Certificate.Guarantee guarantee
                ? Figures.level(guarantee.confidence()) + " sure: on " + guarantee.population()
                        + ", lower and upper cover at least " + Figures.level(level) + "."
                : "The columns lower and upper aim to cover " + Figures.level(level) + ", with no guarantee, since "
                        + (certificate instanceof Certificate.Estimate estimate
                                ? estimate.reason()
                                : "too few rows were held out for that")
                        + ".";
        return List.of(intervals + (quantiles ? " The quantiles are estimates." : ""));
    }
}

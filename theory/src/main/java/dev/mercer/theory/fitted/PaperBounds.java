package dev.mercer.theory.fitted;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Delta;
import dev.mercer.model.Diagnostics;
import dev.mercer.model.Model;
import dev.mercer.model.Task;
import dev.mercer.theory.Quantity;
import dev.mercer.theory.learning.Interval;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * What the two papers' bounds say about one model. They are far looser than its certificate, and most need a class that
 * was fixed before the data were seen, so each finding lists what makes it only illustrative.
 *
 * @param loss what the deviations are measured in
 * @param guessing that loss for always guessing the mean, or the commonest class; a larger deviation tells nothing new
 * @param facts the figures about the model that the bounds were computed from
 * @param findings empty if the model does not record what it was fitted on. One that joins fold models, blends local
 *     cells or has boosted trees has only the finding on its held-out rows, if it has any
 */
public record PaperBounds(String loss, double guessing, double delta, List<Quantity> facts, List<Finding> findings) {

    public PaperBounds {
        facts = List.copyOf(facts);
        findings = List.copyOf(findings);
    }

    /** Takes one pass over the pairs of the model's centres, for its norm. */
    public static PaperBounds of(Model model) {
        boolean regression = model.task() == Task.REGRESSION;
        double delta = model.certificate() instanceof Certificate.Guarantee guarantee
                ? guarantee.delta().value()
                : Delta.DEFAULT.value();
        double guessing = Math.pow(model.assessment().baseline(), regression ? 2 : 1);
        Optional<Interval> range = regression ? targetRange(model) : Optional.of(new Interval(0, 1));
        List<Quantity> facts = List.of();
        List<Finding> findings = List.of();
        if (model.provenance().trainingRows() > 0 && range.isPresent() && guessing > 0) {
            Inquiry inquiry = new Inquiry(model, range.get(), guessing, delta);
            inquiry.heldOut();
            Size.of(model.predictor(), range.get()).ifPresent(inquiry::overClasses);
            facts = inquiry.facts;
            findings = inquiry.findings;
        }
        return new PaperBounds(regression ? "mean squared error" : "error rate", guessing, delta, facts, findings);
    }

    /** The finding with the least deviation, of those whose assumptions hold if there are any. */
    public Optional<Finding> sharpest() {
        return findings.stream().min(Finding.SHARPEST_FIRST);
    }

    /** Empty for a constant target, and for one whose fourth power would not fit a double. */
    private static Optional<Interval> targetRange(Model model) {
        List<Double> seen = model.range()
                .map(range -> List.of(range.low(), range.high()))
                .orElse(model.diagnostics() instanceof Diagnostics.Scatter scatter ? scatter.actual() : List.of());
        double width = seen.isEmpty() ? 0 : Collections.max(seen) - Collections.min(seen);
        return width > 1e-70 && width < 1e70
                ? Optional.of(new Interval(Collections.min(seen), Collections.max(seen)))
                : Optional.empty();
    }
}

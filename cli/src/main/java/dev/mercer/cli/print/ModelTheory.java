package dev.mercer.cli.print;

import dev.mercer.certificate.Delta;
import dev.mercer.internal.predictor.PredictorKind;
import dev.mercer.model.Model;
import dev.mercer.theory.Statement;
import dev.mercer.theory.fitted.Finding;
import dev.mercer.theory.fitted.PaperBounds;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What {@code show --theory} prints: the papers' bounds for a model, to be read beside its certificate. */
public final class ModelTheory {
    private static final String OF_CELLS =
            "blends the fits of local cells, so it lies in no one ball of a kernel's space";
    private static final String OF_TREES = "has boosted trees, whose leaves were chosen to fit the training targets";

    private ModelTheory() {}

    /** Adds rows and paragraphs only, so that a report can lay them out in its own way. */
    public static Text describe(Model model, Text text) {
        PaperBounds bounds = PaperBounds.of(model);
        if (bounds.findings().isEmpty()) {
            return text.paragraph(
                    omitted(model)
                            .orElse(
                                    "The papers' bounds say nothing about this model: it does not record its training rows, it averages several fits, or its target does not vary."));
        }
        Finding sharpest = bounds.sharpest().orElseThrow();
        lead("Sharpest bound", sharpest, text);
        bounds.findings().stream()
                .filter(finding -> isOnHeldOutRows(sharpest) && !isOnHeldOutRows(finding))
                .min(Finding.SHARPEST_FIRST)
                .ifPresent(finding -> lead("Sharpest over a class", finding, text));
        text.paragraph("The papers' bounds are no part of the certificate. Each limits a gap in the " + bounds.loss()
                + ", and is " + Figures.level(new Delta(bounds.delta()).confidence())
                + " sure on its own. A gap is informative once it is below " + Figures.of(bounds.guessing()) + ", the "
                + bounds.loss() + " of guessing.");
        Set<String> caveats = new LinkedHashSet<>();
        for (Finding finding : bounds.findings()) {
            String gap = (finding.illustrative() ? "illustrative: " : "") + gap(finding);
            text.row(finding.name(), gap, "(between " + finding.subject() + ")");
            caveats.addAll(finding.caveats());
        }
        List<String> facts = bounds.facts().stream()
                .map(fact -> fact.symbol() + " = " + Figures.precise(fact.value()) + ": " + fact.meaning())
                .toList();
        text.list("Illustrative because", List.copyOf(caveats)).row("Computed from", facts);
        return omitted(model).map(text::paragraph).orElse(text);
    }

    private static boolean isOnHeldOutRows(Finding finding) {
        return finding.key().equals("theorem-a");
    }

    private static void lead(String label, Finding finding, Text text) {
        Statement statement = finding.statement();
        String gap = statement.vacuous()
                ? ", which is vacuous here"
                : ": a gap of at most " + Figures.atMost(statement.epsilon()) + " between " + finding.subject();
        text.row(label, finding.name() + gap + ".", advice(finding));
    }

    /** What would make a finding valid and informative. */
    private static String advice(Finding finding) {
        String needs = finding.unmet().stream().map(ModelTheory::remedy).collect(Collectors.joining("; "));
        String valid = finding.illustrative() ? "To be valid it needs " + needs + ". " : "It is valid. ";
        if (finding.informative()) {
            return finding.illustrative()
                    ? valid + "The rows are enough for it to be informative."
                    : "It is valid and informative.";
        }
        return valid
                + (Double.isFinite(finding.rowsNeeded())
                        ? "To be informative it needs " + Figures.atMost(finding.rowsNeeded())
                                + (isOnHeldOutRows(finding) ? " held-out rows." : " training rows.")
                        : "No number of rows makes it informative.");
    }

    private static String remedy(Finding.Caveat caveat) {
        return switch (caveat) {
            case DEPENDENT_ROWS -> "independent rows";
            case OBSERVED_RANGE -> "--range";
            case SEEN_ROWS -> "fresh held-out rows";
            case CHOSEN_KERNEL -> "--kernel and --length-scale";
            case UNBOUNDED_KERNEL -> "a bounded kernel, such as gaussian";
            case SCALED_COLUMNS -> "--scale none, on numbers with none missing";
            case UNBOUNDED_INTERCEPT -> "--method ridge";
            case MANY_CLASSES -> "two classes";
            case WEIGHTED_ROWS -> "no --weight";
            case OBSERVED_BOX -> "--box";
            case NO_FIXED_BALL -> "a Gaussian with --radius and --intercept none";
        };
    }

    /** Fold models lie in no ball however they are solved, so the advice would not help them. */
    private static Optional<String> omitted(Model model) {
        boolean folds = PredictorKind.of(model.predictor()) == PredictorKind.COMMITTEE;
        List<String> reasons = new ArrayList<>();
        TreeDetails.of(model).ifPresent(trees -> reasons.add(OF_TREES));
        if (!CellDetails.of(model).isEmpty()) {
            reasons.add(OF_CELLS);
        }
        return folds || reasons.isEmpty()
                ? Optional.empty()
                : Optional.of("The bounds over a class of functions do not apply: this model "
                        + String.join(", and it ", reasons) + ". For those bounds, fit with --method ridge.");
    }

    private static String gap(Finding finding) {
        Statement statement = finding.statement();
        return (statement.vacuous() ? "vacuous" : "at most " + Figures.atMost(statement.epsilon())) + " on "
                + Figures.precise(statement.rows()) + " rows; "
                + (Double.isFinite(finding.rowsNeeded())
                        ? "informative from " + Figures.atMost(finding.rowsNeeded())
                        : "never informative");
    }

    public static Json json(Model model) {
        PaperBounds bounds = PaperBounds.of(model);
        Json facts = new Json();
        bounds.facts().forEach(fact -> facts.putNumber(fact.symbol(), fact.value()));
        return new Json()
                .put("loss", bounds.loss())
                .put("guessing", bounds.guessing())
                .put("delta", bounds.delta())
                .put("sharpest", bounds.sharpest().map(Finding::key).orElse(null))
                .put("facts", facts)
                .putObjects("bounds", bounds.findings(), ModelTheory::json)
                .put("omitted", omitted(model).orElse(null));
    }

    private static Json json(Finding finding) {
        return new Json()
                .put("bound", finding.key())
                .put("name", finding.name())
                .put("between", finding.subject())
                .putNumber("m", finding.statement().rows())
                .put("epsilon", finding.statement().epsilon())
                .put("vacuous", finding.statement().vacuous())
                .putNumber("rowsNeeded", finding.rowsNeeded())
                .put("informative", finding.informative())
                .put("illustrative", finding.illustrative())
                .putStrings("caveats", finding.caveats())
                .put("advice", advice(finding));
    }
}

package dev.mercer.cli.describe;

import dev.mercer.certificate.Delta;
import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.Flags;
import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.Text;
import dev.mercer.model.Model;
import dev.mercer.theory.Statement;
import dev.mercer.theory.fitted.Finding;
import dev.mercer.theory.fitted.PaperBounds;

/** What {@code show --theory} prints: the papers' bounds for a model, to be read beside its certificate. */
public final class ModelTheory {
    private ModelTheory() {}

    /** Adds rows and paragraphs only, so that a report can lay them out in its own way. */
    public static Text describe(Model model, Text text) {
        PaperBounds bounds = PaperBounds.of(model);
        if (bounds.findings().isEmpty()) {
            return text.paragraph(
                    "The papers' bounds say nothing about this model: it does not record its training rows, it averages several fits, or its target does not vary.");
        }
        text.paragraph("The papers' bounds are no part of the certificate. Each limits a gap in the " + bounds.loss()
                + ", and is "
                + Figures.level(new Delta(bounds.delta()).confidence())
                + " sure on its own. A gap is informative once it is below "
                + Figures.of(bounds.guessing()) + ", the " + bounds.loss() + " of guessing.");
        for (Finding finding : bounds.findings()) {
            text.row(
                    finding.name(),
                    (finding.illustrative() ? "illustrative: " : "") + gap(finding),
                    "(between " + finding.subject() + ")");
        }
        text.row(
                "Illustrative because",
                bounds.findings().stream()
                        .flatMap(finding -> Flags.of(finding.reasons()).stream())
                        .distinct()
                        .map(caveat -> "- " + caveat)
                        .toList());
        return text.row(
                "Computed from",
                bounds.facts().stream()
                        .map(fact -> fact.symbol() + " = " + Figures.precise(fact.value()) + ": " + fact.meaning())
                        .toList());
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
                .put("facts", facts)
                .putObjects("bounds", bounds.findings(), ModelTheory::json);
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
                .putStrings("caveats", Flags.of(finding.reasons()));
    }
}

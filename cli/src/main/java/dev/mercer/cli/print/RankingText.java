package dev.mercer.cli.print;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Decision;
import dev.mercer.certificate.Ranking;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.uncertainty.Thresholds;
import dev.mercer.model.Assessment;
import java.util.Collections;
import java.util.Comparator;
import java.util.OptionalDouble;

/** How a classifier ranks and flags rows, in words and as JSON. */
public final class RankingText {
    private RankingText() {}

    /** Whether these figures say more than the error rate, and so come first. */
    public static boolean leads(Assessment assessment) {
        return assessment.decision().isPresent()
                || assessment.ranking().filter(RankingText::rare).isPresent();
    }

    private static boolean rare(Ranking ranking) {
        double rarer = Math.min(ranking.share(), 1 - ranking.share());
        return 1 - rarer > Thresholds.UNBALANCED_RATIO * rarer;
    }

    /** Adds what was observed, and what is certified of it. */
    static void add(Text text, Assessment assessment) {
        assessment
                .ranking()
                .ifPresent(ranking -> text.row(
                        "Ranking",
                        "AUC " + Figures.of(ranking.auc()) + ", average precision "
                                + Figures.of(ranking.averagePrecision()) + " (" + Figures.percent(ranking.share())
                                + " of rows are " + Names.quoted(ranking.positive()) + ");",
                        riskiest(ranking)));
        assessment.chances().filter(chances -> !chances.eachClass().isEmpty()).ifPresent(chances -> {
            Ranking worst = Collections.min(chances.eachClass(), Comparator.comparingDouble(Ranking::auc));
            text.row(
                    "Probabilities",
                    "log loss " + Figures.of(chances.logLoss()) + "; against the rest, "
                            + Names.quoted(worst.positive()) + " has the lowest AUC, " + Figures.of(worst.auc()));
        });
        addClaims(text, assessment);
    }

    /** "the riskiest tenth of rows holds 52% of all 'yes'". */
    public static String riskiest(Ranking ranking) {
        return "the riskiest tenth of rows holds " + Figures.percent(ranking.inRiskiestTenth()) + " of all "
                + Names.quoted(ranking.positive());
    }

    /** Adds the bound on the AUC, and the decision. */
    public static Text addClaims(Text text, Assessment assessment) {
        assessment
                .ranking()
                .map(Ranking::aucAtLeast)
                .orElse(OptionalDouble.empty())
                .ifPresent(bound -> text.row(
                        "Certified, " + sure(assessment),
                        "on " + population(assessment) + ", AUC is at least " + Figures.atLeast(bound)));
        assessment
                .decision()
                .ifPresent(decision -> text.row(
                        "Flagging at p ≥ " + Figures.of(decision.threshold(), 17),
                        claim(assessment, decision) + ";",
                        outcome(decision)));
        return text;
    }

    /** What is promised of a decision. */
    public static String claim(Assessment assessment, Decision decision) {
        String label = Names.quoted(decision.positive());
        if (decision.bound().isEmpty()) {
            return decision.aim() instanceof Decision.Costs
                    ? "an estimated cost of " + Figures.of(decision.observed()) + " a row, with no guarantee"
                    : "chosen for its " + decision.aim().key() + ", with no guarantee"
                            + (decision.reached() ? "" : ", and short of the aim");
        }
        double bound = decision.bound().getAsDouble();
        String claim = decision.aim() instanceof Decision.Costs
                ? " to cost at most " + Figures.atMost(bound) + " a row (observed: " + Figures.of(decision.observed())
                        + ")"
                : decision.aim() instanceof Decision.Recall
                        ? " to catch at least " + Figures.percentAtLeast(bound) + " of " + label
                        : " that at least " + Figures.percentAtLeast(bound) + " of the flagged are " + label;
        return sure(assessment) + claim + " on " + population(assessment)
                + (decision.reached() ? "" : ", which is short of the aim");
    }

    /** What a decision did on the rows that judged it. */
    public static String outcome(Decision decision) {
        String caught = Double.isNaN(decision.recall()) ? "" : ", and catches " + Figures.percent(decision.recall());
        return decision.flagged() == 0
                ? "it flags none of these rows"
                : "it flags " + Figures.percent(decision.flagged()) + " of rows, of which "
                        + Figures.percent(decision.precision()) + " are " + Names.quoted(decision.positive()) + caught;
    }

    /** "95% sure". */
    public static String sure(Assessment assessment) {
        return Figures.level(
                        assessment.certificate() instanceof Certificate.Guarantee guarantee
                                ? guarantee.confidence()
                                : assessment.coverage().confidence())
                + " sure";
    }

    private static String population(Assessment assessment) {
        return assessment.certificate() instanceof Certificate.Guarantee guarantee
                ? guarantee.population()
                : "new rows like these";
    }

    /** Adds the keys {@code ranking}, {@code decision}, {@code logLoss} and {@code brier}, where they apply. */
    static Json add(Json json, Assessment assessment) {
        assessment
                .chances()
                .ifPresent(chances -> json.put("logLoss", chances.logLoss())
                        .put("brier", chances.brier())
                        .putNull("ranking"));
        assessment
                .ranking()
                .ifPresent(ranking ->
                        json.put("ranking", add(new Json().put("positive", ranking.positive()), ranking)));
        assessment
                .decision()
                .ifPresent(decision -> json.put(
                        "decision", json(decision, assessment.coverage().confidence())));
        return json;
    }

    static Json add(Json json, Ranking ranking) {
        return json.put("auc", ranking.auc())
                .put("aucAtLeast", ranking.aucAtLeast().orElse(Double.NaN))
                .put("averagePrecision", ranking.averagePrecision())
                .put("share", ranking.share())
                .put("inRiskiestTenth", ranking.inRiskiestTenth());
    }

    private static Json json(Decision decision, double confidence) {
        String aim = decision.aim().key();
        return new Json()
                .put("kind", decision.bound().isPresent() ? "guarantee" : "estimate")
                .put("aim", aim)
                .put("positive", decision.positive())
                .put("threshold", decision.threshold())
                .put("recall", decision.recall())
                .put("precision", decision.precision())
                .put("flagged", decision.flagged())
                .put(aim, decision.observed())
                .put(
                        aim + (decision.aim() instanceof Decision.Costs ? "AtMost" : "AtLeast"),
                        decision.bound().orElse(Double.NaN))
                .put("confidence", decision.bound().isPresent() ? confidence : Double.NaN)
                .put("reached", decision.reached());
    }
}

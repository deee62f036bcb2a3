package dev.mercer.cli.report;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Ranking;
import dev.mercer.cli.print.AssessmentText;
import dev.mercer.cli.print.Certificates;
import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.RankingText;
import dev.mercer.cli.print.Text;
import dev.mercer.internal.columns.Names;
import dev.mercer.model.Assessment;
import dev.mercer.model.Assessment.CoverageClaim;
import dev.mercer.model.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A page's first screen: how good the model is, and what is guaranteed, for a reader who knows no statistics. */
record Verdict(String headline, List<Tile> tiles, boolean guaranteed, List<Text.Entry> claims, String smallPrint) {
    /** One figure in large type. */
    record Tile(String label, String figure, String remark) {}

    /** {@code evidence} names the rows that were scored, as in "206 held-out rows". */
    static Verdict of(Task task, Assessment assessment, String evidence) {
        Certificate certificate = assessment.certificate();
        Optional<Ranking> leading = assessment.ranking().filter(unused -> RankingText.leads(assessment));
        Text claims = leading.isPresent()
                ? AssessmentText.addClaims(RankingText.addClaims(new Text(), assessment), task, assessment)
                : RankingText.addClaims(AssessmentText.addClaims(new Text(), task, assessment), assessment);
        boolean guaranteed = certificate instanceof Certificate.Guarantee guarantee && !guarantee.vacuous();
        if (leading.isPresent()) {
            return new Verdict(
                    headline(leading.get(), assessment),
                    tiles(leading.get(), assessment, evidence),
                    guaranteed,
                    claims.entries(),
                    smallPrint(assessment));
        }
        List<Tile> tiles = new ArrayList<>();
        if (assessment.rows() > 0) {
            String label = task == Task.REGRESSION ? "Root mean square error" : "Error rate";
            String error =
                    task == Task.REGRESSION ? Figures.of(assessment.error()) : Figures.percent(assessment.error());
            tiles.add(new Tile(label, error, "on " + evidence));
            tiles.add(guarantee(certificate));
        }
        if (Double.isFinite(assessment.coverage().meanSize())) {
            tiles.add(coverage(task, assessment.coverage()));
        }
        return new Verdict(headline(task, assessment), tiles, guaranteed, claims.entries(), smallPrint(assessment));
    }

    /** The same, under a headline that opens with these sentences. */
    Verdict after(List<String> sentences) {
        String opening = sentences.stream().map(sentence -> sentence + " ").collect(Collectors.joining());
        return new Verdict(opening + headline, tiles, guaranteed, claims, smallPrint);
    }

    private static String headline(Ranking ranking, Assessment assessment) {
        String risk = "rows by their chance of " + Names.quoted(ranking.positive()) + ", which "
                + Figures.percent(ranking.share()) + " have";
        String opening = ranking.aucAtLeast().orElse(ranking.auc()) > 0.5
                ? "It sorts " + risk
                : "It may be no better than chance at sorting " + risk;
        return opening + ": " + RankingText.riskiest(ranking) + "."
                + assessment
                        .decision()
                        .map(decision -> " With its threshold " + RankingText.outcome(decision) + ".")
                        .orElse("");
    }

    private static List<Tile> tiles(Ranking ranking, Assessment assessment, String evidence) {
        String label = Names.quoted(ranking.positive());
        Tile auc = new Tile(
                "Ranking (AUC)",
                Figures.of(ranking.auc()),
                "on " + evidence + "; chance gives 0.5, and a perfect order 1");
        Tile bound = ranking.aucAtLeast().isPresent()
                ? new Tile(
                        "Guaranteed AUC",
                        "≥ " + Figures.atLeast(ranking.aucAtLeast().getAsDouble()),
                        RankingText.sure(assessment))
                : new Tile("Guaranteed AUC", "None", "the figures here are estimates");
        Tile use = assessment
                .decision()
                .map(decision -> new Tile(
                        "Rows flagged", Figures.percent(decision.flagged()), RankingText.claim(assessment, decision)))
                .orElseGet(() -> new Tile(
                        "Caught in the riskiest tenth",
                        Figures.percent(ranking.inRiskiestTenth()),
                        "of all " + label + "; chance gives 10%"));
        return List.of(auc, bound, use);
    }

    private static String headline(Task task, Assessment assessment) {
        double error = assessment.error();
        double baseline = assessment.baseline();
        if (assessment.rows() == 0) {
            return "No rows have measured this model's error yet.";
        }
        String weighting = assessment.certificate().grouped() ? ", with each group counting equally" : "";
        if (task == Task.CLASSIFICATION) {
            String right =
                    "It was right for " + Figures.percentAtLeast(1 - error) + " of the rows that it was tested on";
            String guess = " Always guessing the commonest class would be right for ";
            return right + weighting + "."
                    + (Double.isNaN(baseline) ? "" : guess + Figures.percentAtLeast(1 - baseline) + ".");
        }
        String result = "Its root mean square error (RMSE) is " + Figures.of(error) + weighting
                + assessment
                        .trial()
                        .map(trial -> ", forecasting up to " + trial.reach() + " ahead")
                        .orElse("") + ".";
        if (Double.isNaN(baseline)) {
            return result;
        }
        long saved = error < baseline ? (long) Math.floor(100 * (1 - error / baseline)) : 0;
        return result + " That is " + (saved > 0 ? saved + "% less" : error < baseline ? "hardly less" : "no less")
                + " than the " + Figures.of(baseline) + " of "
                + assessment
                        .trial()
                        .map(trial -> "repeating " + trial.baselineName())
                        .orElse("always guessing the average")
                + ".";
    }

    private static Tile guarantee(Certificate certificate) {
        Measure measure = certificate.measure();
        String rmse = measure instanceof Measure.CappedRmse ? "capped RMSE" : "RMSE";
        String label = "Guaranteed " + (measure instanceof Measure.ErrorRate ? "error rate" : rmse);
        if (!(certificate instanceof Certificate.Guarantee guarantee)) {
            return new Tile(label, "None", "the figures here are estimates");
        }
        String sure = Figures.level(guarantee.confidence()) + " sure";
        if (guarantee.measure() instanceof Measure.CappedRmse capped) {
            sure += ", counting no error as more than " + Figures.of(capped.cap(), 4) + "; counted so, it was "
                    + Figures.of(guarantee.observed()) + " here";
        }
        if (guarantee.vacuous()) {
            sure += "; this says nothing";
        }
        return new Tile(label, "≤ " + Certificates.bound(guarantee), sure);
    }

    private static Tile coverage(Task task, CoverageClaim claim) {
        String share = claim.guaranteed()
                ? Figures.level(claim.confidence()) + " sure to hold the truth at least "
                        + Figures.percentAtLeast(claim.level())
                : "meant to hold the truth " + Figures.level(claim.level());
        String remark = "on average; " + share + " of the time";
        return task == Task.REGRESSION
                ? new Tile("Width of an interval", Figures.of(2 * claim.meanSize()), remark)
                : new Tile("Labels in a prediction's set", Figures.of(claim.meanSize()), remark);
    }

    private static String smallPrint(Assessment assessment) {
        if (!(assessment.certificate() instanceof Certificate.Guarantee guarantee)) {
            return "An estimate comes with no stated chance of being wrong. A guarantee takes enough fresh rows that"
                    + " are independent of each other, as a series in time is not.";
        }
        return "“" + Figures.level(guarantee.confidence()) + " sure” means that a statement made in this way is false"
                + " at most " + Figures.level(guarantee.delta().value()) + " of the time; each has that chance on its"
                + " own. It is about new " + (guarantee.grouped() ? "groups, weighted equally," : "rows")
                + " drawn as the tested ones were"
                + guarantee.knownUnit().map(unit -> ", with no new " + unit).orElse("")
                + ", and lapses if the data changes.";
    }
}

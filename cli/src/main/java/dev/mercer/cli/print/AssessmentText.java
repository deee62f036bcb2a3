package dev.mercer.cli.print;

import dev.mercer.certificate.Basis;
import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.uncertainty.Thresholds;
import dev.mercer.model.Assessment;
import dev.mercer.model.Assessment.Alternative;
import dev.mercer.model.Assessment.ClassResult;
import dev.mercer.model.Assessment.CoverageClaim;
import dev.mercer.model.Assessment.Doubt;
import dev.mercer.model.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;

/** How good a model is, for someone who knows no learning theory. */
public final class AssessmentText {
    private static final int MOST_CLASSES = 10;

    private AssessmentText() {}

    /** Adds the error, the certificate and the coverage. {@code origin} is the first word, such as "Held-out". */
    public static Text add(Text text, String origin, Task task, Assessment assessment) {
        if (RankingText.leads(assessment)) {
            RankingText.add(text, assessment);
        }
        if (assessment.trial().isPresent()) {
            SeriesText.addError(
                    text, origin, assessment.error(), assessment.trial().get());
        } else if (assessment.rows() > 0 && task == Task.REGRESSION) {
            String baseline = baseline("guessing the mean", Figures.of(assessment.baseline()), assessment);
            text.row(origin + " RMSE", Figures.of(assessment.error()) + capped(assessment) + baseline);
        } else if (assessment.rows() > 0) {
            String baseline =
                    baseline("guessing the commonest class", Figures.percent(assessment.baseline()), assessment);
            text.row(origin + " error rate", Figures.percent(assessment.error()) + baseline);
        }
        addClaims(text, task, assessment);
        if (!RankingText.leads(assessment)) {
            RankingText.add(text, assessment);
        }
        if (unbalanced(assessment.classes()) || assessment.coverage().perClass()) {
            addClasses(text, assessment);
        }
        return text;
    }

    /** Without it, a bound on the capped RMSE could seem to lie below what was observed. */
    private static String capped(Assessment assessment) {
        String capped = Figures.of(assessment.certificate().observed());
        boolean differs = assessment.certificate() instanceof Certificate.Guarantee guarantee
                && guarantee.basis() == Basis.HOLDOUT
                && !capped.equals(Figures.of(assessment.error()));
        return differs ? ", or " + capped + " with errors capped" : "";
    }

    private static String baseline(String name, String figure, Assessment assessment) {
        return Double.isNaN(assessment.baseline()) ? "" : "    (" + name + ": " + figure + ")";
    }

    /** Adds the certificate, the coverage, and the figures under any other reading of the table. */
    public static Text addClaims(Text text, Task task, Assessment assessment) {
        Certificates.describe(assessment.certificate(), text);
        assessment
                .relativeError()
                .ifPresent(relative -> text.row(
                        "Errors in percent",
                        "the median is " + Figures.percent(relative.median())
                                + relative.bound().stream()
                                        .mapToObj(bound -> "; " + RankingText.sure(assessment) + " that it is at most "
                                                + Figures.percentAtMost(bound) + " on "
                                                + Certificates.population(assessment.certificate()))
                                        .findAny()
                                        .orElse("")));
        addCoverage(text, task, assessment);
        assessment.doubt().filter(Doubt::matters).ifPresent(doubt -> addReadings(text, doubt.alternatives()));
        return text;
    }

    /** Adds each reading's figure, and the option that settles which is meant. */
    private static void addReadings(Text text, List<Alternative> alternatives) {
        List<String> lines = new ArrayList<>();
        for (Alternative alternative : alternatives) {
            Measure measure = alternative.certificate().measure();
            String error = ErrorFigures.of(measure, alternative.error());
            String capped = measure instanceof Measure.CappedRmse ? " when capped" : "";
            String figure = alternative.certificate() instanceof Certificate.Guarantee guarantee
                    ? error + ", certified at most " + Certificates.bound(guarantee) + capped
                    : "about " + error + ", an estimate";
            String name = measure instanceof Measure.ErrorRate ? "error rate " : "RMSE ";
            lines.add("on " + alternative.population() + ": " + name + figure);
        }
        if (!lines.isEmpty()) {
            Optional<String> unit = alternatives.get(alternatives.size() - 1).unit();
            lines.add(unit.map(column -> "--group " + column + " or --independent settles which is meant")
                    .orElse("if rows that repeat are separate observations, give --independent"));
            text.row(unit.isPresent() ? "Rows may share a unit" : "Repeats may be copies", lines);
        }
    }

    /** Adds what the intervals, or the label sets, cover. */
    private static void addCoverage(Text text, Task task, Assessment assessment) {
        CoverageClaim claim = assessment.coverage();
        String kind = task == Task.REGRESSION ? "Intervals" : "Label sets";
        if (Double.isInfinite(claim.meanSize())) {
            text.row(
                    kind, "unbounded, as too few rows were held out for " + Figures.level(claim.level()) + " coverage");
        } else if (!Double.isNaN(claim.meanSize())) {
            String size = task == Task.REGRESSION
                    ? Figures.of(2 * claim.meanSize()) + " wide"
                    : Figures.of(claim.meanSize()) + (claim.meanSize() == 1 ? " label" : " labels");
            String share = claim.guaranteed()
                    ? "covering at least " + Figures.percentAtLeast(claim.level())
                    : "aiming to cover " + Figures.level(claim.level());
            Certificate certificate = assessment.certificate();
            String sure = claim.guaranteed() ? ", " + Figures.level(claim.confidence()) + " sure" : ", estimated";
            String rows = (certificate.grouped() ? "rows in " : "") + Certificates.population(certificate);
            String where = claim.perClass() ? " in each class" : "";
            text.row(kind + sure, size + " on average, " + share + " of " + rows + where);
        }
    }

    private static boolean unbalanced(List<ClassResult> classes) {
        IntSummaryStatistics units =
                classes.stream().mapToInt(ClassResult::units).summaryStatistics();
        return units.getMax() > Thresholds.UNBALANCED_RATIO * units.getMin();
    }

    public static List<ClassResult> worstFirst(Assessment assessment) {
        Comparator<ClassResult> byError = Comparator.comparingDouble(ClassResult::error);
        return assessment.classes().stream().sorted(byError.reversed()).toList();
    }

    private static void addClasses(Text text, Assessment assessment) {
        List<ClassResult> classes = worstFirst(assessment);
        String unit = assessment.certificate().grouped() ? "group" : "row";
        List<String> lines = new ArrayList<>();
        for (ClassResult result : classes.subList(0, Math.min(classes.size(), MOST_CLASSES))) {
            String bound = result.bound().isPresent()
                    ? ", at most " + Figures.percentAtMost(result.bound().getAsDouble())
                    : "";
            lines.add(result.label() + ": "
                    + (result.units() == 0
                            ? "no rows to judge by"
                            : Figures.percent(result.error()) + " of " + Figures.count(result.units(), unit) + bound)
                    + assessment
                            .ranking(result.label())
                            .map(ranking -> "; AUC " + Figures.of(ranking.auc()))
                            .orElse(""));
        }
        if (classes.size() > MOST_CLASSES) {
            lines.add("and " + (classes.size() - MOST_CLASSES) + " more, which --json lists");
        }
        text.row("Error in each class", lines);
    }
}

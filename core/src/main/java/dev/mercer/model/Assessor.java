package dev.mercer.model;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Decision;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Holdout;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Outcomes;
import dev.mercer.certificate.Ranking;
import dev.mercer.internal.bounds.ClassError;
import dev.mercer.internal.dependence.Scenario;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.ranking.Ranker;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.scoring.Readings;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.uncertainty.Answers;
import dev.mercer.internal.uncertainty.Cutoff;
import dev.mercer.internal.uncertainty.Scored;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.internal.uncertainty.Yardstick;
import dev.mercer.model.Assessment.Alternative;
import dev.mercer.model.Assessment.ClassResult;
import dev.mercer.model.Assessment.CoverageClaim;
import dev.mercer.model.Assessment.Doubt;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Makes the claims about a model that hold under every reading of some rows: each is the weakest of its kind. */
record Assessor(Readings readings, Yardstick yardstick) {
    private static final String NO_CAP = "the training rows left no error from which to set a cap, and none was given";

    /** The claims, and the reading that gave the weakest bound. */
    record Verdict(Assessment assessment, Scenario weakest) {}

    /** {@code decided} gives the bound on the decision, since that depends on whether these rows chose its threshold. */
    Verdict assess(
            Function<Scored, CoverageClaim> coverage,
            BiFunction<Ranker, Cutoff, OptionalDouble> decided,
            int seen,
            List<Note> notes) {
        List<Scored> samples = readings.each();
        Optional<Measure.Bounded> measure = yardstick.measure(
                readings.all().answers().target(), samples.get(0).units().count());
        List<Assessment> found = samples.stream()
                .map(sample -> assess(sample, measure, readings.account().obstacle(), coverage.apply(sample)))
                .toList();
        int weakest = Indices.sortedBy(found.size(), i -> -figure(found.get(i)))[0];
        Assessment chosen = found.get(weakest);
        List<Alternative> alternatives = readings.account().onlyInDoubt()
                ? List.of(alternative(
                        Scenario.Kind.ROWS, assess(samples.get(0), measure, Optional.empty(), CoverageClaim.NONE)))
                : alternatives(found);
        DoubleStream levels = found.stream().mapToDouble(each -> each.coverage().level());
        Certificate certificate = certificate(chosen.certificate(), found);
        CoverageClaim claim = chosen.coverage().atLevel(levels.min().orElseThrow());
        List<ClassResult> classes = classes(chosen.classes(), found);
        Optional<Doubt> doubt = alternatives.isEmpty() ? Optional.empty() : Optional.of(new Doubt(alternatives));
        Scored shown = samples.get(weakest);
        List<Scored> fair = readings.account().obstacle().isEmpty() ? samples : List.of();
        Optional<Assessment.RelativeError> relative = shown.answers()
                .target()
                .match(
                        numbers -> Assessment.RelativeError.of(shown, fair, yardstick.delta()),
                        labels -> Optional.empty());
        Assessment assessment = new Assessment(
                certificate,
                chosen.rows(),
                chosen.error(),
                chosen.baseline(),
                claim,
                classes,
                seen,
                notes,
                doubt,
                chances(shown, fair, decided),
                relative,
                Optional.empty());
        return new Verdict(assessment, readings.scenarios().get(weakest));
    }

    /** A guarantee under one reading, unless there is an {@code obstacle}, which completes "this is an estimate because". */
    private Assessment assess(
            Scored scored, Optional<Measure.Bounded> bounded, Optional<String> obstacle, CoverageClaim claim) {
        Response target = scored.answers().target();
        Outcomes outcomes = scored.outcomes();
        Measure plain = target.plainError();
        Certificate certificate = obstacle.isEmpty() && bounded.isPresent()
                ? Holdout.certify(bounded.get(), outcomes, yardstick.delta())
                : Holdout.estimate(
                        yardstick.cap().isPresent() ? bounded.orElseThrow() : plain, outcomes, obstacle.orElse(NO_CAP));
        double[] guesses = Matrices.filled(scored.rows(), yardstick.guess());
        double baseline = Double.isNaN(yardstick.guess())
                ? Double.NaN
                : new Outcomes(guesses, scored.actual(), outcomes.units()).observed(plain);
        List<ClassResult> classes =
                target.match(numbers -> List.of(), labelled -> byClass(scored, labelled.labels(), obstacle.isEmpty()));
        double error = outcomes.observed(plain);
        return new Assessment(certificate, scored.rows(), error, baseline, claim, classes, List.of());
    }

    private Optional<Assessment.Chances> chances(
            Scored shown, List<Scored> fair, BiFunction<Ranker, Cutoff, OptionalDouble> decided) {
        if (!(shown.answers() instanceof Answers.Labelled answers
                && answers.uncertainty() instanceof Uncertainty.LabelSets sets)) {
            return Optional.empty();
        }
        Labels labels = answers.target().labels();
        Delta delta = yardstick.delta();
        Ranker ranker = new Ranker(shown, fair, labels);
        Optional<Ranking> ranking = yardstick.positive(answers.target()).stream()
                .boxed()
                .findAny()
                .flatMap(code -> ranker.ranking(code, delta));
        List<Ranking> eachClass = IntStream.range(0, labels.size() > 2 ? labels.size() : 0)
                .mapToObj(code -> ranker.ranking(code, delta.dividedBy(labels.size())))
                .flatMap(Optional::stream)
                .toList();
        Optional<Decision> decision =
                sets.cutoff().map(cutoff -> ranker.decision(cutoff, decided.apply(ranker, cutoff)));
        return Optional.of(new Assessment.Chances(shown.logLoss(), shown.brier().mean(), ranking, eachClass, decision));
    }

    private List<ClassResult> byClass(Scored scored, Labels labels, boolean guaranteed) {
        List<ClassResult> results = new ArrayList<>();
        for (ClassError error : ClassError.of(scored.outcomes(), labels.size(), yardstick.delta())) {
            int[] rows = scored.rowsOfClass(error.label());
            Certificate.Share rate = error.rate();
            OptionalDouble bound = guaranteed ? OptionalDouble.of(rate.bound()) : OptionalDouble.empty();
            double covered = rows.length == 0 ? 0 : scored.select(rows).covered();
            results.add(new ClassResult(labels.get(error.label()), error.units(), rate.observed(), bound, covered));
        }
        return results;
    }

    private static double figure(Assessment assessment) {
        return Alternative.figure(assessment.certificate());
    }

    private Certificate certificate(Certificate weakest, List<Assessment> found) {
        if (!(weakest instanceof Certificate.Guarantee guarantee)) {
            return weakest;
        }
        Certificate.Guarantee all = guarantee;
        for (Assessment other : found) {
            all = all.withShareAtLeast(((Certificate.Guarantee) other.certificate()).beyondCap());
        }
        return all.about(readings.account().knownUnit());
    }

    private static List<ClassResult> classes(List<ClassResult> weakest, List<Assessment> found) {
        List<ClassResult> classes = new ArrayList<>(weakest);
        for (Assessment other : found) {
            for (int code = 0; code < classes.size(); code++) {
                ClassResult result = other.classes().get(code);
                if (result.bound().orElse(0) > classes.get(code).bound().orElse(0)) {
                    classes.set(code, result);
                }
            }
        }
        return classes;
    }

    /** The weakest figure of each kind of scenario, if there are several kinds. */
    private List<Alternative> alternatives(List<Assessment> found) {
        Map<Scenario.Kind, Assessment> weakest = new EnumMap<>(Scenario.Kind.class);
        for (int i : Indices.sortedBy(found.size(), each -> -figure(found.get(each)))) {
            weakest.putIfAbsent(readings.scenarios().get(i).kind(), found.get(i));
        }
        List<Alternative> alternatives = new ArrayList<>();
        weakest.forEach((kind, assessment) -> alternatives.add(alternative(kind, assessment)));
        return alternatives.size() > 1 ? alternatives : List.of();
    }

    private Alternative alternative(Scenario.Kind kind, Assessment assessment) {
        Alternative.Population about = switch (kind) {
            case ROWS -> Alternative.Population.SAME_ROWS;
            case RECORDS -> Alternative.Population.NEW_RECORDS;
            case UNITS -> Alternative.Population.NEW_UNITS;
        };
        return new Alternative(about, readings.account().unit(), assessment.error(), assessment.certificate());
    }
}

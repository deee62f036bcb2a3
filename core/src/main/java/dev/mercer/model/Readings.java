package dev.mercer.model;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Losses;
import dev.mercer.certificate.MeanBounds;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.dependence.Account;
import dev.mercer.internal.dependence.Scenario;
import dev.mercer.model.Assessment.ClassResult;
import dev.mercer.model.Assessment.CoverageClaim;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** A model's answers under each reading of the rows that may be true. Every claim made here holds under all of them. */
record Readings(Scored all, Account account) {
    /**
     * The claims, and the rows that gave the weakest.
     *
     * @param rows places among all the rows
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Weakest(Assessment assessment, int[] rows, Scored scored) {}

    /** The scenarios that have rows enough to judge by. */
    List<Scenario> scenarios() {
        return account.onlyInDoubt() ? account.scenarios().subList(0, 1) : account.scenarios();
    }

    Scored in(Scenario scenario) {
        Scored chosen = scenario.rows().length == all.rows() ? all : all.select(scenario.rows());
        return new Scored(chosen.answers(), chosen.actual(), scenario.units());
    }

    List<Scored> each() {
        return scenarios().stream().map(this::in).toList();
    }

    Readings with(Uncertainty thresholds) {
        return new Readings(all.with(thresholds), account);
    }

    Weakest assess(Yardstick yardstick, Function<Scored, CoverageClaim> coverage, int seen, List<String> notes) {
        List<Scored> samples = each();
        Optional<Measure.Bounded> measure =
                yardstick.measure(all.answers().target(), samples.get(0).units().count());
        List<Assessment> found = new ArrayList<>();
        int weakest = 0;
        for (Scored sample : samples) {
            found.add(yardstick.assess(sample, measure, account.obstacle(), coverage.apply(sample)));
            weakest = figure(found.get(found.size() - 1)) > figure(found.get(weakest)) ? found.size() - 1 : weakest;
        }
        Assessment chosen = found.get(weakest);
        List<Alternative> alternatives = account.onlyInDoubt()
                ? List.of(alternative(
                        Scenario.Kind.ROWS,
                        yardstick.assess(samples.get(0), measure, Optional.empty(), CoverageClaim.NONE)))
                : alternatives(found);
        Assessment assessment = new Assessment(
                certificate(chosen.certificate(), found),
                chosen.rows(),
                chosen.error(),
                chosen.baseline(),
                coverage(chosen.coverage(), found),
                classes(chosen.classes(), found),
                seen,
                notes,
                alternatives.isEmpty() ? Optional.empty() : Optional.of(new Doubt(alternatives)));
        return new Weakest(assessment, scenarios().get(weakest).rows(), samples.get(weakest));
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
        return all.about(account.knownUnit());
    }

    private static CoverageClaim coverage(CoverageClaim weakest, List<Assessment> found) {
        double level = weakest.level();
        for (Assessment other : found) {
            level = Math.min(level, other.coverage().level());
        }
        return new CoverageClaim(
                weakest.guaranteed(),
                level,
                weakest.confidence(),
                weakest.perClass(),
                weakest.observed(),
                weakest.meanSize());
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
        for (int i = 0; i < found.size(); i++) {
            weakest.merge(
                    scenarios().get(i).kind(), found.get(i), (one, other) -> figure(other) > figure(one) ? other : one);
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
        return new Alternative(about, account.unit(), assessment.error(), assessment.certificate());
    }

    /** Whether a guarantee is about the population of these rows, and not about other units or other weights. */
    boolean areAbout(Certificate.Guarantee guarantee) {
        boolean newUnits = account.wariest().kind() == Scenario.Kind.UNITS;
        return !(guarantee.knownUnit().isPresent() && newUnits)
                && (guarantee.grouped() || !scenarios().get(0).units().grouped());
    }

    /** The least observed mean loss, if the true one is above the limit under every reading with confidence 1 − δ. */
    OptionalDouble provenAbove(double limit, Function<Scored, Losses> loss, Delta delta) {
        double least = 1;
        for (Scored sample : each()) {
            Losses losses = loss.apply(sample);
            if (!(losses.mean() > limit && 1 - MeanBounds.betting(losses.complement(), delta) > limit)) {
                return OptionalDouble.empty();
            }
            least = Math.min(least, losses.mean());
        }
        return OptionalDouble.of(least);
    }
}

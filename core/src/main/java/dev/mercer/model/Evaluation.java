package dev.mercer.model;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Decision;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Holdout;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Outcomes;
import dev.mercer.certificate.Subgroup;
import dev.mercer.internal.dependence.RowHashes;
import dev.mercer.internal.ranking.Promise;
import dev.mercer.internal.ranking.Ranker;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Units;
import dev.mercer.internal.scoring.Answered;
import dev.mercer.internal.scoring.FreshRows;
import dev.mercer.internal.scoring.Readings;
import dev.mercer.internal.scoring.Subgroups;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Wording;
import dev.mercer.internal.text.Words;
import dev.mercer.internal.uncertainty.Cutoff;
import dev.mercer.internal.uncertainty.Scored;
import dev.mercer.internal.uncertainty.Yardstick;
import dev.mercer.model.Assessment.CoverageClaim;
import dev.mercer.table.Column;
import dev.mercer.table.Table;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A model's predictions on labelled rows, with what decides whether those rows can carry a guarantee. */
public final class Evaluation {
    private final Answered answered;
    private final FreshRows fresh;
    private final int[] givenRows;

    private final Yardstick yardstick;
    private final Optional<Assessment> stored;
    private final Optional<Forecast> forecast;

    /** By δ: an assessment needs them, and so do most who ask for one. */
    private final Map<Double, List<Refutation>> refuted = new ConcurrentHashMap<>();

    /** {@code model} is empty for another tool's predictions. */
    Evaluation(Table given, Answered answered, FreshRows fresh, Yardstick yardstick, Optional<Model> model) {
        this.answered = answered;
        this.fresh = fresh;
        this.yardstick = yardstick;
        stored = model.map(Model::assessment);
        forecast = model.flatMap(Model::forecast);
        Column answers = given.column(answered.target().field().name());
        givenRows = Indices.where(given.rows(), row -> !answers.missing(row));
    }

    /** The rows that have a target. Every row number in this class counts these. */
    public Table table() {
        return answered.table();
    }

    /** Each row's place in the table that was given, which may have had rows with no target. */
    public int[] givenRows() {
        return givenRows.clone();
    }

    public Predictions predictions() {
        return new Predictions(answered.scored().answers(), answered.encoded());
    }

    /** The predictions beside the truth, with the rows' groups, for every row, {@link #seen} or not. */
    public Outcomes outcomes() {
        Outcomes outcomes = answered.scored().outcomes();
        Optional<Partition> groups = answered.design().groups(table()).map(RowHashes::groups);
        return groups.map(Units::ofGroups).map(outcomes::in).orElse(outcomes);
    }

    /** Whether the row, or its group, matches one that helped to train the model or to choose its kernel. */
    public boolean seen(int row) {
        return fresh.seen()[row];
    }

    /** Why the rows carry no guarantee. It completes "this is an estimate because". */
    public Optional<String> obstacle() {
        return fresh.account().obstacle();
    }

    /** Sentences on how the table was read and on what was strange about its rows. */
    public List<String> notes() {
        return Wording.JAVA.of(remarks());
    }

    private List<Note> remarks() {
        return Stream.concat(answered.notes().stream(), fresh.notes().stream()).toList();
    }

    /** The certificate from these rows, at the confidence and with the cap that the fit had. */
    public Assessment assess() {
        return assess(yardstick.delta(), OptionalDouble.empty());
    }

    /**
     * As {@link #assess()}, at another confidence or with another cap. Choose both before you see any result. The
     * model's intervals stay as they are, and the claim is a lower bound on what they cover. Its notes start with the
     * {@link #refutations}.
     */
    public Assessment assess(Delta delta, OptionalDouble cap) {
        Yardstick chosen = yardstick.with(delta, cap);
        List<Note> remarks = new ArrayList<>();
        refutations(delta).forEach(refutation -> remarks.add(Note.of(refutation.sentence())));
        remarks.addAll(remarks());
        remarks.addAll(fresh.onSeenRows(table().source()));
        Assessment found = new Assessor(new Readings(answered.scored(), fresh.account()), chosen)
                .assess(
                        scored -> coverage(scored, chosen),
                        (ranker, cutoff) -> decided(ranker, cutoff, delta),
                        fresh.rowsSeen(),
                        remarks)
                .assessment();
        return forecast.map(own -> found.with(own.trial(answered, fresh))).orElse(found);
    }

    /** The results for each value of a column, or each band of its numbers, on the terms of {@link #assess()}. */
    public List<Subgroup> by(String column) {
        return by(column, assess());
    }

    /** The same, with the measure and the confidence of an assessment of these rows. Name the column before you see any result. */
    public List<Subgroup> by(String column, Assessment overall) {
        Readings readings = new Readings(answered.scored(), fresh.account());
        return new Subgroups(readings, overall.certificate(), yardstick.positive(answered.target()))
                .by(table().withSpare(column).column(column), table().source());
    }

    private OptionalDouble decided(Ranker ranker, Cutoff cutoff, Delta delta) {
        if (!(answered.reused() && cutoff.fromRows())) {
            return ranker.bound(cutoff, delta);
        }
        return stored.filter(unused -> delta.value() >= yardstick.delta().value())
                .flatMap(Assessment::decision)
                .map(Decision::bound)
                .orElse(OptionalDouble.empty());
    }

    private CoverageClaim coverage(Scored scored, Yardstick chosen) {
        if (!predictions().calibrated()) {
            return CoverageClaim.NONE;
        }
        CoverageClaim observed =
                CoverageClaim.of(scored, false, chosen.coverage().value(), chosen.delta(), false);
        if (obstacle().isPresent() || !Double.isFinite(observed.meanSize())) {
            return observed;
        }
        Certificate.Guarantee misses = Holdout.certify(new Measure.ErrorRate(), scored.misses(), chosen.delta());
        return CoverageClaim.of(scored, true, 1 - misses.bound(), chosen.delta(), false);
    }

    /** The guarantees of the fit that these rows prove false of their population, each with confidence 1 − δ. */
    public List<Refutation> refutations(Delta delta) {
        if (stored.isEmpty() || obstacle().isPresent() || answered.reused()) {
            return List.of();
        }
        Readings readings = new Readings(answered.scored(), fresh.account());
        return refuted.computeIfAbsent(
                delta.value(), key -> List.copyOf(Refutation.of(stored.get(), yardstick.perClass(), readings, delta)));
    }

    /**
     * A guarantee of the fit that later rows prove false of their population. Most likely that population is another.
     *
     * @param claimed the bound, or the share that was to be covered
     * @param observed the same figure on the later rows
     */
    public record Refutation(Claim claim, double claimed, double observed) {
        /** What a fit guarantees. */
        public enum Claim {
            ERROR("bound"),
            BEYOND_CAP("beyondCap"),
            COVERAGE("coverage"),
            AUC("auc"),
            RECALL("recall"),
            PRECISION("precision"),
            COST("cost");

            private final String key;

            Claim(String key) {
                this.key = key;
            }

            /** The stable name, which is that of the claim in JSON. */
            public String key() {
                return key;
            }

            static Claim withKey(String key) {
                return Stream.of(values())
                        .filter(claim -> claim.key.equals(key))
                        .findAny()
                        .orElseThrow();
            }
        }

        /** {@code onlyPerClass} is whether the coverage was set for each class alone, and so says nothing of new labels. */
        static List<Refutation> of(Assessment stored, boolean onlyPerClass, Readings rows, Delta delta) {
            List<Refutation> found = new ArrayList<>();
            if (!(stored.certificate() instanceof Certificate.Guarantee guarantee) || !rows.areAbout(guarantee)) {
                return found;
            }
            // Each claim is tested, and none of them should be refuted by chance.
            List<Promise> promises = stored.promises();
            Delta each = delta.dividedBy(Math.max(3, 2 + promises.size()));
            Measure.Bounded measure = guarantee.measure();
            double limit = measure.meanLoss(guarantee.bound());
            rows.provenAbove(limit, scored -> Optional.of(scored.outcomes().losses(measure)), each)
                    .ifPresent(mean -> found.add(new Refutation(Claim.ERROR, guarantee.bound(), measure.figure(mean))));
            if (measure instanceof Measure.CappedRmse capped) {
                double bound = guarantee.beyondCap().orElseThrow().bound();
                rows.provenAbove(bound, scored -> Optional.of(scored.outcomes().beyondCap(capped)), each)
                        .ifPresent(share -> found.add(new Refutation(Claim.BEYOND_CAP, bound, share)));
            }
            double level = stored.coverage().level();
            if (stored.coverage().guaranteed() && !onlyPerClass) {
                rows.provenAbove(
                                1 - level, scored -> Optional.of(scored.misses().losses(new Measure.ErrorRate())), each)
                        .ifPresent(missed -> found.add(new Refutation(Claim.COVERAGE, level, 1 - missed)));
            }
            for (Promise promise : promises) {
                rows.provenAbove(promise.limit(), promise.losses(), each)
                        .ifPresent(mean -> found.add(new Refutation(
                                Claim.withKey(promise.key()),
                                promise.bound(),
                                promise.figure().applyAsDouble(mean))));
            }
            return found;
        }

        /** The refutation in words. */
        public String sentence() {
            return "These rows refute the fit's "
                    + switch (claim) {
                        case ERROR, COST ->
                            "bound on the " + (claim == Claim.COST ? "cost" : "error") + ": it certified at most "
                                    + digits(claimed) + ", and theirs is " + digits(observed);
                        case AUC, RECALL, PRECISION ->
                            "bound on the " + (claim == Claim.AUC ? "AUC" : claim.key) + ": it certified at least "
                                    + digits(claimed) + ", and theirs is " + digits(observed);
                        case BEYOND_CAP ->
                            "bound on large errors: it certified that at most " + digits(100 * claimed)
                                    + "% pass the cap, and " + digits(100 * observed) + "% of theirs do";
                        case COVERAGE ->
                            "coverage: it certified at least " + Words.percent(claimed) + ", and "
                                    + digits(100 * observed) + "% of them are covered";
                    }
                    + ".";
        }

        private static String digits(double value) {
            return BigDecimal.valueOf(value)
                    .round(new MathContext(3))
                    .stripTrailingZeros()
                    .toPlainString();
        }
    }
}

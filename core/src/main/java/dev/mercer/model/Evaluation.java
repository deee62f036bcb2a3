package dev.mercer.model;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Holdout;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Outcomes;
import dev.mercer.internal.dependence.Partition;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Units;
import dev.mercer.model.Assessment.CoverageClaim;
import dev.mercer.table.Column;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** A model's predictions on labelled rows, with what decides whether those rows can carry a guarantee. */
public final class Evaluation {
    private final Answered answered;
    private final FreshRows fresh;
    private final int[] givenRows;
    private final long[] groupHashes;
    private final Yardstick yardstick;
    private final Optional<Assessment> stored;

    /** {@code stored} is what the fit claimed. */
    Evaluation(Table given, Answered answered, FreshRows fresh, Yardstick yardstick, Optional<Assessment> stored) {
        this.answered = answered;
        this.fresh = fresh;
        this.yardstick = yardstick;
        this.stored = stored;
        Column answers =
                given.column(answered.scored().answers().target().field().name());
        givenRows = Indices.where(given.rows(), row -> !answers.missing(row));
        groupHashes = answered.design().groups(table()).map(RowHashes::ofGroups).orElse(new long[0]);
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
        return answered.predictions();
    }

    /** The predictions beside the truth, with the rows' groups, for every row, {@link #seen} or not. */
    public Outcomes outcomes() {
        Outcomes outcomes = answered.scored().outcomes();
        return groupHashes.length == 0
                ? outcomes
                : outcomes.in(Units.ofGroups(Partition.of(groupHashes).codes()));
    }

    /** Whether the row, or its group, matches one that helped to train the model or to choose its kernel. */
    public boolean seen(int row) {
        return fresh.seen()[row];
    }

    /** The rows that are not {@link #seen}. */
    public int[] unseenRows() {
        return Indices.where(table().rows(), row -> !seen(row));
    }

    /** A hash of the row's features and target, the same whatever file or spelling they came in. */
    public long rowHash(int row) {
        return answered.rowHashes()[row];
    }

    /** A hash of the name of the row's group, or {@link #rowHash} if the model has no group column. */
    public long groupHash(int row) {
        return groupHashes.length == 0 ? rowHash(row) : groupHashes[row];
    }

    /** Why the rows carry no guarantee. It completes "this is an estimate because". */
    public Optional<String> obstacle() {
        return fresh.account().obstacle();
    }

    /** Sentences on how the table was read and on what was strange about its rows. */
    public List<String> notes() {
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
        Yardstick chosen =
                yardstick.with(delta, cap, answered.scored().answers().target());
        List<String> remarks = new ArrayList<>();
        refutations(delta).forEach(refutation -> remarks.add(refutation.sentence()));
        remarks.addAll(notes());
        remarks.addAll(fresh.onSeenRows(table().source()));
        return new Readings(answered.scored(), fresh.account())
                .assess(chosen, scored -> coverage(scored, chosen), fresh.rowsSeen(), remarks)
                .assessment();
    }

    private CoverageClaim coverage(Scored scored, Yardstick chosen) {
        if (!predictions().calibrated()) {
            return CoverageClaim.NONE;
        }
        CoverageClaim observed = scored.claim(false, chosen.coverage().value(), chosen.delta(), false);
        if (obstacle().isPresent() || !Double.isFinite(observed.meanSize())) {
            return observed;
        }
        Certificate.Guarantee misses = Holdout.certify(new Measure.ErrorRate(), scored.misses(), chosen.delta());
        return scored.claim(true, 1 - misses.bound(), chosen.delta(), false);
    }

    /** The guarantees of the fit that these rows prove false of their population, each with confidence 1 − δ. */
    public List<Refutation> refutations(Delta delta) {
        if (stored.isEmpty() || obstacle().isPresent() || answered.reused()) {
            return List.of();
        }
        return Refutation.of(stored.get(), new Readings(answered.scored(), fresh.account()), delta);
    }
}

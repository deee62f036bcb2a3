package dev.mercer.model;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Holdout;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Outcomes;
import dev.mercer.model.Assessment.CoverageClaim;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Column;
import dev.mercer.table.Sampling;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** A model's predictions on labelled rows, with what decides whether those rows can carry a guarantee. */
public final class Evaluation {
    private static final String AMBIGUOUS =
            "some rows equal training rows, and the columns have too few values to tell copies from coincidences";

    private final Table table;
    private final int[] givenRows;
    private final Predictions predictions;
    private final Scored scored;
    private final Yardstick yardstick;
    private final long[] rowHashes;
    private final long[] groupHashes;
    private final boolean[] seen;
    private final boolean telling;
    private final boolean timed;
    /** Whether new rows may equal old ones by chance, so that leaving those out would keep only the rare ones. */
    private final boolean ambiguous;

    private final Optional<String> obstacle;
    private final List<String> notes = new ArrayList<>();

    Evaluation(
            Table given,
            Pipeline pipeline,
            Design design,
            KnownRows known,
            Yardstick yardstick,
            boolean vouched,
            Workers workers) {
        Target target = pipeline.target();
        String name = target.field().name();
        this.yardstick = yardstick;
        notes.addAll(given.notes());
        table = Design.labelled(given, name, notes);
        Column answers = given.column(name);
        givenRows = Scored.where(given.rows(), row -> !answers.missing(row));
        predictions = pipeline.predict(table, workers);
        notes.addAll(predictions.notes());
        double[] actual = target.values(table);
        notes.addAll(target.wildNotes(table));
        rowHashes = RowHashes.of(predictions.points(), target, actual, table.column(name));
        groupHashes = design.groupHashes(table);

        boolean trusted = vouched || design.independent();
        Sampling sampling = design.grouped(table, groupHashes);
        if (!trusted
                && !sampling.grouped()
                && (design.copies()
                        || Twins.among(rowHashes, predictions.points(), actual).areCopies())) {
            sampling = sampling.withGroups(Twins.codes(rowHashes));
            notes.add("Equal rows are taken for copies, and count once; --independent overrules this.");
        }
        scored = new Scored(predictions.answers(), actual, sampling);

        Optional<Series> series = trusted || design.timed() || design.group().isPresent()
                ? Optional.empty()
                : Series.find(table, name, target.task());
        series.ifPresent(found -> notes.add(found.sentence() + " If they are independent, give --independent."));
        timed = design.time().isPresent() || (design.series() && !vouched) || series.isPresent();

        // The fit's own held-out rows are known to be fair, even those that equal a training row by chance.
        boolean reused = known.heldOut() == RowHashes.fingerprint(rowHashes);
        telling = known.telling();
        // A user can vouch for a coincidence, but not for a group, or a row, that is known beyond doubt.
        boolean excused = vouched && !telling && groupHashes.length == 0;
        seen = reused || excused ? new boolean[table.rows()] : known.seen(rowHashes, groupHashes);
        ambiguous = rowsSeen() > 0 && groupHashes.length == 0 && !telling;
        obstacle = timed ? Optional.of(Design.IN_TIME_ORDER) : ambiguous ? Optional.of(AMBIGUOUS) : Optional.empty();
        if (reused) {
            notes.add("These are the rows that were held out when the model was fitted, so they are no new evidence.");
        } else if (known.sketches().isEmpty()) {
            notes.add("This model cannot recognise its training rows: a guarantee holds only if these are others.");
        }
    }

    /** The rows that have a target. Every row number in this class counts these. */
    public Table table() {
        return table;
    }

    /** Each row's place in the table that was given, which may have had rows with no target. */
    public int[] givenRows() {
        return givenRows.clone();
    }

    public Predictions predictions() {
        return predictions;
    }

    /** The predictions beside the truth, with the rows' groups, for every row, {@link #seen} or not. */
    public Outcomes outcomes() {
        return scored.outcomes();
    }

    /** Whether the row, or its group, helped to train the model or to choose its kernel. */
    public boolean seen(int row) {
        return seen[row];
    }

    /** The rows that are not {@link #seen}. */
    public int[] unseenRows() {
        return Scored.where(seen.length, row -> !seen[row]);
    }

    /** A hash of the row's features and target, the same whatever file or spelling they came in. */
    public long rowHash(int row) {
        return rowHashes[row];
    }

    /** A hash of the name of the row's group, or {@link #rowHash} if the model has no group column. */
    public long groupHash(int row) {
        return groupHashes.length == 0 ? rowHashes[row] : groupHashes[row];
    }

    /** Why not even the unseen rows can carry a guarantee. It completes "this is an estimate because". */
    public Optional<String> obstacle() {
        return obstacle;
    }

    /** Sentences on how the table was read and on what was strange about its rows. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** The certificate from the unseen rows, at the confidence and with the cap, or its rule, that the fit had. */
    public Assessment assess() {
        return assess(yardstick.delta(), OptionalDouble.empty());
    }

    /**
     * As {@link #assess()}, at another confidence or with another cap. Choose both before you see any result. The
     * model's intervals stay as they are, and the claim is a lower bound on what they cover.
     */
    public Assessment assess(Delta delta, OptionalDouble cap) {
        Yardstick chosen = yardstick.with(delta, cap, scored.answers().target());
        List<String> remarks = new ArrayList<>(notes);
        Scored fair = fair(remarks);
        Optional<String> reason = fairObstacle();
        CoverageClaim claim = predictions.calibrated()
                ? fair.claim(false, chosen.coverage().value(), delta, false)
                : CoverageClaim.NONE;
        if (reason.isEmpty() && Double.isFinite(claim.meanSize())) {
            Certificate.Guarantee misses = Holdout.certify(new Measure.ErrorRate(), fair.misses(), delta);
            claim = fair.claim(true, 1 - misses.bound(), delta, false);
        }
        return chosen.assess(fair, reason, claim, rowsSeen(), remarks);
    }

    /** Whether equal rows are unlikely to be chance, by the evidence of the training rows. */
    boolean twinsAreTelling() {
        return telling;
    }

    boolean timed() {
        return timed;
    }

    /** Every row, seen or not. */
    Scored all() {
        return scored;
    }

    int rowsSeen() {
        return seen.length - unseenRows().length;
    }

    Optional<String> fairObstacle() {
        return rowsSeen() < seen.length || ambiguous
                ? obstacle
                : Optional.of("the model was trained on every one of these rows, so its error on new rows is likely"
                        + " to be larger");
    }

    /** The rows to report on: the unseen ones, if there are any and they can stand for the rest. */
    int[] fairRows() {
        return Scored.where(seen.length, rowsSeen() == seen.length || ambiguous ? row -> true : row -> !seen[row]);
    }

    /** The {@link #fairRows}, scored. A sentence on the others is added to {@code remarks}. */
    Scored fair(List<String> remarks) {
        String known = groupHashes.length > 0 ? "rows, or groups, that shaped the model" : "rows that shaped the model";
        String overrule = !ambiguous ? "" : " If they are new and equal old ones only by chance, give --independent.";
        if (rowsSeen() == seen.length || ambiguous) {
            remarks.add(rowsSeen() + " of the " + Words.rows(seen.length) + " of " + table.source() + " match " + known
                    + ", such as its training rows." + overrule);
        } else if (rowsSeen() > 0) {
            remarks.add("Left out " + rowsSeen() + " of the " + Words.rows(seen.length) + " of " + table.source()
                    + ": they match " + known
                    + ", such as its training rows. So the figures are only about rows that differ from all of those."
                    + overrule);
        }
        return scored.select(fairRows());
    }

    long fingerprint() {
        return RowHashes.fingerprint(rowHashes);
    }
}

package dev.mercer.internal.fit;

import dev.mercer.certificate.Conformal;
import dev.mercer.certificate.Coverage;
import dev.mercer.certificate.Delta;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.sampling.Splitter.Split;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.InputException;

/** How many rows a fit holds out, and which. */
final class Division {
    private static final double SHARE = 0.2;
    private static final int MOST_ROWS = 10_000;

    /** Large groups may pass {@link #MOST_ROWS} to reach this many, since a bound counts groups and not rows. */
    private static final int ENOUGH_GROUPS = 200;

    /** Groups are scarce and latest rows give only an estimate, so fewer of those are worth holding out. */
    private static final int LEAST_DEPENDENT = 10;

    private Division() {}

    /** The size of table from which the default hold-out guarantees intervals. */
    static long rowsToCertify(FitSettings settings) {
        return Math.round(Conformal.pacRowsNeeded(settings.guarantee().coverage(), settings.delta()) / SHARE);
    }

    /** {@code barred} marks rows that must not be held out, nor their groups. */
    static Split split(FitSettings settings, Sampling sampling, boolean[] barred) {
        boolean[] barredGroups = new boolean[sampling.groups()];
        for (int row = 0; row < barred.length; row++) {
            barredGroups[sampling.group(row)] |= barred[row];
        }
        int[] free = Indices.where(sampling.rows(), row -> !barredGroups[sampling.group(row)]);
        Sampling pool = free.length == sampling.rows() ? sampling : sampling.select(free);
        int wanted = heldOutGroups(settings, sampling, pool.groups());
        int[] heldOut = free;
        if (wanted < pool.groups()) {
            int rows = (int) Math.round((double) wanted * free.length / pool.groups());
            Split ofPool = Splitter.split(pool, rows, Purpose.HOLD_OUT.random(settings.seed()));
            heldOut = Indices.select(free, ofPool.heldOut());
        }
        boolean[] held = new boolean[sampling.rows()];
        for (int row : heldOut) {
            held[row] = true;
        }
        int[] kept = Indices.where(held.length, row -> !held[row]);
        if (kept.length < UsableRows.LEAST_TO_TRAIN) {
            throw InputException.of(
                    "%s leaves %s to train on, but a fit needs at least %s; hold out less",
                    Setting.HOLDOUT, Words.rows(kept.length), UsableRows.LEAST_TO_TRAIN);
        }
        return new Split(kept, heldOut);
    }

    /** The count of rows, or of groups, to hold out, of the {@code available} ones. */
    static int heldOutGroups(FitSettings settings, Sampling sampling, int available) {
        int groups = sampling.groups();
        if (settings.guarantee().test().isPresent()) {
            if (settings.guarantee().holdout().orElse(0) > 0) {
                settings.refuse(Note.of("%s, which supplies the held-out rows", Setting.TEST), Setting.HOLDOUT);
            }
            return 0;
        } else if (settings.guarantee().holdout().isPresent()) {
            double share = settings.guarantee().holdout().getAsDouble();
            if (share > 0 && groups < 2) {
                throw InputException.of(
                        "all the rows are in one group, so none can be held out; give %s", Setting.HOLDOUT.is("0"));
            }
            return share == 0 ? 0 : (int) Math.min(Math.max(Math.round(share * groups), 1), available);
        }
        long most = Math.max((long) MOST_ROWS * groups / sampling.rows(), ENOUGH_GROUPS);
        long count = Math.min(Math.min(Math.round(SHARE * groups), most), available);
        boolean dependent = sampling.grouped() || sampling.timed();
        return count < (dependent ? LEAST_DEPENDENT : Conformal.pacRowsNeeded(Coverage.DEFAULT, Delta.DEFAULT))
                ? 0
                : (int) count;
    }
}

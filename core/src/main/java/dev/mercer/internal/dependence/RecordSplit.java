package dev.mercer.internal.dependence;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.sampling.Splitter.Split;
import dev.mercer.internal.sampling.Units;
import dev.mercer.numeric.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/**
 * A split that is fair whether repeated rows are independent or copies.
 *
 * <p>Some rows are held out blind to their values. They are fair if rows are independent, provided that nothing in
 * training depends on them. If rows are copies, a fair sample is of whole records, each held out at the same rate t
 * however many rows it has. Blind rows give that for a record of one row. So a record with r other rows is also held out
 * with the chance t + (1 − t)(−t/(1 − t))^r, which depends on no blind row. The last factor has mean 0 over the blind
 * draw, so every record is held out whole with the chance t. A table with no repeats loses no further row.
 *
 * @param split the training rows, and all the others
 * @param scenarios places in the whole table; the first is the blind rows
 * @param training the records among the rows that are not blind
 */
public record RecordSplit(Split split, List<Scenario> scenarios, Records training) {
    /** Above this rate the chances leave [0, 1]. Further blind rows are then set aside before the records are drawn. */
    private static final double HIGHEST_RATE = 0.5;

    /** What becomes of a row. A record has the first of these that any of its rows has. */
    private enum Role {
        TRAINS,
        /** Held out with its record. */
        DRAWN,
        BLIND,
        /** Blind, and beyond the rate at which records are drawn. */
        SET_ASIDE
    }

    /** A split that holds out nothing further, where the {@code units} are known or nothing can be certified. */
    public static RecordSplit blind(
            Observations rows, Records all, Beyond beyond, Split split, Units units, Workers workers) {
        Scenario heldOut = Scenario.of(Scenario.Kind.ROWS, split.heldOut(), units);
        return new RecordSplit(split, List.of(heldOut), among(rows, all, beyond, split.kept(), workers));
    }

    /** The records are found afresh, so that the other rows have no say in them. */
    private static Records among(Observations rows, Records all, Beyond beyond, int[] chosen, Workers workers) {
        if (chosen.length == rows.rows()) {
            return all;
        }
        return all.partition().count() == rows.rows() && !all.anyRepeat()
                ? Records.apart(chosen.length)
                : Records.of(rows.select(chosen), beyond.select(chosen), workers);
    }

    /**
     * Adds whole records to a blind split.
     *
     * @param all the records among all the rows
     * @param blindShare the chance that a row had of being held out
     * @param seen rows that shaped an earlier model on which this one builds
     */
    public static RecordSplit of(
            Observations rows,
            Records all,
            Beyond beyond,
            Split blind,
            double blindShare,
            boolean[] seen,
            long seed,
            Workers workers) {
        int[] rest = blind.kept();
        Records training = among(rows, all, beyond, rest, workers);
        SplittableRandom random = Purpose.HELD_OUT_RECORDS.random(seed);
        double rate = Math.min(blindShare, HIGHEST_RATE);
        boolean[] drawn = drawRecords(training, rate, random.split());

        Role[] roles = new Role[rows.rows()];
        for (int i = 0; i < rest.length; i++) {
            roles[rest[i]] = drawn[training.partition().part(i)] ? Role.DRAWN : Role.TRAINS;
        }
        for (int row : blind.heldOut()) {
            boolean atRate = random.nextDouble() * blindShare * (1 - rate) < rate * (1 - blindShare);
            roles[row] = atRate ? Role.BLIND : Role.SET_ASIDE;
        }
        List<Scenario> scenarios = new ArrayList<>(List.of(Scenario.of(Scenario.Kind.ROWS, blind.heldOut())));
        if (all.anyRepeat() || Indices.filter(blind.heldOut(), row -> seen[row]).length > 0) {
            scenarios.addAll(all.scenarios(fair(all, roles, seen, rate, random), seed));
        }
        Split split = new Split(
                Indices.where(roles.length, row -> roles[row] == Role.TRAINS),
                Indices.where(roles.length, row -> roles[row] != Role.TRAINS));
        return new RecordSplit(split, scenarios, training);
    }

    /** Marks the records that are held out besides the blind rows. Of very few, none can be spared. */
    private static boolean[] drawRecords(Records records, double rate, SplittableRandom random) {
        Partition parts = records.partition();
        boolean[] drawn = new boolean[parts.count()];
        if (drawn.length < Scenario.LEAST_UNITS || records.copyShare() == 0) {
            return drawn;
        }
        // Systematic sampling (Madow 1949) gives each record its chance, and hardly lets their number vary.
        double owed = random.nextDouble();
        for (int part : Splitter.shuffle(drawn.length, random)) {
            int first = parts.first(part);
            if (records.mayBeCopy(first)) {
                // Of a record that reaches beyond the table, the blind rows can never be all.
                owed += records.reachesBeyond(first)
                        ? rate / (1 - rate)
                        : rate + (1 - rate) * Math.pow(-rate / (1 - rate), parts.size(part));
                drawn[part] = owed >= 1;
                owed -= drawn[part] ? 1 : 0;
            }
        }
        return drawn;
    }

    /** Marks the rows of rare records that were held out whole at the rate, and the blind rows of frequent ones. */
    private static boolean[] fair(Records all, Role[] roles, boolean[] seen, double rate, SplittableRandom random) {
        Partition parts = all.partition();
        Role[] ofRecord = new Role[parts.count()];
        Arrays.fill(ofRecord, Role.SET_ASIDE);
        for (int row = 0; row < roles.length; row++) {
            int part = parts.part(row);
            ofRecord[part] = roles[row].compareTo(ofRecord[part]) < 0 ? roles[row] : ofRecord[part];
        }
        Predicate<Role> blindAtRate =
                role -> role == Role.BLIND || (role == Role.SET_ASIDE && random.nextDouble() < rate);
        boolean[] recordSeen = parts.spread(seen);
        boolean[] fair = new boolean[roles.length];
        for (int row = 0; row < fair.length; row++) {
            int first = parts.leader(row);
            Role whole = ofRecord[parts.part(row)];
            fair[row] = switch (all.kindAt(row)) {
                case RARE ->
                    first < row
                            ? fair[first]
                            : !recordSeen[row]
                                    && (whole == Role.DRAWN || (!all.reachesBeyond(row) && blindAtRate.test(whole)));
                case COMMON -> !recordSeen[row] && blindAtRate.test(roles[row]);
                case DOMINANT -> blindAtRate.test(roles[row]);
            };
        }
        return fair;
    }
}

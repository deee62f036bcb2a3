package dev.mercer.internal.dependence;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Column;
import dev.mercer.table.NumberColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * A table's rows, gathered into records: rows with the same features, or so near each other that they may be copies of
 * one observation. Whether they are copies, or independent rows that repeat, no table can say.
 */
public final class Records {
    /** Features that independent columns would give to this many rows are repeated by chance. */
    private static final double EXPECTED_BY_CHANCE = 1.5;

    /** Two rows of a coarse table may well be of one class, however many classes there are. */
    private static final double SAME_CLASS = 0.5;

    /** A record dominates if it has this share of the rows, and this many times the rows of a usual record. */
    private static final double DOMINANT_SHARE = 0.05;

    private static final int DOMINANT_FACTOR = 10;

    /** A wider sparse block has too many possible rows for any to repeat by chance. */
    private static final int WIDEST_COARSE_BLOCK = 32;

    /** How a record's repeats are read. */
    enum Kind {
        /** Its rows may be copies, so it counts once. */
        RARE,
        /** The columns are so coarse that its rows repeat by chance, so each counts. */
        COMMON,
        /** Too frequent for a few copies: the population's commonest row, or a fault in an export. */
        DOMINANT
    }

    private final Partition partition;
    private final Kind[] kinds;
    private final boolean[] reachesBeyond;

    private Records(Partition partition, Kind[] kinds, boolean[] reachesBeyond) {
        this.partition = partition;
        this.kinds = kinds;
        this.reachesBeyond = reachesBeyond;
    }

    /** Rows of which each is a record. */
    public static Records apart(int rows) {

        Kind[] kinds = new Kind[rows];
        Arrays.fill(kinds, Kind.RARE);
        return new Records(Partition.singletons(rows), kinds, new boolean[rows]);
    }

    public static Records of(Observations rows, Beyond beyond, Workers workers) {
        return of(rows, beyond, true, workers);
    }

    /** For rows from a population that is known not to repeat itself, however few values they show. */
    public static Records ofFine(Observations rows, Workers workers) {
        return of(rows, Beyond.NOTHING, false, workers);
    }

    private static Records of(Observations rows, Beyond beyond, boolean mayBeCoarse, Workers workers) {
        RecordKey key = RecordKey.of(rows);
        if (key.columns().isEmpty()) {
            return apart(rows.rows());
        }
        long[] keys = key.ofFeatures(rows.table());
        Partition exact = Partition.of(keys);
        boolean[] common = mayBeCoarse ? byChance(rows, key, exact, beyond) : new boolean[exact.count()];
        int[] rare = Indices.where(rows.rows(), row -> exact.leader(row) == row && !common[exact.part(row)]);
        int[] leaders = NearCopies.leaders(key.withTarget(rows.table()), rare, workers);
        for (int i = 0; i < rare.length; i++) {
            keys[rare[i]] = keys[rare[leaders[i]]];
        }
        Arrays.setAll(keys, row -> keys[exact.leader(row)]);
        Partition partition = Arrays.equals(leaders, Indices.range(0, rare.length)) ? exact : Partition.of(keys);

        Kind[] kinds = new Kind[partition.count()];
        boolean[] reachesBeyond = new boolean[kinds.length];
        for (int row = 0; row < keys.length; row++) {
            kinds[partition.part(row)] = common[exact.part(row)] ? Kind.COMMON : Kind.RARE;
            reachesBeyond[partition.part(row)] |= beyond.copiesOf(row) > 0;
        }
        markDominant(partition, kinds);
        return new Records(partition, kinds, reachesBeyond);
    }

    /** For each set of rows with equal features, whether they repeat, and would if the columns were independent. */
    private static boolean[] byChance(Observations rows, RecordKey key, Partition exact, Beyond beyond) {
        boolean[] common = new boolean[exact.count()];
        if (exact.count() == rows.rows() && beyond.copies().length == 0) {
            return common;
        }
        double sameTarget = rows.classes()
                ? SAME_CLASS
                : CellHashes.partition(rows.targetColumn()).collisionRate();
        Partition copies = Partition.of(key.ofRows(rows.table()));
        double all = rows.rows() * beyond.factor();
        double[] expected = new double[exact.count()];
        for (int row = 0; row < rows.rows(); row++) {
            int part = exact.part(row);
            if (copies.size(copies.part(row)) > 1 || beyond.copiesOf(row) > 0) {
                expected[part] = all * sameTarget;
            } else if (exact.size(part) > 1 && expected[part] == 0) {
                expected[part] = all;
            }
        }
        for (Column column : oneByOne(key.in(rows.table()))) {
            Partition values = CellHashes.partition(column);
            boolean any = false;
            for (int part = 0; part < common.length; part++) {
                expected[part] *= (double) values.size(values.part(exact.first(part))) / rows.rows();
                common[part] = expected[part] >= EXPECTED_BY_CHANCE;
                any |= common[part];
            }
            if (!any) {
                break;
            }
        }
        return common;
    }

    /** The columns, with a narrow sparse block taken apart and a wide one left out. */
    private static List<Column> oneByOne(List<Column> columns) {
        if (!(columns.get(0) instanceof Column.Sparse block)) {
            return columns;
        }
        List<Column> parts = new ArrayList<>();
        for (int j = 0; j < block.points().columns() && block.points().columns() <= WIDEST_COARSE_BLOCK; j++) {
            double[] values = new double[block.rows()];
            for (int row = 0; row < values.length; row++) {
                values[row] = block.points().get(row, j);
            }
            parts.add(NumberColumn.of(block.name(), values));
        }
        return parts;
    }

    private static void markDominant(Partition partition, Kind[] kinds) {
        int[] sizes = Indices.where(kinds.length, part -> kinds[part] == Kind.RARE);
        Arrays.setAll(sizes, i -> partition.size(sizes[i]));
        Arrays.sort(sizes);
        long rareRows = Arrays.stream(sizes).sum();
        for (int part = 0; part < kinds.length && rareRows > 0; part++) {
            int size = partition.size(part);
            // Among rare records, one that is large enough makes its own values look common.
            boolean standsOut = kinds[part] == Kind.RARE || 2 * rareRows > partition.rows() - size;
            if (standsOut
                    && size >= DOMINANT_SHARE * partition.rows()
                    && size >= DOMINANT_FACTOR * sizes[(sizes.length - 1) / 2]) {
                kinds[part] = Kind.DOMINANT;
            }
        }
    }

    Partition partition() {
        return partition;
    }

    Kind kindAt(int row) {
        return kinds[partition.part(row)];
    }

    /** Whether the row's record has rows beyond the table. */
    boolean reachesBeyond(int row) {
        return reachesBeyond[partition.part(row)];
    }

    /** Whether the row is one that new rows are bound to repeat. */
    public boolean isFrequent(int row) {
        return kindAt(row) != Kind.RARE;
    }

    /** Whether the row belongs to a rare record with other rows. */
    public boolean mayBeCopy(int row) {
        return !isFrequent(row) && (partition.size(partition.part(row)) > 1 || reachesBeyond(row));
    }

    /** Whether any rows repeat for a reason other than chance. */
    boolean anyRepeat() {
        return Indices.count(partition.rows(), row -> mayBeCopy(row) || kindAt(row) == Kind.DOMINANT) > 0;
    }

    /** The share of rows that {@link #mayBeCopy}. */
    public double copyShare() {
        return (double) Indices.count(partition.rows(), this::mayBeCopy) / partition.rows();
    }

    /** For each row, the first that it may be a copy of, or itself. */
    public int[] originals() {
        int[] originals = new int[partition.rows()];
        Arrays.setAll(originals, row -> isFrequent(row) ? row : partition.leader(row));
        return originals;
    }

    /**
     * The samples that are fair if repeats are copies: one row of each rare record, and each common row. Dominant rows
     * may be real or not, so with any of those there are two samples, the first with them and the second without.
     *
     * @param fair marks the rows that may be used
     */
    List<Scenario> scenarios(boolean[] fair, long seed) {
        SplittableRandom random = Purpose.ONE_ROW_EACH.random(seed, 0);
        int[] drawn = new int[partition.count()];
        int[] met = new int[partition.count()];
        int rareRows = 0;
        int rareRecords = 0;
        for (int row = 0; row < fair.length; row++) {
            int part = partition.part(row);
            if (fair[row] && kinds[part] == Kind.RARE) {
                rareRows++;
                rareRecords += met[part] == 0 ? 1 : 0;
                drawn[part] = random.nextInt(++met[part]) == 0 ? row : drawn[part];
            }
        }
        // Whatever copied the rare records will have copied the dominant ones as often.
        double originalShare = (rareRecords + 1.0) / (rareRows + 1.0);
        IntPredicate counted = row -> switch (kindAt(row)) {
            case RARE -> drawn[partition.part(row)] == row;
            case COMMON -> true;
            case DOMINANT -> random.nextDouble() < originalShare;
        };
        int[] with = Indices.where(fair.length, row -> fair[row] && counted.test(row));
        int[] without = Indices.filter(with, row -> kindAt(row) != Kind.DOMINANT);
        return List.of(Scenario.of(Scenario.Kind.RECORDS, with), Scenario.of(Scenario.Kind.RECORDS, without));
    }
}

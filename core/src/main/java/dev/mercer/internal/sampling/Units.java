package dev.mercer.internal.sampling;

import dev.mercer.numeric.InputException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Which rows are independent of which: each row of the others, or only each group of the other groups. */
public final class Units {
    private final int[] unitOfRow;
    private final int count;
    private final boolean grouped;

    private Units(int[] unitOfRow, int count, boolean grouped) {
        this.unitOfRow = unitOfRow;
        this.count = count;
        this.grouped = grouped;
    }

    /** Independent rows. */
    public static Units ofRows(int rows) {
        return new Units(Indices.range(0, rows), rows, false);
    }

    /** Independent groups, given by any code for each row. They are numbered in the order of their first rows. */
    public static Units ofGroups(int[] groupOfRow) {
        Map<Integer, Integer> numbers = new HashMap<>();
        int[] unitOfRow = new int[groupOfRow.length];
        for (int row = 0; row < groupOfRow.length; row++) {
            numbers.putIfAbsent(groupOfRow[row], numbers.size());
            unitOfRow[row] = numbers.getOrDefault(groupOfRow[row], 0);
        }
        return new Units(unitOfRow, numbers.size(), true);
    }

    public int rows() {
        return unitOfRow.length;
    }

    /** The number of independent units: the n of every bound. */
    public int count() {
        return count;
    }

    public boolean grouped() {
        return grouped;
    }

    /** The units of the listed rows alone. */
    public Units select(int[] rows) {
        return grouped ? ofGroups(Indices.select(unitOfRow, rows)) : ofRows(rows.length);
    }

    /** The rows, ascending, of the units that have no {@code barred} row. */
    public int[] rowsOfUnitsWithout(IntPredicate barred) {
        boolean[] spoiled = new boolean[count];
        for (int row = 0; row < unitOfRow.length; row++) {
            spoiled[unitOfRow[row]] |= barred.test(row);
        }
        return IntStream.range(0, unitOfRow.length)
                .filter(row -> !spoiled[unitOfRow[row]])
                .toArray();
    }

    /** Each unit's mean of a value given for each row. */
    public double[] means(double[] rowValues) {
        if (rowValues.length != rows()) {
            throw new InputException("expected a value for each of " + rows() + " rows, got " + rowValues.length);
        }
        double[] means = new double[count];
        int[] sizes = new int[count];
        for (int row = 0; row < rowValues.length; row++) {
            means[unitOfRow[row]] += rowValues[row];
            sizes[unitOfRow[row]]++;
        }
        for (int unit = 0; unit < count; unit++) {
            means[unit] /= sizes[unit];
        }
        return means;
    }

    /** One row of each unit, drawn uniformly: independent rows, which a conformal threshold needs. */
    public int[] oneRowEach(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] drawn = new int[count];
        int[] seen = new int[count];
        for (int row = 0; row < unitOfRow.length; row++) {
            int unit = unitOfRow[row];
            if (random.nextInt(++seen[unit]) == 0) {
                drawn[unit] = row;
            }
        }
        return drawn;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Units that && grouped == that.grouped && Arrays.equals(unitOfRow, that.unitOfRow);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(unitOfRow);
    }
}

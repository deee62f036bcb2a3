package dev.mercer.certificate;

import dev.mercer.numeric.InputException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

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
        int[] own = new int[rows];
        for (int row = 0; row < rows; row++) {
            own[row] = row;
        }
        return new Units(own, rows, false);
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
        if (!grouped) {
            return ofRows(rows.length);
        }
        int[] groups = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            groups[i] = unitOfRow[rows[i]];
        }
        return ofGroups(groups);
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

package dev.mercer.bench.validity;

import dev.mercer.model.Trainer;
import dev.mercer.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A population of rows: three uniform columns, of which two carry a smooth signal, and a target {@code y}. */
enum Law {
    GAUSSIAN,
    /** Student's t with 3 degrees of freedom, which has no fourth moment. */
    HEAVY_TAILS,
    /** The noise's deviation grows twelvefold along the first column. */
    UNEVEN_NOISE,
    /** Log-normal amounts, which span a factor of a hundred. */
    SKEWED,
    /** Amounts of which half are exactly 0. */
    MANY_ZEROS,
    /** Two overlapping classes, with about one row in eleven in the rarer. */
    UNBALANCED,
    /**
     * Groups of 1 to 7 near-equal rows that share most of their noise. Small groups are noisier, so a certificate that
     * counted rows would be too low even with an honest split.
     */
    GROUPED;

    private static final List<String> COLUMNS = List.of("a", "b", "c", "y", "group");

    /** A table of {@code units} rows, or groups. */
    Table draw(int units, SplittableRandom random) {
        return draw(units, Integer.MAX_VALUE, random);
    }

    /** Rows whose mean loss is what a certificate bounds: with groups, one row of each. */
    Table drawFresh(int units, SplittableRandom random) {
        return draw(units, 1, random);
    }

    /** What a user who knows the table would say. */
    Trainer describe(Trainer trainer) {
        return this == GROUPED
                ? trainer.target("y").group("group")
                : trainer.target("y").drop(List.of("group"));
    }

    private Table draw(int units, int mostInGroup, SplittableRandom random) {
        List<double[]> rows = new ArrayList<>();
        for (int unit = 0; unit < units; unit++) {
            double[] row = {random.nextDouble(-1, 1), random.nextDouble(-1, 1), random.nextDouble(-1, 1), 0, unit};
            int size = this == GROUPED ? random.nextInt(1, 8) : 1;
            row[3] = target(Math.sin(3 * row[0]) + row[1] * row[1], row[0], size, random);
            for (int member = 0; member < Math.min(size, mostInGroup); member++) {
                double[] copy = row.clone();
                for (int column = 0; column < 4 && this == GROUPED; column++) {
                    copy[column] += 0.01 * random.nextGaussian();
                }
                rows.add(copy);
            }
        }
        return Table.of(COLUMNS, rows.toArray(double[][]::new));
    }

    private double target(double signal, double first, int groupSize, SplittableRandom random) {
        double noise = random.nextGaussian();
        return switch (this) {
            case GAUSSIAN -> signal + 0.3 * noise;
            case HEAVY_TAILS -> {
                double chiSquare = 2 * random.nextExponential() + Math.pow(random.nextGaussian(), 2);
                yield signal + 0.3 * noise / Math.sqrt(chiSquare / 3);
            }
            case UNEVEN_NOISE -> signal + (0.325 + 0.275 * first) * noise;
            case SKEWED -> Math.exp(signal + 0.6 * noise);
            case MANY_ZEROS -> Math.max(0, Math.expm1(signal + 0.6 * noise - 0.3));
            case UNBALANCED -> signal + 0.3 * noise > 1.45 ? 1 : 0;
            case GROUPED -> signal + 0.6 / Math.sqrt(groupSize) * noise;
        };
    }
}

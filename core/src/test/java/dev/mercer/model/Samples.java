package dev.mercer.model;

import dev.mercer.internal.sampling.SplitMix;
import dev.mercer.kernel.Gaussian;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import dev.mercer.tuning.Effort;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;

/** Seeded tables from known laws. */
public final class Samples {
    /** Learns the kernel, with little effort. */
    static final Trainer AUTO = Mercer.trainer().target("y").effort(Effort.QUICK);

    /** Tunes nothing, and so is quick. */
    public static final Trainer FIXED =
            Mercer.trainer().target("y").kernel(new Gaussian()).lengthScale(1.5).lambda(1e-3);

    private Samples() {}

    static double truth(double a, double b) {
        return 2 * Math.sin(3 * a) + b;
    }

    /** A deviation that grows from 0.05 to 1.05 across the range of a. */
    static double fan(double a) {
        return 0.55 + a / 2;
    }

    /** y = {@link #truth} + Gaussian noise of deviation 0.3, for a, b and idle uniform on (−1, 1). */
    public static Table curve(int rows, long seed) {
        return curve(rows, seed, a -> 0.3);
    }

    public static Table curve(int rows, long seed, DoubleUnaryOperator deviation) {
        Random random = new Random(SplitMix.mix(seed));
        double[][] cells = new double[rows][];
        for (int row = 0; row < rows; row++) {
            double a = random.nextDouble(-1, 1);
            double b = random.nextDouble(-1, 1);
            double y = truth(a, b) + deviation.applyAsDouble(a) * random.nextGaussian();
            cells[row] = new double[] {a, b, random.nextDouble(-1, 1), y};
        }
        return Table.of(List.of("a", "b", "idle", "y"), cells);
    }

    /** Equally likely classes c0, c1…, each a unit Gaussian about its own point on a circle. */
    public static Table blobs(int rows, int classes, double radius, long seed) {
        Random random = new Random(SplitMix.mix(seed));
        double[][] cells = new double[rows][];
        String[] labels = new String[rows];
        for (int row = 0; row < rows; row++) {
            int label = random.nextInt(classes);
            double angle = 2 * Math.PI * label / classes;
            cells[row] = new double[] {
                radius * Math.cos(angle) + random.nextGaussian(), radius * Math.sin(angle) + random.nextGaussian()
            };
            labels[row] = "c" + label;
        }
        return Table.of(List.of("a", "b"), cells).with(TextColumn.of("y", labels));
    }

    /** About one row in twelve is a "yes", where a plus noise is large. Column late is nearly always 0, and kind is noise. */
    static Table rare(int rows, long seed) {
        Random random = new Random(SplitMix.mix(seed));
        double[][] cells = new double[rows][];
        String[] kinds = new String[rows];
        String[] labels = new String[rows];
        for (int row = 0; row < rows; row++) {
            cells[row] = new double[] {
                random.nextGaussian(), 5 + random.nextGaussian(), random.nextInt(12) == 0 ? 1 + random.nextInt(3) : 0
            };
            kinds[row] = "k" + random.nextInt(3);
            labels[row] = cells[row][0] + random.nextGaussian() > 2 ? "yes" : "no";
        }
        return Table.of(List.of("a", "b", "late"), cells)
                .with(TextColumn.of("kind", kinds))
                .with(TextColumn.of("y", labels));
    }

    /** The table with each cell of one numeric column changed. */
    static Table mapped(Table table, String column, DoubleUnaryOperator change) {
        double[] values = table.numbers(column).values();
        for (int row = 0; row < values.length; row++) {
            values[row] = change.applyAsDouble(values[row]);
        }
        return table.without(List.of(column)).with(NumberColumn.of(column, values));
    }

    static byte[] bytes(Model model) {
        try {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            model.save(out);
            return out.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Model load(byte[] bytes, Class<?>... ownTypes) {
        try {
            return Model.load(new ByteArrayInputStream(bytes), ownTypes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

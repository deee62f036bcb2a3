package dev.mercer.model;

import dev.mercer.certificate.Certificate;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.table.DateColumn;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Seeded tables whose rows repeat, or depend on each other, in known ways. The target is {@code y}. */
final class Populations {
    private Populations() {}

    static Table table(double[][] features, IntToDoubleFunction target) {
        return Table.of(features).with(numbers("y", features.length, target));
    }

    static Table labelled(double[][] features, IntPredicate yes) {
        return Table.of(features).with(text("y", features.length, row -> yes.test(row) ? "yes" : "no"));
    }

    static NumberColumn numbers(String name, int rows, IntToDoubleFunction cell) {
        return NumberColumn.of(name, IntStream.range(0, rows).mapToDouble(cell).toArray());
    }

    static TextColumn text(String name, int rows, IntFunction<String> cell) {
        return TextColumn.of(name, IntStream.range(0, rows).mapToObj(cell).toArray(String[]::new));
    }

    static DateColumn days(String name, int rows, IntUnaryOperator day) {
        return DateColumn.of(
                name,
                IntStream.range(0, rows)
                        .mapToObj(row -> LocalDate.of(2020, 1, 1).plusDays(day.applyAsInt(row)))
                        .toArray(LocalDate[]::new));
    }

    static double[][] gaussian(int rows, int columns, Random random) {
        double[][] cells = new double[rows][columns];
        for (double[] row : cells) {
            Arrays.setAll(row, column -> random.nextGaussian());
        }
        return cells;
    }

    /** The idle rows are all zeros, with a coin toss for a label, and the others are easy: the best error is idle / 2. */
    static Table customers(int rows, double idle, Random random) {
        double[][] cells = gaussian(rows, 6, random);
        for (double[] row : cells) {
            row[0] += Math.signum(row[0]);
            if (random.nextDouble() < idle) {
                Arrays.fill(row, 0);
            }
        }
        return labelled(cells, row -> cells[row][0] == 0 ? random.nextBoolean() : cells[row][0] > 0);
    }

    /** Sales of products whose last cell, which is hidden, gives the label nine times in ten. */
    static Table sales(int rows, double[][] products, Random random) {
        double[][] sold =
                random.ints(rows, 0, products.length).mapToObj(i -> products[i]).toArray(double[][]::new);
        double[][] shown = Arrays.stream(sold)
                .map(row -> Arrays.copyOf(row, row.length - 1))
                .toArray(double[][]::new);
        return labelled(shown, row -> (sold[row][shown[row].length] > 0) ^ (random.nextDouble() < 0.1));
    }

    /** Independent rows on a cubic grid, with one label in ten flipped. */
    static Table grid(int rows, int side, Random random) {
        double[][] cells = new double[rows][];
        Arrays.setAll(cells, row -> random.ints(3, 0, side).asDoubleStream().toArray());
        return labelled(
                cells, row -> (Arrays.stream(cells[row]).sum() > 1.5 * (side - 1)) ^ (random.nextDouble() < 0.1));
    }

    /** A straight line with noise of deviation 1, which no model can predict for a new row. */
    static Table noisy(int rows, Random random) {
        double[][] cells = gaussian(rows, 3, random);
        return table(cells, row -> cells[row][0] + random.nextGaussian());
    }

    static Table repeated(Table rows, int times) {
        return shuffled(rows.select(IntStream.range(0, times * rows.rows())
                .map(row -> row % rows.rows())
                .toArray()));
    }

    static Table shuffled(Table rows) {
        return rows.select(Splitter.shuffle(rows.rows(), Purpose.HOLD_OUT.random(7)));
    }

    static double errorRate(Model model, Table rows) {
        Predictions predictions = model.predict(rows);
        return IntStream.range(0, rows.rows())
                .map(row -> predictions.label(row).equals(rows.column("y").text(row)) ? 0 : 1)
                .average()
                .orElseThrow();
    }

    static double bound(Certificate certificate) {
        return ((Certificate.Guarantee) certificate).bound();
    }
}

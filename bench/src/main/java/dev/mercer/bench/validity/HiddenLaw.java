package dev.mercer.bench.validity;

import dev.mercer.table.DateColumn;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tables whose rows repeat, or depend on each other, in a way that the user does not declare. */
enum HiddenLaw {
    /** Independent rows, of which two in five are one record with a coin toss for a label. */
    COMMON_RECORD,
    /** Independent rows on a grid of 1,000 points, with one label in ten flipped. */
    SMALL_GRID,
    /** Each record stands 1 to 5 times. Those with more copies are noisier, so single rows would not stand for them. */
    EXACT_COPIES,
    /** The same, with each copy jittered and numbered. */
    NEAR_COPIES,
    /** Ten rows for each patient, who share most of their noise and are named in {@code patient_id}. */
    UNNAMED_GROUPS,
    /** A random walk by day, in random order. */
    SHUFFLED_SERIES;

    private static final int VISITS = 10;
    private static final int MOST_COPIES = 5;
    private static final int NEXT_DAYS = 100;

    /** One run's population. It remembers the patients and the walk that its tables have shown. */
    final class Population {
        private final SplittableRandom random;
        private final List<Double> effects = new ArrayList<>();
        private int days;
        private double level;

        private Population(SplittableRandom random) {
            this.random = random;
        }

        /** A table as the user gets it: of new records, new patients or the next days. */
        Table table(int size) {
            List<double[]> rows = new ArrayList<>();
            while (rows.size() < size) {
                switch (HiddenLaw.this) {
                    case EXACT_COPIES, NEAR_COPIES -> {
                        int copies = random.nextInt(1, MOST_COPIES + 1);
                        double[] record = row(copies);
                        IntStream.range(0, copies).forEach(copy -> rows.add(copyOf(record)));
                    }
                    case UNNAMED_GROUPS -> {
                        int patient = admit();
                        IntStream.range(0, VISITS).forEach(visit -> rows.add(row(patient)));
                    }
                    case SHUFFLED_SERIES -> rows.add(nextDay());
                    case COMMON_RECORD, SMALL_GRID -> rows.add(row(0));
                }
            }
            Collections.shuffle(rows, new Random(random.nextLong()));
            return named(rows);
        }

        /** The patients so far. */
        int patients() {
            return effects.size();
        }

        /** Independent rows of new records, of the next days, or of new patients. */
        Table fresh(int size) {
            Supplier<double[]> row =
                    () -> row(HiddenLaw.this == UNNAMED_GROUPS ? admit() : random.nextInt(1, MOST_COPIES + 1));
            return HiddenLaw.this == SHUFFLED_SERIES ? table(NEXT_DAYS) : rows(size, row);
        }

        /** Independent rows of the patients numbered from {@code from} up to {@code to}. */
        Table ofPatients(int size, int from, int to) {
            return rows(size, () -> row(random.nextInt(from, to)));
        }

        private Table rows(int size, Supplier<double[]> row) {
            return named(Stream.generate(row).limit(size).toList());
        }

        private int admit() {
            effects.add(random.nextGaussian());
            return effects.size() - 1;
        }

        private double[] nextDay() {
            double[] row = row(days++);
            level += 0.3 * random.nextGaussian();
            row[3] += level;
            return row;
        }

        private double[] copyOf(double[] record) {
            DoubleUnaryOperator jitter = cell -> cell + 0.003 * random.nextGaussian();
            return HiddenLaw.this == EXACT_COPIES
                    ? record
                    : Arrays.stream(record).map(jitter).toArray();
        }

        /** The cells a, b, c and y, and then {@code about}: the record's count of copies, its patient or its day. */
        private double[] row(int about) {
            double[] row = {random.nextDouble(-1, 1), random.nextDouble(-1, 1), random.nextDouble(-1, 1), 0, about};
            if (HiddenLaw.this == SMALL_GRID) {
                Arrays.setAll(row, column -> Math.floor(5 * row[column]) / 5);
            } else if (HiddenLaw.this == COMMON_RECORD && random.nextDouble() < 0.4) {
                return new double[] {0, 0, 0, random.nextInt(2), about};
            }
            double signal = Math.sin(3 * row[0]) + row[1] * row[1];
            row[3] = switch (HiddenLaw.this) {
                case COMMON_RECORD -> signal > 0.3 ? 1 : 0;
                case SMALL_GRID -> (row[0] + row[1] > -0.1) ^ (random.nextDouble() < 0.1) ? 1 : 0;
                case EXACT_COPIES, NEAR_COPIES -> signal + 0.15 * about * random.nextGaussian();
                case UNNAMED_GROUPS -> signal + effects.get(about) + 0.3 * random.nextGaussian();
                case SHUFFLED_SERIES -> signal + 0.1 * random.nextGaussian();
            };
            return row;
        }

        private Table named(List<double[]> rows) {
            double[][] cells = rows.stream().map(row -> Arrays.copyOf(row, 4)).toArray(double[][]::new);
            Table table = Table.of(List.of("a", "b", "c", "y"), cells);
            IntStream about = rows.stream().mapToInt(row -> (int) row[4]);
            return switch (HiddenLaw.this) {
                case NEAR_COPIES ->
                    table.with(NumberColumn.of(
                            "row_id",
                            IntStream.range(0, rows.size()).asDoubleStream().toArray()));
                case UNNAMED_GROUPS ->
                    table.with(TextColumn.of(
                            "patient_id", about.mapToObj(id -> "P" + id).toArray(String[]::new)));
                case SHUFFLED_SERIES ->
                    table.with(DateColumn.of(
                            "date", about.mapToObj(LocalDate::ofEpochDay).toArray(LocalDate[]::new)));
                case COMMON_RECORD, SMALL_GRID, EXACT_COPIES -> table;
            };
        }
    }

    Population population(SplittableRandom random) {
        return new Population(random);
    }

    /** Whether the rows are independent, however they look. */
    boolean independent() {
        return this == COMMON_RECORD || this == SMALL_GRID;
    }
}

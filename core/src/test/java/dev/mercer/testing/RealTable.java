package dev.mercer.testing;

import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** A table from the test resources, with its numeric columns standardised and its text coded in sorted order. */
@SuppressWarnings("ArrayRecordComponent")
public record RealTable(DensePoints points, double[] targets) {
    public static RealTable load(String name, boolean standardised) {
        List<String[]> rows;
        try (InputStream in = RealTable.class.getResourceAsStream("/tables/" + name + ".csv")) {
            String text = new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
            rows = text.lines().skip(1).map(line -> line.split(",", -1)).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        int columns = rows.get(0).length - 1;
        Matrix transposed = new Matrix(columns, rows.size());
        int[] categories = new int[columns];
        for (int j = 0; j < columns; j++) {
            double[] values = column(rows, j);
            if (isText(rows, j)) {
                categories[j] = (int) Arrays.stream(values).distinct().count();
            } else if (standardised) {
                double mean = Arrays.stream(values).average().orElseThrow();
                double variance = Arrays.stream(values)
                        .map(v -> (v - mean) * (v - mean))
                        .average()
                        .orElseThrow();
                Arrays.setAll(values, i -> (values[i] - mean) / Math.sqrt(variance));
            }
            System.arraycopy(values, 0, transposed.data(), j * rows.size(), rows.size());
        }
        return new RealTable(new DensePoints(transposed.transposed(), categories), column(rows, columns));
    }

    private static boolean isText(List<String[]> rows, int column) {
        return Character.isLetter(rows.get(0)[column].charAt(0));
    }

    private static double[] column(List<String[]> rows, int column) {
        List<String> cells = rows.stream().map(row -> row[column]).toList();
        if (!isText(rows, column)) {
            return cells.stream().mapToDouble(Double::parseDouble).toArray();
        }
        List<String> labels = cells.stream().distinct().sorted().toList();
        return cells.stream().mapToDouble(labels::indexOf).toArray();
    }

    public double[] ones() {
        return IntStream.range(0, targets.length).mapToDouble(row -> 1).toArray();
    }
}

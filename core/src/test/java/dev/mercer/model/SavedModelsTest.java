package dev.mercer.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.solver.svm.SupportVectorClassifier;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.DateColumn;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Models that a release wrote must open for ever, and predict as they did. Each release adds a folder; no file in one
 * is ever regenerated. Beside each model are its answers for rows.csv, whose first {@value #TRAINED} rows it trained on.
 */
public class SavedModelsTest {
    private static final int TRAINED = 4;

    public static List<Path> models() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/test/resources/models"))) {
            return files.filter(file -> file.toString().endsWith(".mercer"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("models")
    void aSavedModelPredictsAsItDidAndKnowsItsRows(Path file) throws IOException {
        Model model = Model.load(file);
        Table rows = rows(file.resolveSibling("rows.csv"), model.inputs().get(0).type() == ColumnType.SPARSE);
        List<String> expected = Files.readAllLines(Path.of(file + ".txt"));
        Predictions predictions = model.predict(rows);
        // A support vector classifier sums in floats, whose rounding follows the vector width.
        double tolerance = model.predictor() instanceof SupportVectorClassifier ? 1e-4 : 1e-9;
        assertThat(expected).hasSize(rows.rows());
        for (int row = 0; row < rows.rows(); row++) {
            assertThat(answer(predictions, row))
                    .containsExactly(numbers(expected.get(row).split(" ")), within(tolerance));
        }
        assertThat(model.certify(rows).rowsSeenInTraining()).isEqualTo(TRAINED);
    }

    @Test
    void theNotesOfAnEarlierFormatAreInJavasTerms() {
        Model model = Model.load(Path.of("src/test/resources/models/format-2/wild-values.mercer"));

        assertThat(model.notes())
                .anyMatch(note -> note.endsWith("name them with ReadOptions.withMissing()."))
                .noneMatch(note -> note.contains("--"));
    }

    /** The value and its interval; or the class's code, and for each class its probability and 1 if it is in the set. */
    public static double[] answer(Predictions predictions, int row) {
        if (predictions.task() == Task.REGRESSION) {
            return new double[] {predictions.value(row), predictions.lower(row), predictions.upper(row)};
        }
        double[] answer = new double[1 + 2 * predictions.labels().size()];
        answer[0] = predictions.code(row);
        for (int code = 0; code < predictions.labels().size(); code++) {
            answer[1 + 2 * code] = predictions.probability(row, code);
            answer[2 + 2 * code] = predictions.inSet(row, code) ? 1 : 0;
        }
        return answer;
    }

    /** Columns a, b, site, day, y and kind; if {@code sparse}, a and b are a block, and the site and day are left out. */
    public static Table rows(Path file, boolean sparse) throws IOException {
        List<String[]> cells = Files.readAllLines(file).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
        double[] a = numbers(column(cells, 0));
        double[] b = numbers(column(cells, 1));
        List<Column> columns = new ArrayList<>();
        if (sparse) {
            double[][] block = new double[a.length][50];
            for (int row = 0; row < a.length; row++) {
                block[row][3] = a[row];
                block[row][49] = b[row] > 0 ? b[row] : 0;
            }
            columns.addAll(Table.of(SparsePoints.of(Points.of(block))).columns());
        } else {
            LocalDate[] days =
                    Arrays.stream(column(cells, 3)).map(LocalDate::parse).toArray(LocalDate[]::new);
            columns.addAll(List.of(NumberColumn.of("a", a), NumberColumn.of("b", b)));
            columns.addAll(List.of(TextColumn.of("site", column(cells, 2)), DateColumn.of("day", days)));
        }
        return Table.of(columns)
                .with(NumberColumn.of("y", numbers(column(cells, 4))))
                .with(TextColumn.of("kind", column(cells, 5)));
    }

    private static String[] column(List<String[]> cells, int column) {
        return cells.stream().map(row -> row[column]).toArray(String[]::new);
    }

    private static double[] numbers(String[] cells) {
        return Arrays.stream(cells).mapToDouble(Double::parseDouble).toArray();
    }
}

package dev.mercer.cli.bound;

import dev.mercer.cli.bound.Worksheet.Worked;
import dev.mercer.internal.drawing.LineChart;
import dev.mercer.internal.io.csv.CsvOutput;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.table.NumberColumn;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** A bound worked out for each value of a range, as a table, a CSV file or a drawing. */
public record Tabulation(Bound bound, Sweep range, List<Worked> worked, boolean explain) {
    static Tabulation compute(Bound bound, Arguments arguments, Sweep range, boolean explain) {
        return new Tabulation(
                bound,
                range,
                arguments.along(range).map(one -> Worked.of(bound, one)).toList(),
                explain);
    }

    /** A header, and a row for each value. */
    List<List<String>> table() {
        List<Map<String, String>> cells = cells(Figure::text);
        List<String> columns = columns(cells);
        List<List<String>> rows = new ArrayList<>(List.of(columns));
        for (int i = 0; i < cells.size(); i++) {
            Map<String, String> row = cells.get(i);
            Stream<String> own = columns.stream().map(column -> row.getOrDefault(column, "-"));
            rows.add(Stream.concat(own, Stream.of(vacuous(i) ? "vacuous" : "")).toList());
        }
        return rows;
    }

    /** The same columns, unrounded, and one that says what is vacuous. A figure that is not finite leaves its cell empty. */
    public void writeCsv(OutputStream out) {
        List<Map<String, String>> cells =
                cells(figure -> Double.isFinite(figure.value()) ? NumberColumn.format(figure.value()) : "");
        List<String> columns = columns(cells);
        CsvOutput csv = new CsvOutput(out);
        columns.forEach(csv::text);
        csv.text("vacuous").endRow();
        for (int i = 0; i < cells.size(); i++) {
            Map<String, String> row = cells.get(i);
            columns.forEach(column -> csv.text(row.getOrDefault(column, "")));
            csv.text(Boolean.toString(vacuous(i))).endRow();
        }
        csv.flush();
    }

    /** The figures that share their units, against the range. */
    public String svg() {
        Map<String, double[]> curves = new LinkedHashMap<>();
        for (int i = 0; i < worked.size(); i++) {
            Answer answer = worked.get(i).answer();
            for (Figure figure : answer.figures) {
                if (!answer.asides.contains(figure.key())) {
                    curves.computeIfAbsent(figure.key(), key -> Matrices.filled(worked.size(), Double.NaN))[i] =
                            figure.value();
                }
            }
        }
        double[] values =
                range.values().stream().mapToDouble(Double::doubleValue).toArray();
        String upright = curves.size() == 1 ? curves.keySet().iterator().next() : "";
        LineChart chart = new LineChart(bound.name + ": " + bound.citation, range.name(), upright, values);
        curves.forEach(chart::solid);
        return chart.shaded("vacuous", this::vacuous).svg();
    }

    private boolean vacuous(int index) {
        return worked.get(index).answer().vacuous().isPresent();
    }

    private List<Map<String, String>> cells(Function<Figure, String> written) {
        List<Map<String, String>> cells = new ArrayList<>();
        for (int i = 0; i < worked.size(); i++) {
            Answer answer = worked.get(i).answer();
            Map<String, String> row = new LinkedHashMap<>();
            Consumer<Figure> add = figure -> row.putIfAbsent(figure.key(), written.apply(figure));
            add.accept(Figure.of(range.name(), range.values().get(i), ""));
            answer.figures.forEach(add);
            answer.words.forEach(row::putIfAbsent);
            if (explain) {
                answer.explanation().forEach(step -> add.accept(Figure.of(step.symbol(), step.value(), "")));
            }
            cells.add(row);
        }
        return cells;
    }

    private static List<String> columns(List<Map<String, String>> cells) {
        return cells.stream().flatMap(row -> row.keySet().stream()).distinct().toList();
    }
}

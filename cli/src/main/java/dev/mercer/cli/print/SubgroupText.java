package dev.mercer.cli.print;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Subgroup;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A model's results for each value of a column, as a table and as JSON. */
public record SubgroupText(String column, List<Subgroup> subgroups, Certificate certificate) {
    /** What the table holds. */
    public String lead() {
        return "For each value of " + column + ", " + ErrorFigures.name(certificate.measure())
                + (certificate instanceof Certificate.Guarantee guarantee
                        ? ". It is " + Figures.level(guarantee.confidence())
                                + " sure that all the bounds hold together."
                        : ", as estimates.");
    }

    /** Adds the table, without the columns that are empty. */
    public Text addTable(Text text) {
        Measure measure = certificate.measure();
        List<List<String>> columns = new ArrayList<>();
        columns.add(Stream.concat(Stream.of(column), subgroups.stream().map(Subgroup::value))
                .toList());
        add(columns, "rows", Subgroup::rows, rows -> Figures.count((long) rows));
        add(columns, "error", Subgroup::observed, error -> ErrorFigures.of(measure, error));
        add(columns, "at most", each -> each.bound().orElse(Double.NaN), bound -> ErrorFigures.atMost(measure, bound));
        add(columns, "covered", Subgroup::coverage, Figures::percent);
        add(columns, "at least", each -> each.coverageAtLeast().orElse(Double.NaN), Figures::percentAtLeast);
        add(columns, "events", Subgroup::events, Figures::percent);
        add(columns, "AUC", Subgroup::auc, Figures::of);
        add(columns, "flagged", Subgroup::flagged, Figures::percent);
        add(columns, "recall", Subgroup::recall, Figures::percent);
        return text.table(IntStream.rangeClosed(0, subgroups.size())
                .mapToObj(row -> columns.stream().map(cells -> cells.get(row)).toList())
                .toList());
    }

    private void add(
            List<List<String>> columns,
            String name,
            ToDoubleFunction<Subgroup> figure,
            DoubleFunction<String> written) {
        if (!subgroups.stream().mapToDouble(figure).allMatch(Double::isNaN)) {
            Stream<String> cells = subgroups.stream()
                    .mapToDouble(figure)
                    .mapToObj(value -> Double.isNaN(value) ? "–" : written.apply(value));
            columns.add(Stream.concat(Stream.of(name), cells).toList());
        }
    }

    public Json add(Json json) {
        return json.putObjects(
                "by",
                subgroups,
                each -> new Json()
                        .put("value", each.value())
                        .put("rows", each.rows())
                        .put("observed", each.observed())
                        .put("bound", each.bound().orElse(Double.NaN))
                        .put("coverage", each.coverage())
                        .put("coverageAtLeast", each.coverageAtLeast().orElse(Double.NaN))
                        .put("events", each.events())
                        .put("auc", each.auc())
                        .put("flagged", each.flagged())
                        .put("recall", each.recall()));
    }
}

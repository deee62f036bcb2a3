package dev.mercer.cli.bound;

import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.Text;
import dev.mercer.theory.Quantity;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A bound worked out for one set of options, or for each value of a range, and laid out as text or JSON. */
public record Worksheet(Bound bound, Optional<Sweep> sweep, List<Worked> worked, boolean explain) {
    record Worked(Map<String, String> given, Answer answer) {}

    public static Worksheet compute(Bound bound, Arguments arguments, boolean explain) {
        Optional<Sweep> sweep = arguments.sweep();
        Stream<Arguments> each = sweep.map(arguments::along).orElse(Stream.of(arguments));
        List<Worked> worked =
                each.map(one -> new Worked(one.used(), bound.answer(one))).toList();
        return new Worksheet(bound, sweep, worked, explain);
    }

    public Text text() {
        Text text = sweep.map(this::table).orElseGet(this::single);
        Map<String, String> given = new LinkedHashMap<>(worked.get(0).given);
        sweep.ifPresent(range -> given.remove(range.name()));
        text.line("");
        if (!given.isEmpty()) {
            Stream<String> pairs = given.entrySet().stream().map(entry -> entry.getKey() + "=" + entry.getValue());
            text.row("Given", pairs.collect(Collectors.joining(", ")));
        }
        Catalogue.statement(bound, text);
        worked.stream().flatMap(one -> one.answer.notes.stream()).distinct().forEach(note -> text.row("Note", note));
        return text;
    }

    public Json json() {
        Json json = new Json().put("bound", bound.name);
        if (sweep.isPresent()) {
            json.put("range", sweep.get().name()).putObjects("table", worked, one -> json(one, new Json()));
        } else {
            json(worked.get(0), json);
        }
        return json.put("statement", bound.formula)
                .putStrings("assumptions", bound.assumptions)
                .put("citation", bound.citation);
    }

    private Text single() {
        Answer answer = worked.get(0).answer;
        Optional<String> vacuous = answer.vacuous().map(reason -> "The bound is vacuous here: " + reason + ".");
        Text text = new Text().paragraph(vacuous.orElse(answer.sentence)).line("");
        text.table(indented(answer.figures, figure -> List.of(figure.key(), figure.text(), figure.meaning())));
        if (!answer.table.isEmpty()) {
            text.line("").table(indented(answer.table, row -> row));
        }
        List<Quantity> steps = explain ? answer.explanation() : List.of();
        if (!steps.isEmpty()) {
            text.line("").line("Steps:");
            text.table(indented(steps, step -> List.of(step.symbol(), Figure.plain(step.value()), step.meaning())));
        }
        return text;
    }

    private Text table(Sweep range) {
        List<Map<String, String>> cells = new ArrayList<>();
        Set<String> columns = new LinkedHashSet<>();
        for (int i = 0; i < worked.size(); i++) {
            Answer answer = worked.get(i).answer;
            Map<String, String> row = new LinkedHashMap<>(
                    Map.of(range.name(), Figure.plain(range.values().get(i))));
            answer.figures.forEach(figure -> row.putIfAbsent(figure.key(), figure.text()));
            answer.words.forEach(row::putIfAbsent);
            if (explain) {
                answer.explanation().forEach(step -> row.putIfAbsent(step.symbol(), Figure.plain(step.value())));
            }
            columns.addAll(row.keySet());
            row.put("", answer.vacuous().isPresent() ? "vacuous" : "");
            cells.add(row);
        }
        columns.add("");
        List<List<String>> rows = new ArrayList<>(List.of(List.copyOf(columns)));
        cells.forEach(row -> rows.add(
                columns.stream().map(column -> row.getOrDefault(column, "-")).toList()));
        return new Text().paragraph(bound.sentence).line("").table(indented(rows, row -> row));
    }

    private Json json(Worked one, Json json) {
        Answer answer = one.answer;
        one.given.forEach((name, text) -> {
            try {
                json.putNumber(name, new BigDecimal(text.strip()).doubleValue());
            } catch (NumberFormatException wordOrList) {
                json.put(name, text);
            }
        });
        answer.figures.forEach(figure -> json.putNumber(figure.key(), figure.value()));
        answer.words.forEach(json::put);
        json.put("vacuous", answer.vacuous().isPresent());
        answer.vacuous().ifPresent(reason -> json.put("reason", reason));
        answer.details.accept(json);
        if (explain) {
            json.putObjects("steps", answer.explanation(), Worksheet::json);
        }
        return json.putStrings("notes", answer.notes);
    }

    private static Json json(Quantity step) {
        Json json = new Json().put("symbol", step.symbol());
        return json.putNumber("value", step.value()).put("meaning", step.meaning());
    }

    /** A row of cells for each item, after an empty column. */
    private static <T> List<List<String>> indented(List<T> items, Function<T, List<String>> cells) {
        return items.stream()
                .map(cells)
                .map(row -> Stream.concat(Stream.of(""), row.stream()).toList())
                .toList();
    }
}

package dev.mercer.cli.bound;

import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.Text;
import dev.mercer.theory.Quantity;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A bound worked out for one set of options, or for each value of a range, and laid out as text or JSON.
 *
 * @param single the answer, unless an option was a range
 * @param series that range, or the curve along which the single answer is the best
 */
public record Worksheet(Bound bound, Optional<Worked> single, Optional<Tabulation> series, boolean explain) {
    record Worked(Map<String, String> given, Answer answer) {
        static Worked of(Bound bound, Arguments arguments) {
            return new Worked(arguments.used(), bound.answer(arguments));
        }
    }

    public static Worksheet compute(Bound bound, Arguments arguments, boolean explain) {
        Optional<Tabulation> ranged =
                arguments.sweep().map(range -> Tabulation.compute(bound, arguments, range, explain));
        if (ranged.isPresent()) {
            return new Worksheet(bound, Optional.empty(), ranged, explain);
        }
        Worked one = Worked.of(bound, arguments);
        Optional<Tabulation> curve = one.answer
                .curve
                .filter(range -> range.values().size() > 1)
                .map(range -> Tabulation.compute(bound, arguments.withoutLimitOn(range), range, false));
        return new Worksheet(bound, Optional.of(one), curve, explain);
    }

    public Text text() {
        Text text = single.map(one -> single(one.answer)).orElseGet(() -> new Text().paragraph(bound.sentence));
        series.ifPresent(range -> text.line("").table(indented(range.table(), row -> row)));
        List<Worked> worked =
                single.map(List::of).orElseGet(() -> series.orElseThrow().worked());
        Map<String, String> given = new LinkedHashMap<>(worked.get(0).given);
        series.ifPresent(range -> given.remove(range.range().name()));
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
        single.ifPresent(one -> json(one, json));
        series.ifPresent(range -> json.put("range", range.range().name())
                .putObjects(single.isPresent() ? "curve" : "table", range.worked(), one -> json(one, new Json())));
        return json.put("statement", bound.formula)
                .putStrings("assumptions", bound.assumptions)
                .put("citation", bound.citation);
    }

    private Text single(Answer answer) {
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

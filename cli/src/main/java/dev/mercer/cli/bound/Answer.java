package dev.mercer.cli.bound;

import dev.mercer.cli.print.Json;
import dev.mercer.theory.Quantity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What one computation of a bound gives, before it is laid out. */
final class Answer {
    final String sentence;
    final List<Figure> figures = new ArrayList<>();
    final Set<String> asides = new HashSet<>();
    Optional<Sweep> curve = Optional.empty();
    final Map<String, String> words = new LinkedHashMap<>();
    final List<String> vacuity = new ArrayList<>();
    final List<String> notes = new ArrayList<>();
    final List<Supplier<List<Quantity>>> steps = new ArrayList<>();

    /** A table printed under the figures, and the same as JSON members. */
    final List<List<String>> table = new ArrayList<>();

    Consumer<Json> details = json -> {};

    Answer(String sentence) {
        this.sentence = sentence;
    }

    /** The end of a sentence that is false with a chance of at most {@code delta}. */
    static String exceptWith(double delta) {
        return ", except with probability at most " + Figure.atMost(delta) + ".";
    }

    Answer with(Figure figure) {
        figures.add(figure);
        return this;
    }

    /** Adds a figure in other units than the rest, which a drawing therefore leaves out. */
    Answer aside(Figure figure) {
        asides.add(figure.key());
        return with(figure);
    }

    /** Names the values of another option along which the answer was the best. */
    Answer bestAlong(Sweep values) {
        curve = Optional.of(values);
        return this;
    }

    Answer atMost(String key, double value, String meaning) {
        return with(Figure.atMost(key, value, meaning));
    }

    Answer atLeast(String key, double value, String meaning) {
        return with(Figure.atLeast(key, value, meaning));
    }

    Answer about(String key, double value, String meaning) {
        return with(Figure.of(key, value, meaning));
    }

    Answer with(String key, String word) {
        words.put(key, word);
        return this;
    }

    Answer withList(String key, double[] values) {
        String cells = Arrays.stream(values).mapToObj(Figure::plain).collect(Collectors.joining("  "));
        return withTable(List.of(List.of(key, cells)), json -> json.put(key, values));
    }

    Answer withTable(List<List<String>> rows, Consumer<Json> members) {
        table.addAll(rows);
        details = details.andThen(members);
        return this;
    }

    Answer vacuousIf(boolean vacuous, String reason) {
        if (vacuous) {
            vacuity.add(reason);
        }
        return this;
    }

    Answer noteIf(boolean applies, String note) {
        if (applies) {
            notes.add(note);
        }
        return this;
    }

    /** Adds intermediate quantities, which are computed only for {@code --explain}. */
    Answer explainedBy(Supplier<List<Quantity>> quantities) {
        steps.add(quantities);
        return this;
    }

    /** Why the answer says nothing, if that is so. A figure past the doubles always makes it so. */
    Optional<String> vacuous() {
        Figure first = figures.get(0);
        return first.value() < Double.POSITIVE_INFINITY
                ? vacuity.stream().findFirst()
                : Optional.of("no finite value of " + first.key() + " can be computed");
    }

    List<Quantity> explanation() {
        return steps.stream().flatMap(step -> step.get().stream()).toList();
    }
}

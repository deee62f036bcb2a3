package dev.mercer.cli.bound;

import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.Text;
import dev.mercer.internal.columns.Names;
import dev.mercer.numeric.InputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The list of bounds, and each one's help. */
public final class Catalogue {
    final List<Bound> bounds = new ArrayList<>();

    final NumberedResults results;

    public Catalogue() {
        SampleBounds.addTo(this);
        SpaceBounds.addTo(this);
        ApproximationBounds.addTo(this);
        EntropyBounds.addTo(this);
        RiskBounds.addTo(this);
        OperatorBounds.addTo(this);
        results = new NumberedResults(name -> computing(name).orElseThrow());
    }

    /** Adds a bound, for the caller to fill in. */
    Bound add(String name, String sentence) {
        Bound bound = new Bound(name, sentence);
        bounds.add(bound);
        return bound;
    }

    /** A bound by its name, or a result by its number. */
    public Bound named(String name) {
        return results.named(name).or(() -> computing(name)).orElseThrow(() -> {
            String names = bounds.stream().map(bound -> bound.name).collect(Collectors.joining(", "));
            return new InputException(Names.quoted(name)
                    + " is not a bound, nor one of the numbered results that 'mercer bound' lists. The bounds are "
                    + names + ".");
        });
    }

    private Optional<Bound> computing(String name) {
        return bounds.stream()
                .filter(bound -> bound.name.equalsIgnoreCase(name))
                .findFirst();
    }

    public Text text() {
        Text text = new Text();
        bounds.forEach(bound -> text.row(bound.name, bound.sentence, "[" + bound.citation + "]"));
        text.line("").line("Each numbered result also answers to its number.");
        Map<String, List<String>> byPart = results.all.stream()
                .collect(Collectors.groupingBy(
                        NumberedResults.Result::part,
                        LinkedHashMap::new,
                        Collectors.mapping(result -> result.bound().name, Collectors.toList())));
        byPart.forEach((part, names) -> text.line("").line(part + ":").paragraph(String.join(", ", names)));
        return text.line("").line("'mercer bound NAME' gives one's statement, its options and an example.");
    }

    public Json json() {
        return new Json()
                .putObjects("bounds", bounds, Catalogue::json)
                .putObjects("results", results.all, result -> json(result.bound()));
    }

    /** What {@link #help} says, but for the options. */
    public static Json json(Bound bound) {
        return new Json()
                .put("name", bound.name)
                .put("summary", bound.sentence)
                .put("statement", bound.formula)
                .putStrings("assumptions", bound.assumptions)
                .put("citation", bound.citation)
                .put("use", bound.use.isEmpty() ? null : bound.use)
                .put("example", example(bound).isEmpty() ? null : example(bound));
    }

    public static Text help(Bound bound) {
        Text text = statement(
                bound, bound.computable() ? new Text().paragraph(bound.sentence).line("") : new Text());
        if (!bound.use.isEmpty()) {
            text.row("Use", bound.use);
        }
        if (!bound.computable()) {
            return bound.command.isEmpty()
                    ? text
                    : text.line("").line("Computed by:").line("  " + bound.command);
        }
        text.line("").line("Options:");
        bound.parameters.stream()
                .filter(parameter -> !bound.preset.contains(parameter.option()))
                .forEach(parameter -> text.row("  " + parameter.option(), parameter.meaning()));
        if (bound.parameters.containsAll(Question.PARAMETERS)) {
            text.line("  Give two of --m, --epsilon and --delta; the third is solved for.");
        }
        Predicate<Choice<?>> made =
                choice -> bound.preset.contains(choice.parameter().option());
        // A spectrum stands in place of a kernel.
        bound.choices.stream()
                .filter(choice -> !(choice.equals(KernelClasses.KERNEL) && made.test(KernelClasses.SPECTRUM)))
                .sorted(Comparator.comparing(choice -> !made.test(choice)))
                .forEach(choice -> describe(choice, bound.preset, text));
        String manners = "One option may be a range, such as 1e2..1e8 or 0.1..0.5:5, for a table, which --csv FILE"
                + " writes and --svg FILE draws. --explain prints the intermediate quantities, and --json one JSON object.";
        return text.line("").paragraph(manners).line("").line("Example:").line("  " + example(bound));
    }

    /** Adds what the bound says, what it assumes and where it comes from. */
    static Text statement(Bound bound, Text text) {

        return text.row("Statement", bound.formula)
                .list("Assumes", bound.assumptions)
                .row("Source", bound.citation)
                .row(
                        "Same number",
                        bound.namesakes.isEmpty() ? List.of() : List.of(String.join(", ", bound.namesakes)));
    }

    /** Of a choice that the {@code preset} has made, only the options that are left. */
    private static void describe(Choice<?> choice, List<String> preset, Text text) {
        Parameter picker = choice.parameter();
        if (preset.contains(picker.option())) {
            choice.alternatives().stream()
                    .filter(alternative -> preset.contains(alternative.word()))
                    .flatMap(alternative -> alternative.parameters().stream())
                    .forEach(parameter -> text.row("  " + parameter.option(), parameter.meaning()));
            return;
        }
        text.line("").line(picker.option() + ", " + picker.meaning() + ":");
        Set<Parameter> parameters = new LinkedHashSet<>();
        for (Choice.Alternative<?> alternative : choice.alternatives()) {
            List<Parameter> own = alternative.parameters();
            String options = own.stream().map(Parameter::option).collect(Collectors.joining(" ", " (", ")"));
            text.row("  " + alternative.word(), alternative.meaning() + (own.isEmpty() ? "" : options));
            parameters.addAll(own);
        }
        parameters.forEach(parameter -> text.row("    " + parameter.option(), parameter.meaning()));
    }

    private static String example(Bound bound) {
        return bound.computable() ? "mercer bound " + bound.name + " " + bound.example : bound.command;
    }
}

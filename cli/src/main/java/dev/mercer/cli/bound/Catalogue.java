package dev.mercer.cli.bound;

import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.Text;
import dev.mercer.internal.columns.Names;
import dev.mercer.numeric.InputException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The list of bounds, and each one's help. */
public final class Catalogue {
    final List<Bound> bounds = new ArrayList<>();

    public Catalogue() {
        SampleBounds.addTo(this);
        SpaceBounds.addTo(this);
        ApproximationBounds.addTo(this);
        EntropyBounds.addTo(this);
        RiskBounds.addTo(this);
    }

    /** Adds a bound, for the caller to fill in. */
    Bound add(String name, String sentence) {
        Bound bound = new Bound(name, sentence);
        bounds.add(bound);
        return bound;
    }

    public Bound named(String name) {
        for (Bound bound : bounds) {
            if (bound.name.equalsIgnoreCase(name)) {
                return bound;
            }
        }
        String names = bounds.stream().map(bound -> bound.name).collect(Collectors.joining(", "));
        throw new InputException(Names.quoted(name) + " is not a bound. The bounds are " + names + ".");
    }

    public Text text() {
        Text text = new Text();
        bounds.forEach(bound -> text.row(bound.name, bound.sentence, "[" + bound.citation + "]"));
        return text.line("").line("'mercer bound NAME' gives a bound's statement, its options and an example.");
    }

    public Json json() {
        return new Json().putObjects("bounds", bounds, Catalogue::json);
    }

    private static Json json(Bound bound) {
        return new Json()
                .put("name", bound.name)
                .put("summary", bound.sentence)
                .put("citation", bound.citation)
                .put("example", example(bound));
    }

    public static Text help(Bound bound) {
        Text text = statement(bound, new Text().paragraph(bound.sentence).line(""));
        text.line("").line("Options:");
        bound.parameters.forEach(parameter -> text.row("  " + parameter.option(), parameter.meaning()));
        if (bound.parameters.containsAll(Question.PARAMETERS)) {
            text.line("  Give two of --m, --epsilon and --delta; the third is solved for.");
        }
        bound.choices.forEach(choice -> describe(choice, text));
        String manners = "One option may be a range, such as 1e2..1e8 or 0.1..0.5:5, for a table. --explain prints the "
                + "intermediate quantities, and --json one JSON object.";
        return text.line("").paragraph(manners).line("").line("Example:").line("  " + example(bound));
    }

    /** Adds what the bound says, what it assumes and where it comes from. */
    static Text statement(Bound bound, Text text) {

        return text.row("Statement", bound.formula)
                .list("Assumes", bound.assumptions)
                .row("Source", bound.citation);
    }

    private static void describe(Choice<?> choice, Text text) {
        Parameter picker = choice.parameter();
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
        return "mercer bound " + bound.name + " " + bound.example;
    }
}

package dev.mercer.cli.bound;

import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.Text;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The list of bounds, and each one's help. */
public final class Catalogue {
    private Catalogue() {}

    public static Text text() {
        Text text = new Text();
        Bound.all().forEach(bound -> text.row(bound.name(), bound.sentence(), "[" + bound.citation() + "]"));
        return text.line("").line("'mercer bound NAME' gives a bound's statement, its options and an example.");
    }

    public static Json json() {
        return new Json().putObjects("bounds", Bound.all(), Catalogue::json);
    }

    private static Json json(Bound bound) {
        return new Json()
                .put("name", bound.name())
                .put("summary", bound.sentence())
                .put("citation", bound.citation())
                .put("example", example(bound));
    }

    public static Text help(Bound bound) {
        Text text = statement(bound, new Text().paragraph(bound.sentence()).line(""));
        text.line("").line("Options:");
        bound.parameters().forEach(parameter -> text.row("  " + parameter.option(), parameter.meaning()));
        if (bound.parameters().containsAll(Question.PARAMETERS)) {
            text.line("  Give two of --m, --epsilon and --delta; the third is solved for.");
        }
        bound.choices().forEach(choice -> describe(choice, text));
        return text.line("")
                .paragraph(
                        "One option may be a range, such as 1e2..1e8 or 0.1..0.5:5, for a table. --explain prints the "
                                + "intermediate quantities, and --json one JSON object.")
                .line("")
                .line("Example:")
                .line("  " + example(bound));
    }

    /** Adds what the bound says, what it assumes and where it comes from. */
    static Text statement(Bound bound, Text text) {
        List<String> assumptions =
                bound.assumptions().stream().map(each -> "- " + each).toList();
        return text.row("Statement", bound.formula())
                .row("Assumes", assumptions)
                .row("Source", bound.citation());
    }

    private static void describe(Choice<?> choice, Text text) {
        text.line("")
                .line(choice.parameter().option() + ", " + choice.parameter().meaning() + ":");
        Set<Parameter> parameters = new LinkedHashSet<>();
        for (Choice.Alternative<?> alternative : choice.alternatives()) {
            String options =
                    alternative.parameters().stream().map(Parameter::option).collect(Collectors.joining(" "));
            text.row(
                    "  " + alternative.word(), alternative.meaning() + (options.isEmpty() ? "" : " (" + options + ")"));
            parameters.addAll(alternative.parameters());
        }
        parameters.forEach(parameter -> text.row("    " + parameter.option(), parameter.meaning()));
    }

    private static String example(Bound bound) {
        return "mercer bound " + bound.name() + " " + bound.example();
    }
}

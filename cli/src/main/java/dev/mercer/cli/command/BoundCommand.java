package dev.mercer.cli.command;

import dev.mercer.cli.bound.Arguments;
import dev.mercer.cli.bound.Bound;
import dev.mercer.cli.bound.Catalogue;
import dev.mercer.cli.bound.Tabulation;
import dev.mercer.cli.bound.Worksheet;
import dev.mercer.cli.print.Terminal;
import dev.mercer.cli.print.Text;
import dev.mercer.internal.store.AtomicFile;
import dev.mercer.numeric.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code mercer bound}: lists the papers' bounds, or computes one. */
@Command(
        description = {
            "Computes a bound of Cucker and Smale (2002) or of Williamson, Smola and Schölkopf (1999).",
            "With no NAME it lists them. NAME may also be a result's number, such as theorem-d, lemma-9.1 or iii-proposition-8. 'mercer"
                    + " bound NAME' gives one's statement and options. Whichever of --m, --epsilon and --delta is left out is solved for."
                    + " One option may be a range, such as 1e2..1e8 or 0.1..0.5:5, which gives a table."
        },
        footer = {
            "  mercer bound hoeffding --M 0.5 --m 1000 --delta 0.05",
            "  mercer bound theorem-c-star --M 2 --cover ball --N 3 --R 1 --m 1e2..1e8 --delta 0.05 --svg c.svg",
            "  mercer bound theorem-9.4",
            "  mercer bound entropy --kernel gaussian --d 2 --s 0.5 --R 1 --epsilon 0.1 --explain"
        })
final class BoundCommand extends Subcommand {
    @Parameters(paramLabel = "NAME --OPTION VALUE", description = "A bound and its options.")
    private List<String> words = new ArrayList<>();

    @Option(names = "--explain", description = "Print each intermediate quantity.")
    private boolean explain;

    @Option(names = "--csv", paramLabel = "FILE", description = "Write a range's table, unrounded.")
    private @Nullable Path csv;

    @Option(names = "--svg", paramLabel = "FILE", description = "Draw a range's figures.")
    private @Nullable Path svg;

    @Override
    public ExitStatus run(Terminal terminal) throws IOException {
        Catalogue catalogue = new Catalogue();
        boolean json = words.removeAll(List.of("--json")) || json();
        boolean steps = words.removeAll(List.of("--explain")) || explain;
        boolean wantsHelp = words.removeAll(List.of("--help", "-h"));
        Optional<Path> table = file("--csv", csv);
        Optional<Path> drawing = file("--svg", svg);
        OutputChecks.reading().check("--csv", table.orElse(null)).check("--svg", drawing.orElse(null));
        boolean writes = table.isPresent() || drawing.isPresent();
        // A result may be named in several words, as in 'theorem 9.4'.
        List<String> name =
                words.stream().takeWhile(word -> !word.startsWith("-")).toList();
        List<String> options = words.subList(name.size(), words.size());
        if (words.isEmpty() && !writes) {
            return finish(terminal, json ? catalogue.json() : catalogue.text(), List.of());
        } else if (name.isEmpty()) {
            throw new InputException("name a bound first; 'mercer bound' lists them");
        }
        Bound bound = catalogue.named(String.join("-", name));
        if (wantsHelp || (options.isEmpty() && !writes)) {
            return finish(terminal, json ? Catalogue.json(bound) : Catalogue.help(bound), List.of());
        }
        Worksheet sheet = Worksheet.compute(bound, Arguments.parse(bound, options), steps);
        if (writes) {
            Tabulation series = sheet.series()
                    .orElseThrow(() ->
                            new InputException("--csv and --svg need one option as a range, such as --m 1e2..1e8"));
            table.ifPresent(path -> AtomicFile.write(path, series::writeCsv));
            drawing.ifPresent(path ->
                    AtomicFile.write(path, out -> out.write(series.svg().getBytes(StandardCharsets.UTF_8))));
        }
        List<Path> saved = Stream.concat(table.stream(), drawing.stream()).toList();
        Text text = sheet.text();
        saved.forEach(path -> text.line("Saved " + path + "."));
        return finish(terminal, json ? sheet.json() : text, List.of());
    }

    /** Takes an option out of the words that follow the bound's name, where picocli has left it. */
    private Optional<Path> file(String option, @Nullable Path before) {
        for (int i = 0; i < words.size(); i++) {
            if (words.get(i).startsWith(option + "=")) {
                return Optional.of(Path.of(words.remove(i).substring(option.length() + 1)));
            } else if (words.get(i).equals(option)) {
                words.remove(i);
                if (i == words.size() || words.get(i).startsWith("--")) {
                    throw new InputException(option + " needs the name of a file to write");
                }
                return Optional.of(Path.of(words.remove(i)));
            }
        }
        return Optional.ofNullable(before);
    }
}

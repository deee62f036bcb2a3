package dev.mercer.cli.command;

import dev.mercer.cli.bound.Arguments;
import dev.mercer.cli.bound.Bound;
import dev.mercer.cli.bound.Catalogue;
import dev.mercer.cli.bound.Worksheet;
import dev.mercer.cli.print.Terminal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code mercer bound}: lists the papers' bounds, or computes one. */
@Command(
        description = {
            "Computes a bound of Cucker and Smale (2002) or of Williamson, Smola and Schölkopf (1999).",
            "With no NAME it lists them, and 'mercer bound NAME --help' gives one's options. Whichever of --m, --epsilon "
                    + "and --delta is left out is solved for. One option may be a range, FIRST..LAST or FIRST..LAST:COUNT, "
                    + "which gives a table."
        },
        footer = {
            "  mercer bound hoeffding --M 0.5 --m 1000 --delta 0.05",
            "  mercer bound theorem-c-star --M 2 --cover ball --N 3 --R 1 --m 1e2..1e8 --delta 0.05",
            "  mercer bound entropy --kernel gaussian --d 2 --s 0.5 --R 1 --epsilon 0.1 --explain"
        })
final class BoundCommand extends Subcommand {
    @Parameters(paramLabel = "NAME --OPTION VALUE", description = "A bound and its options.")
    private List<String> words = new ArrayList<>();

    @Option(names = "--explain", description = "Print each intermediate quantity.")
    private boolean explain;

    @Override
    public ExitStatus run(Terminal terminal) throws IOException {
        Catalogue catalogue = new Catalogue();
        boolean json = words.removeAll(List.of("--json")) || json();
        boolean steps = words.removeAll(List.of("--explain")) || explain;
        boolean wantsHelp = words.removeAll(List.of("--help", "-h"));
        if (words.isEmpty()) {
            return finish(terminal, json ? catalogue.json() : catalogue.text(), List.of());
        }
        Bound bound = catalogue.named(words.remove(0));
        if (wantsHelp || (words.isEmpty() && !json)) {
            return finish(terminal, Catalogue.help(bound), List.of());
        }
        Worksheet sheet = Worksheet.compute(bound, Arguments.parse(bound, words), steps);
        return finish(terminal, json ? sheet.json() : sheet.text(), List.of());
    }
}

package dev.mercer.cli.command;

import dev.mercer.cli.print.Printable;
import dev.mercer.cli.print.Terminal;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Option;

/**
 * One command of {@code mercer}. A subclass declares its options with picocli's annotations, and puts examples in its
 * {@code @Command}'s footer. The help lists them as they are declared, and then the shared ones, which have an
 * {@code order}. A command reports bad input by throwing {@link dev.mercer.numeric.InputException}.
 */
public abstract class Subcommand {
    @Option(names = "--json", order = 998, description = "Print one JSON object.")
    private boolean json;

    @Option(
            names = {"-h", "--help"},
            order = 999,
            usageHelp = true,
            description = "Print this help.")
    boolean help;

    /** Does the work, once the options are filled in. */
    public abstract ExitStatus run(Terminal terminal) throws IOException;

    /** Whether {@code --json} was given. */
    final boolean json() {
        return json;
    }

    /** Prints a result and then its notes, as a command that succeeds ends. */
    static ExitStatus finish(Terminal terminal, Printable result, List<String> notes) throws IOException {
        terminal.print(result);
        terminal.notes(notes);
        return ExitStatus.SUCCESS;
    }
}

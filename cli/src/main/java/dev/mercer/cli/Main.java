package dev.mercer.cli;

import dev.mercer.cli.command.Commands;
import dev.mercer.cli.command.ExitStatus;
import dev.mercer.cli.command.Subcommand;
import dev.mercer.cli.print.Terminal;
import dev.mercer.cli.print.Text;
import dev.mercer.internal.loops.Blas;
import dev.mercer.model.Mercer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;

/** The entry point of the {@code mercer} process. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws IOException {
        Locale.setDefault(Locale.ROOT);
        String rehearsal = System.getProperty("mercer.rehearse");
        if (rehearsal == null) {
            System.exit(run(Terminal.ofProcess(), args));
        } else {
            Rehearsal.run(Path.of(rehearsal));
        }
    }

    /** Runs one command line, and turns whatever goes wrong into one line and the exit status that it returns. */
    public static int run(Terminal terminal, String... args) {
        try {
            return dispatch(terminal, args).code();
        } catch (IOException | RuntimeException | Error e) {
            return Failures.report(e, terminal).code();
        } finally {
            terminal.endProgress();
        }
    }

    private static ExitStatus dispatch(Terminal terminal, String[] args) throws IOException {
        String first = args.length == 0 ? "--help" : args[0];
        switch (first) {
            case "--version", "-V" -> terminal.print(new Text().line("mercer " + Mercer.version()));
            case "--help", "-h" -> terminal.print(Commands.overview());
            case "completion" -> terminal.print(Commands.completion());
            case "help" -> {
                return dispatch(terminal, args.length == 1 ? new String[0] : new String[] {args[1], "--help"});
            }
            default -> {
                return run(Commands.named(first), terminal, Arrays.copyOfRange(args, 1, args.length));
            }
        }
        return ExitStatus.SUCCESS;
    }

    private static ExitStatus run(Commands command, Terminal terminal, String[] args) throws IOException {
        VectorModule.preload(command.predicts());
        // A support vector machine needs no OpenBLAS, and loading it would take a core from reading the table.
        if (command.solves() && !List.of(args).contains("svm")) {
            Blas.preload();
        }

        CommandLine parser = command.parser();
        if (parser.parseArgs(args).isUsageHelpRequested()) {
            // Help reads better with a space than with picocli's = between an option and its value.
            parser.setSeparator(" ");
            terminal.print(new Text().lines(parser.getUsageMessage(Ansi.OFF)));
            return ExitStatus.SUCCESS;
        }

        VectorModule.load();
        return parser.<Subcommand>getCommand().run(terminal);
    }
}

package dev.mercer.cli;

import dev.mercer.cli.command.Commands;
import dev.mercer.cli.command.ExitStatus;
import dev.mercer.cli.print.Flags;
import dev.mercer.cli.print.Terminal;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.text.Bytes;
import dev.mercer.numeric.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Words each kind of failure as one line. */
final class Failures {
    private Failures() {}

    static ExitStatus report(Throwable failure, Terminal terminal) {
        Throwable e = failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
        if (e instanceof InputException refusal) {
            terminal.error(refusal.note().in(Flags.WORDING));
            return ExitStatus.BAD_INPUT;
        } else if (e instanceof NoSuchFileException missing) {
            terminal.error(missing.getFile() + ": no such file or folder");
            return ExitStatus.BAD_INPUT;
        } else if (e instanceof AccessDeniedException denied) {
            terminal.error(denied.getFile() + ": permission denied");
            return ExitStatus.BAD_INPUT;
        } else if (e instanceof FileSystemException) {
            terminal.error(String.valueOf(e.getMessage()));
            return ExitStatus.BAD_INPUT;
        } else if (e instanceof OutOfMemoryError) {
            terminal.error("ran out of memory, with "
                    + Bytes.describe((double) Runtime.getRuntime().maxMemory())
                    + " for data. Allow more with --memory, or use fewer rows or columns.");
            return ExitStatus.BAD_INPUT;
        } else if (e instanceof IOException) {
            // A reader that has seen enough, such as head, closes the pipe: that needs no comment.
            if (!"Broken pipe".equals(e.getMessage())) {
                terminal.error(
                        failure instanceof UncheckedIOException
                                ? String.valueOf(failure.getMessage())
                                : "cannot write the output: " + e.getMessage());
            }
        } else if (System.getenv("MERCER_DEBUG") == null) {
            terminal.error("failed unexpectedly: " + e + ". Set MERCER_DEBUG=1 to see where.");
        } else {
            terminal.trace(failure);
        }
        return ExitStatus.FAILURE;
    }

    static String usage(ParameterException e, Commands command) {
        String help = "see 'mercer " + command.word() + " --help'";
        if (e instanceof UnmatchedArgumentException unmatched) {
            String word = unmatched.getUnmatched().get(0);
            if (!word.startsWith("-") || word.length() == 1) {
                return "did not expect " + Names.quoted(word) + "; " + help;
            }
            Names options = new Names(
                    List.copyOf(e.getCommandLine().getCommandSpec().optionsMap().keySet()));
            String advice = options.advice(word);
            return command.word() + " has no option " + Names.quoted(word) + "; "
                    + (advice.endsWith("?") ? advice : help);
        } else if (e instanceof OverwrittenOptionException twice
                && twice.getOverwritten() instanceof OptionSpec option) {
            return option.longestName() + " is given twice; give it once";
        } else if (e instanceof MissingParameterException missing
                && !missing.getMissing().isEmpty()) {
            ArgSpec first = missing.getMissing().get(0);
            String needed = first instanceof OptionSpec option ? option.longestName() + " " : "";
            return command.word() + " needs " + needed + first.paramLabel() + "; " + help;
        } else if (e.getCause() instanceof TypeConversionException && e.getArgSpec() instanceof OptionSpec option) {
            String expected = expected(option.auxiliaryTypes()[0]);
            if (!expected.isEmpty()) {
                return option.longestName() + " must be " + expected + ", got " + Names.quoted(e.getValue());
            }
        }
        return e.getMessage() + "; " + help;
    }

    /** Empty for a type whose converter words its own complaint. */
    private static String expected(Class<?> type) {
        if (type.isEnum()) {
            List<String> names = new ArrayList<>();
            for (Object constant : type.getEnumConstants()) {
                names.add(constant.toString().toLowerCase(Locale.ROOT));
            }
            return "one of " + String.join(", ", names);
        } else if (type == Double.class || type == double.class) {
            return "a number";
        }
        return List.of(Integer.class, int.class, Long.class, long.class).contains(type) ? "a whole number" : "";
    }
}

package dev.mercer.cli;

import dev.mercer.cli.command.ExitStatus;
import dev.mercer.cli.print.Flags;
import dev.mercer.cli.print.Terminal;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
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
        Optional<String> refusal = refusal(e);
        if (refusal.isPresent()) {
            terminal.error(refusal.get());
            return ExitStatus.BAD_INPUT;
        } else if (e instanceof IOException) {
            // A reader that has seen enough, such as head, closes the pipe: that needs no comment.
            if (!"Broken pipe".equals(e.getMessage())) {
                String message = String.valueOf(failure.getMessage());
                terminal.error(
                        failure instanceof UncheckedIOException ? message : "cannot write the output: " + message);
            }
        } else if (System.getenv("MERCER_DEBUG") == null) {
            terminal.error("failed unexpectedly: " + e + ". Set MERCER_DEBUG=1 to see where.");
        } else {
            terminal.trace(failure);
        }
        return ExitStatus.FAILURE;
    }

    /** Empty for a failure that the user's options and files do not explain. */
    private static Optional<String> refusal(@Nullable Throwable e) {
        if (e instanceof InputException refusal) {
            return Optional.of(refusal.note().in(Flags.WORDING));
        } else if (e instanceof ParameterException misuse) {
            return Optional.of(usage(misuse));
        } else if (e instanceof NoSuchFileException missing) {
            return Optional.of(missing.getFile() + ": no such file or folder");
        } else if (e instanceof AccessDeniedException denied) {
            return Optional.of(denied.getFile() + ": permission denied");
        } else if (e instanceof OutOfMemoryError) {
            String heap = Words.bytes((double) Runtime.getRuntime().maxMemory());
            return Optional.of("ran out of memory, with " + heap
                    + " for data. Allow more with --memory, or use fewer rows or columns.");
        }
        return e instanceof FileSystemException ? Optional.of(String.valueOf(e.getMessage())) : Optional.empty();
    }

    private static String usage(ParameterException e) {
        CommandSpec spec = e.getCommandLine().getCommandSpec();
        String command = spec.name().substring("mercer ".length());
        String help = "see '" + spec.name() + " --help'";
        if (e instanceof UnmatchedArgumentException unmatched) {
            String word = unmatched.getUnmatched().get(0);
            if (!word.startsWith("-") || word.length() == 1) {
                return "did not expect " + Names.quoted(word) + "; " + help;
            }
            // A bound's options are symbols of a letter or two, so only a slip of case can be told from another symbol.
            Optional<String> slip = otherCase(spec, word).map(other -> other.longestName() + " " + other.paramLabel());
            String advice = command.startsWith("bound ")
                    ? slip.map(other -> "did you mean " + other + "?").orElse("")
                    : new Names(List.copyOf(spec.optionsMap().keySet())).advice(word);
            return command + " has no option " + Names.quoted(word) + "; " + (advice.endsWith("?") ? advice : help);
        } else if (e instanceof OverwrittenOptionException twice
                && twice.getOverwritten() instanceof OptionSpec option) {
            String name = option.longestName();
            Optional<String> other = otherCase(spec, name).map(OptionSpec::longestName);
            String hint = other.map(twin -> ". Capitals matter: " + twin + " is not " + name)
                    .orElse("");
            return name + " is given twice; give it once" + hint;
        } else if (e instanceof MissingParameterException missing
                && !missing.getMissing().isEmpty()) {
            ArgSpec first = missing.getMissing().get(0);
            String needed = first instanceof OptionSpec option ? option.longestName() + " " : "";
            return command + " needs " + needed + first.paramLabel() + "; " + help;
        } else if (e.getCause() instanceof TypeConversionException && e.getArgSpec() instanceof OptionSpec option) {
            String expected = expected(option.auxiliaryTypes()[0]);
            if (!expected.isEmpty()) {
                return option.longestName() + " must be " + expected + ", got " + Names.quoted(e.getValue());
            }
        }
        return e.getMessage() + "; " + help;
    }

    /** {@code --M} for {@code --m}, if the command has it. */
    private static Optional<OptionSpec> otherCase(CommandSpec spec, String name) {
        return spec.options().stream()
                .filter(option -> name.equalsIgnoreCase(option.longestName()) && !name.equals(option.longestName()))
                .findFirst();
    }

    /** Empty for a type whose converter words its own complaint. */
    private static String expected(Class<?> type) {
        if (type.isEnum()) {
            return Stream.of(type.getEnumConstants())
                    .map(constant -> constant.toString().toLowerCase(Locale.ROOT))
                    .collect(Collectors.joining(", ", "one of ", ""));
        } else if (type == Double.class || type == double.class) {
            return "a number";
        }
        return List.of(Integer.class, int.class, Long.class, long.class).contains(type) ? "a whole number" : "";
    }
}

package dev.mercer.cli;

import dev.mercer.numeric.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Words each kind of failure as one line. */
final class Failures {
    private Failures() {}

    static ExitStatus report(Throwable failure, Terminal terminal) {
        Throwable e = failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
        if (e instanceof InputException) {
            terminal.error(String.valueOf(e.getMessage()));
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
                    + Figures.bytes(Runtime.getRuntime().maxMemory())
                    + " for data. Allow more with --memory, or use fewer rows or columns.");
            return ExitStatus.BAD_INPUT;
        } else if (e instanceof IOException) {
            // A reader that has seen enough, such as head, closes the pipe: that needs no comment.
            if (!"Broken pipe".equals(e.getMessage())) {
                terminal.error(String.valueOf(e.getMessage()));
            }
        } else if (System.getenv("MERCER_DEBUG") == null) {
            terminal.error("failed unexpectedly: " + e + ". Set MERCER_DEBUG=1 to see where.");
        } else {
            terminal.trace(failure);
        }
        return ExitStatus.FAILURE;
    }

    static String usage(ParameterException e, Commands command) {
        String help = "See 'mercer " + command.word() + " --help'.";
        if (e instanceof UnmatchedArgumentException unmatched) {
            String word = unmatched.getUnmatched().get(0);
            if (!unmatched.isUnknownOption()) {
                return "did not expect '" + word + "'. " + help;
            }
            List<String> near = unmatched.getSuggestions();
            return command.word() + " has no option " + word + ". "
                    + (near.isEmpty() ? help : "Did you mean " + String.join(" or ", near) + "?");
        }
        return e.getMessage() + ". " + help;
    }
}

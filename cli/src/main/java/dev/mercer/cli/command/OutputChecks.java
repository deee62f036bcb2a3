package dev.mercer.cli.command;

import dev.mercer.internal.store.AtomicFile;
import dev.mercer.numeric.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the files that a command will write before it does any work, so that a long job cannot end in a loss. */
final class OutputChecks {
    private final List<Path> inputs = new ArrayList<>();
    private final List<Path> outputs = new ArrayList<>();

    private OutputChecks() {}

    /** Starts from the files that the command reads; an option that was not given is null. */
    static OutputChecks reading(@Nullable Path... inputs) {
        OutputChecks checks = new OutputChecks();
        for (Path input : inputs) {
            if (input != null) {
                // Standard input may be redirected from the very file that is to be written.
                checks.inputs.add(input.toString().equals("-") ? Path.of("/dev/stdin") : input);
            }
        }
        return checks;
    }

    /** Refuses an output that is an input or an earlier output, under any name, or that has nowhere to go. */
    OutputChecks check(String option, @Nullable Path output) throws IOException {
        if (output == null) {
            return this;
        }
        String given = option + " " + output;
        AtomicFile.requireWritable(output);
        if (Files.exists(output) && !Files.isRegularFile(output)) {
            return this; // A device or a pipe holds nothing to lose.
        }
        for (Path input : inputs) {
            if (Files.exists(output) && Files.exists(input) && overwrites(output, input)) {
                throw new InputException(given + " would overwrite the command's own input: choose another name");
            }
        }
        Path real = Files.exists(output)
                ? output.toRealPath()
                : output.toAbsolutePath().resolveSibling(".").toRealPath().resolve(output.getFileName());
        if (outputs.contains(real)) {
            throw new InputException(given + " is already an output of this command: choose another name");
        }
        outputs.add(real);
        return this;
    }

    /** A folder is read as one table, so every file in it is an input. */
    private static boolean overwrites(Path output, Path input) throws IOException {
        return Files.isDirectory(input)
                ? output.toRealPath().startsWith(input.toRealPath())
                : Files.isSameFile(output, input);
    }
}

package dev.mercer.io;

import dev.mercer.numeric.InputException;
import dev.mercer.table.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps a command's output off its own input. */
public final class Outputs {
    private Outputs() {}

    /** Refuses an output that is one of the inputs under any name or link, or a file in a folder that is one. */
    public static void refuseToOverwrite(Path output, Path... inputs) {
        if (!Files.isRegularFile(output)) {
            return;
        }
        for (Path input : inputs) {
            Path file = Formats.isStandardInput(input) ? Path.of("/dev/stdin") : input;
            if (Files.exists(file) && holds(file, output)) {
                throw new InputException("the output " + Names.printable(output.toString())
                        + " is also an input, and would be overwritten; name another file");
            }
        }
    }

    private static boolean holds(Path input, Path output) {
        try {
            return Files.isDirectory(input)
                    ? ParquetFolder.isPart(output) && output.toRealPath().startsWith(input.toRealPath())
                    : Files.isSameFile(input, output);
        } catch (IOException e) {
            throw new InputException("cannot tell whether " + Names.printable(output + " is " + input), e);
        }
    }
}

package dev.mercer.cli;

import dev.mercer.cli.print.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** The entry point of the {@code mercer} process. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws IOException {
        Locale.setDefault(Locale.ROOT);
        String rehearsal = System.getProperty("mercer.rehearse");
        if (rehearsal == null) {
            System.exit(Cli.run(Terminal.ofProcess(), args));
        } else {
            Rehearsal.run(Path.of(rehearsal));
        }
    }
}

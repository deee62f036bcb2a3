package dev.mercer.cli;

import java.util.Locale;

/** The entry point of the {@code mercer} process. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Locale.setDefault(Locale.ROOT);
        VectorModule.load();
        System.exit(Cli.run(Terminal.ofProcess(), args));
    }
}

package dev.mercer.cli.print;

/** A command's result, for a person or for a program. */
public sealed interface Printable permits Text, Json {
    /** Whole lines, with control characters spelled out. */
    String printed();
}

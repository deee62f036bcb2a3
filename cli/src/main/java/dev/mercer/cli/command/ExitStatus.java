package dev.mercer.cli.command;

/** How a command ends. */
public enum ExitStatus {
    SUCCESS(0),
    FAILURE(1),
    /** The options or a file are at fault, and the message says how to mend them. */
    BAD_INPUT(2),
    /** A monitor has refuted the model's error. */
    ALARM(3);

    private final int code;

    ExitStatus(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }
}

package dev.mercer.cli.print;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Wording;

/** Words the library's notes for the command line, where each setting is an option. */
public final class Flags {
    public static final Wording WORDING = Flags::option;

    private Flags() {}

    private static String option(Note.Mention mention) {
        String option = "--" + mention.setting().key();
        if (mention.value().isEmpty()) {
            return option;
        }
        return switch (mention.setting()) {
            // A code for no data often starts with a dash.
            case MISSING -> option + "=" + mention.value();
            case AS_WRITTEN -> option + " " + Names.quoted(mention.value());
            default -> option + " " + mention.value();
        };
    }
}

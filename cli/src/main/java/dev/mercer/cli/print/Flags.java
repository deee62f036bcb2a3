package dev.mercer.cli.print;

import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Wording;
import java.util.List;

/** Words the library's notes for the command line, where each setting is an option. */
public final class Flags {
    public static final Wording WORDING = Flags::option;

    private Flags() {}

    public static List<String> of(List<Note> notes) {
        return WORDING.of(notes);
    }

    private static String option(Note.Mention mention) {
        String option = "--"
                + switch (mention.setting()) {
                    case DROPPED -> "drop";
                    case ONLY -> "features";
                    case READ_TARGET -> "target";
                    case HEAP -> "memory";
                    default -> mention.setting().key();
                };
        String value = mention.value();
        // A bare code for no data often starts with a dash.
        boolean joined = mention.setting() == Setting.MISSING && !value.startsWith("'");
        return value.isEmpty() ? option : option + (joined ? "=" : " ") + value;
    }
}

package dev.mercer.internal.text;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Words for the user. Where they name a {@link Setting}, each front end has its own {@link Wording} for it. */
public record Note(List<Part> parts) implements Serializable {
    private static final Pattern PLACEHOLDER = Pattern.compile("%s");

    /** A stretch of a note. */
    public sealed interface Part extends Serializable {}

    /** Text that reads the same everywhere. */
    public record Prose(String text) implements Part {}

    /** A setting, and the value to give it; that is empty if the note leaves it open, and quoted if it is a user's text. */
    public record Mention(Setting setting, String value) implements Part {}

    public Note {
        parts = List.copyOf(parts);
    }

    /** Plain text, which may be a user's own. */
    public static Note of(String text) {
        return new Note(List.of(new Prose(text)));
    }

    /**
     * Fills each {@code %s} of a literal template with a setting, a mention, another note, or any value's text. A user's
     * text belongs among the values, never in the template.
     */
    public static Note of(String template, Object... values) {
        String[] pieces = PLACEHOLDER.split(template, -1);
        if (pieces.length != values.length + 1) {
            throw new IllegalArgumentException(values.length + " values do not fill: " + template);
        }
        List<Part> parts = new ArrayList<>();
        for (int i = 0; i < pieces.length; i++) {
            parts.add(new Prose(pieces[i]));
            parts.addAll(i < values.length ? partsOf(values[i]) : List.of());
        }
        return new Note(parts);
    }

    private static List<Part> partsOf(Object value) {
        if (value instanceof Note note) {
            return note.parts;
        } else if (value instanceof Setting setting) {
            return List.of(setting.is(""));
        }
        return List.of(value instanceof Mention mention ? mention : new Prose(value.toString()));
    }

    public String in(Wording wording) {
        StringBuilder text = new StringBuilder();
        for (Part part : parts) {
            text.append(part instanceof Mention mention ? wording.of(mention) : ((Prose) part).text);
        }
        return text.toString();
    }

    /** The note in Java's terms. */
    @Override
    public String toString() {
        return in(Wording.JAVA);
    }

    public static List<Note> ofEach(List<String> texts) {
        return texts.stream().map(Note::of).toList();
    }
}

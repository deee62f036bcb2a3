package dev.mercer.internal.io.source;

import dev.mercer.internal.text.Note;
import dev.mercer.table.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One reading of one file.
 *
 * @param source the file's printable name
 * @param schema the columns and types to read, or null to read them all and work out their types
 * @param keep columns to copy as text
 * @param notes where the readers leave their sentences for the user
 */
public record Request(
        String source, ReadSettings settings, @Nullable Schema schema, List<String> keep, Set<Note> notes) {
    /** The tokens that the user declared missing, now or when the model was fitted. */
    public List<String> missingTokens() {
        List<String> tokens = new ArrayList<>(settings.missing);
        if (schema != null) {
            tokens.addAll(schema.missingTokens());
        }
        return tokens;
    }

    /** Names that the header is expected to hold. */
    public List<String> expectedNames() {
        List<String> names = new ArrayList<>(settings.only);
        if (settings.target != null) {
            names.add(settings.target);
        }
        if (schema != null) {
            schema.fields().forEach(field -> names.add(field.name()));
        }
        return names;
    }

    /** Leaves a sentence for the user, as {@link Note#of(String, Object...)} makes it. */
    public void note(String template, Object... values) {
        notes.add(values.length == 0 ? Note.of(template) : Note.of(template, values));
    }
}

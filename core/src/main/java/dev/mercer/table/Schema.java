package dev.mercer.table;

import dev.mercer.internal.columns.Alias;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a model asks of a file.
 *
 * @param fields the columns to read, with their types
 * @param header the training file's {@link Table#header()}, by which a file that has no header is understood
 * @param target the name in {@code header} that such a file may lack
 * @param missingTokens cells that the user declared missing in the training file, and that are so in later files too
 * @param aliases the training file's other spellings of the model's categories
 */
public record Schema(
        List<Field> fields,
        List<String> header,
        String target,
        List<String> missingTokens,
        Optional<List<Alias>> aliases) {
    public Schema {
        fields = List.copyOf(fields);
        header = List.copyOf(header);
        missingTokens = List.copyOf(missingTokens);
        aliases = aliases.filter(list -> !list.isEmpty()).map(List::copyOf);
    }

    public Schema(List<Field> fields, List<String> header, String target, List<String> missingTokens) {
        this(fields, header, target, missingTokens, Optional.empty());
    }

    public Schema(List<Field> fields, List<String> header, String target) {
        this(fields, header, target, List.of());
    }

    /** Asks for these fields, which a file with no header must hold in this order. */
    public static Schema of(List<Field> fields) {
        return new Schema(fields, fields.stream().map(Field::name).toList(), "");
    }

    /** Asks for one more column, such as the target. */
    public Schema with(Field field) {
        List<Field> more = new ArrayList<>(fields);
        more.add(field);
        return new Schema(more, header, target, missingTokens, aliases);
    }
}

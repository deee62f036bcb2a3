package dev.mercer.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Another way in which the training file wrote a category, or a missing cell. A model matches text loosely and needs
 * none of these, but a graph exported from it matches text exactly.
 *
 * @param column the encoded column
 * @param code what the cell is encoded as
 */
public record Alias(int column, String cell, int code) {
    static List<Alias> in(Table table, Encoder encoder) {
        List<Alias> aliases = new ArrayList<>();
        for (int j = 0; j < encoder.encodings().size(); j++) {
            if (encoder.encodings().get(j) instanceof Encoding.Categories coding) {
                TextColumn cells =
                        table.text(encoder.inputs().get(coding.input()).name());
                for (Map.Entry<String, String> spelling : cells.spellings().entrySet()) {
                    String text = spelling.getValue();
                    int code = text.isEmpty()
                            ? coding.missingCode()
                            : coding.labels().code(text);
                    if (code != Labels.UNSEEN
                            && (text.isEmpty() || !coding.labels().get(code).equals(spelling.getKey()))) {
                        aliases.add(new Alias(j, spelling.getKey(), code));
                    }
                }
            }
        }
        return aliases;
    }
}

package dev.mercer.internal.io.source;

import dev.mercer.internal.columns.Notation;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user said of a file, as {@code ReadOptions} describes it. Null or empty leaves it to be worked out. Only a
 * fresh copy is ever changed, before the options take it.
 */
public final class ReadSettings implements Cloneable {
    public @Nullable Character separator;
    public @Nullable Notation decimal;
    public @Nullable Charset encoding;
    public @Nullable Notation dateOrder;
    public @Nullable String sheet;
    public @Nullable Boolean header;
    public @Nullable Integer firstIndex;
    public @Nullable String target;
    public List<String> missing = List.of();
    public List<String> asWritten = List.of();
    public List<String> categorical = List.of();
    public List<String> identifiers = List.of();
    public List<String> dropped = List.of();
    public List<String> only = List.of();
    public List<String> optional = List.of();

    public ReadSettings copy() {
        try {
            return (ReadSettings) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}

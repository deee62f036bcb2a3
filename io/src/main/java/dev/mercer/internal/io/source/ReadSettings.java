package dev.mercer.internal.io.source;

import dev.mercer.internal.columns.Notation;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the user said of a file, as {@code ReadOptions} describes it. Null or empty leaves it to be worked out. */
public record ReadSettings(
        @Nullable Character separator,
        @Nullable Notation decimal,
        @Nullable Charset encoding,
        @Nullable Notation dateOrder,
        @Nullable String sheet,
        @Nullable Boolean header,
        @Nullable Integer firstIndex,
        @Nullable String target,
        List<String> missing,
        List<String> asWritten,
        List<String> categorical,
        List<String> identifiers,
        List<String> dropped,
        List<String> only) {
    public static final ReadSettings NONE = new ReadSettings(
            null, null, null, null, null, null, null, null, List.of(), List.of(), List.of(), List.of(), List.of(),
            List.of());
}

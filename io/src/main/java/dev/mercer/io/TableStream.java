package dev.mercer.io;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.io.source.Batches;
import dev.mercer.internal.io.source.Limits;
import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Wording;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Schema;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A file that is read a batch of rows at a time, in memory that does not grow with it. */
public final class TableStream implements AutoCloseable {
    private static final long BATCH_CELLS = 1 << 18;

    /**
     * Some rows, in the file's order.
     *
     * @param kept the columns that were to be copied, as the file has them
     */
    public record Batch(Table table, List<TextColumn> kept) {
        public Batch {
            kept = List.copyOf(kept);
        }
    }

    private final Request request;
    private final Batches batches;
    private boolean started;

    TableStream(Path path, ReadOptions options, @Nullable Schema schema, List<String> keep) {
        String source = Formats.isStandardInput(path) ? "standard input" : Names.printable(path.toString());
        request = new Request(source, options.settings(), schema, List.copyOf(keep), new LinkedHashSet<>());
        try {
            batches = Formats.open(path, request);
        } catch (IOException e) {
            throw unreadable(request.source(), e);
        } catch (OutOfMemoryError e) {
            throw Limits.tooLarge(request.source());
        }
    }

    /** The next rows, or null after the last. A file with no rows at all is an error. */
    public @Nullable Batch next() {
        return started ? read(BATCH_CELLS) : first(BATCH_CELLS);
    }

    /** Reads every row, and closes the file. */
    Table readWhole() {
        try (this) {
            return first(Long.MAX_VALUE).table();
        }
    }

    private Batch first(long cells) {
        started = true;
        Batch batch = read(cells);
        if (batch == null) {
            throw new InputException(request.source() + " has no rows of data");
        }
        return batch;
    }

    private @Nullable Batch read(long cells) {
        try {
            Batches.Part part = batches.next(cells);
            return part == null ? null : new Batch(part.table(), part.kept());
        } catch (IOException e) {
            throw unreadable(request.source(), e);
        } catch (OutOfMemoryError e) {
            throw Limits.tooLarge(request.source());
        }
    }

    /** Sentences on how the file was read. They are complete once {@link #next} has returned null. */
    public List<String> notes() {
        return Wording.JAVA.of(remarks());
    }

    /** The {@link #notes}, before a front end has worded them. */
    public List<Note> remarks() {
        return List.copyOf(request.notes());
    }

    @Override
    public void close() {
        try {
            batches.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static InputException unreadable(String source, IOException e) {
        String detail = Names.printable(String.valueOf(e.getMessage()));
        if (e instanceof CharacterCodingException) {
            Note remedy = Note.of("name the right one with %s, such as windows-1252", Setting.ENCODING);
            return new InputException(
                    Note.of("%s has bytes that are not text in the encoding of its start; %s", source, remedy), e);
        } else if (e instanceof EOFException) {
            return new InputException(source + " is cut short; copy or download it again", e);
        } else if (e instanceof ZipException) {
            return new InputException(source + " is damaged (" + detail + "); copy or download it again", e);
        } else if (e instanceof AccessDeniedException || e instanceof FileNotFoundException) {
            return new InputException("cannot open " + source + "; check its permissions", e);
        }
        return new InputException("cannot read " + source + ": " + detail, e);
    }
}

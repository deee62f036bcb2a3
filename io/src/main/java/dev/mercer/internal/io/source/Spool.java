package dev.mercer.internal.io.source;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that can be read in any order: the user's own, or a private copy of a stream, deleted on closing. */
public record Spool(Path path, boolean temporary) implements Closeable {

    public static Spool copy(InputStream bytes) throws IOException {
        Spool spool = new Spool(Files.createTempFile("mercer-", ".table"), true);
        spool.path.toFile().deleteOnExit();
        try (var out = Files.newOutputStream(spool.path)) {
            bytes.transferTo(out);
        } catch (IOException | RuntimeException e) {
            spool.close();
            throw e;
        }
        return spool;
    }

    @Override
    public void close() throws IOException {
        if (temporary) {
            Files.deleteIfExists(path);
        }
    }
}

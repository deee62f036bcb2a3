package dev.mercer.internal.store;

import dev.mercer.numeric.InputException;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;

/** Writes a file whole or not at all: after a failure, a full disk or a kill, what was there before is still there. */
public final class AtomicFile {
    private static final int BUFFER_BYTES = 1 << 16;

    private AtomicFile() {}

    /** What to write. It may close the stream, or leave it open. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /**
     * Replaces {@code path}, or the file that it links to, keeping its permissions. A device or a pipe cannot be
     * replaced, and is written directly.
     *
     * @throws InputException if nothing can be written there
     * @throws UncheckedIOException if writing fails on the way
     */
    public static void write(Path path, Content content) {
        requireWritable(path);
        try {
            if (isDevice(path)) {
                try (OutputStream out = new BufferedOutputStream(new FileOutputStream(path.toFile()), BUFFER_BYTES)) {
                    content.writeTo(out);
                }
            } else {
                replace(destination(path), content);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + path + ": " + e.getMessage(), e);
        }
    }

    /** Refuses a place where {@link #write} is bound to fail, so that a long job can ask before it starts. */
    public static void requireWritable(Path path) {
        if (Files.isDirectory(path)) {
            throw new InputException("cannot write " + path + ": it is a folder; name a file");
        }
        if (Files.exists(path) && !Files.isWritable(path)) {
            throw new InputException("cannot write " + path + ": it is read-only; name another file");
        }
        if (isDevice(path)) {
            return;
        }
        Path folder = destination(path).resolve("..").normalize();
        if (!Files.isDirectory(folder)) {
            throw new InputException("cannot write " + path + ": there is no folder " + folder + "; create it first");
        }
        if (!Files.isWritable(folder)) {
            throw new InputException("cannot write " + path + ": " + folder + " is read-only; name another place");
        }
    }

    private static boolean isDevice(Path path) {
        return Files.exists(path) && !Files.isRegularFile(path);
    }

    private static Path destination(Path path) {
        try {
            return Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
        } catch (IOException e) {
            throw new InputException("cannot write " + path + ": " + e.getMessage(), e);
        }
    }

    private static void replace(Path path, Content content) throws IOException {
        try (DraftFile draft = DraftFile.in(Objects.requireNonNull(path.getParent()))) {
            PosixFileAttributeView old = Files.getFileAttributeView(path, PosixFileAttributeView.class);
            if (old != null && Files.exists(path)) {
                Files.setPosixFilePermissions(draft.path(), old.readAttributes().permissions());
            }
            // The channel holds the draft's lock, and must outlive the content's closing of its stream.
            OutputStream out = new BufferedOutputStream(Channels.newOutputStream(draft.channel()), BUFFER_BYTES) {
                @Override
                public void close() throws IOException {
                    flush();
                }
            };
            content.writeTo(out);
            out.flush();
            draft.channel().force(true);
            Files.move(draft.path(), path, StandardCopyOption.ATOMIC_MOVE);
        }
    }
}

package dev.mercer.internal.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A monitor's state file, held by one thread of one process: a line of its own, then a model file's envelope. */
public final class WatchFile implements AutoCloseable {

    private static final byte[] MAGIC = "Mercer monitor state\n".getBytes(US_ASCII);

    /** A file lock keeps out other processes, but not this one's other threads. */
    private static final ReentrantLock THREADS = new ReentrantLock();

    private final Path path;
    private final FileChannel lock;

    private WatchFile(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    /** Waits for its turn. The lock is on a file alongside, since the state itself is replaced at each write. */
    public static WatchFile lock(Path path) {
        AtomicFile.requireWritable(path);
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new InputException(name(path) + " cannot keep a monitor's state; name an ordinary file");
        }
        THREADS.lock();
        FileChannel channel = null;
        try {
            Path real = Files.exists(path) ? path.toRealPath() : path;
            channel = FileChannel.open(
                    real.resolveSibling("." + real.getFileName() + ".lock"),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE);
            channel.lock();
            return new WatchFile(path, channel);
        } catch (IOException e) {
            release(channel);
            throw new UncheckedIOException("cannot lock " + name(path) + ": " + e.getMessage(), e);
        }
    }

    /** SHA-256 of all that the model's predictions depend on. It is taken in format 1, as saved states hold it. */
    public static String identity(Pipeline pipeline) {
        try (DigestOutputStream out =
                new DigestOutputStream(OutputStream.nullOutputStream(), MessageDigest.getInstance("SHA-256"))) {
            ModelFile.write(pipeline, StoredTypes.LIBRARY, 1, out);
            return HexFormat.of().formatHex(out.getMessageDigest().digest());
        } catch (IOException | NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256, and nothing is written", e);
        }
    }

    public static String name(Path path) {
        return Names.printable(path.toString());
    }

    /** Empty if the file is absent, or empty as {@code mktemp} leaves it. */
    public Optional<WatchState> read() {
        if (!Files.exists(path)) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(path)) {
            byte[] start = in.readNBytes(MAGIC.length);
            if (start.length > 0 && !Arrays.equals(start, MAGIC)) {
                throw new InputException(
                        name(path) + " is not a monitor's state, and was left as it is; name a new file");
            }
            return start.length == 0 ? Optional.empty() : Optional.of(state(in));
        } catch (IOException e) {
            throw new InputException("cannot read " + name(path) + ": " + e.getMessage(), e);
        }
    }

    private WatchState state(InputStream in) throws IOException {
        try {
            return ModelFile.read(in, name(path), WatchState.class, StoredTypes.LIBRARY);
        } catch (InputException e) {
            String remedy = "%s is damaged, or from a newer Mercer; restore it from a copy, or start a new %s file";
            throw new InputException(Note.of(remedy, name(path), Setting.STATE), e);
        }
    }

    public void write(WatchState state) {
        AtomicFile.write(path, out -> {
            out.write(MAGIC);
            ModelFile.write(state, StoredTypes.LIBRARY, out);
        });
    }

    @Override
    public void close() {
        release(lock);
    }

    private static void release(@Nullable FileChannel channel) {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            THREADS.unlock();
        }
    }
}

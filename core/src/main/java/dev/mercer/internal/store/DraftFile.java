package dev.mercer.internal.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * The temporary file behind an {@link AtomicFile}. Its writer holds a lock on it, which the system releases however the
 * process ends: so a draft that can be locked is a killed run's, and is cleared by the next to write in its folder.
 */
final class DraftFile implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("\\.mercer-[0-9a-f]{1,16}\\.tmp");

    /** This process's drafts. It must not so much as open them again, since closing any handle drops their lock. */
    private static final Set<String> OWN = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel channel;
    private final Thread cleaner;

    private DraftFile(Path path) throws IOException {
        this.path = path;
        OWN.add(name(path));
        // Not createTempFile, whose private permissions would pass to a new file in place of the user's defaults.
        channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        cleaner = new Thread(path.toFile()::delete);
        unlessExiting(() -> Runtime.getRuntime().addShutdownHook(cleaner));
    }

    static DraftFile in(Path folder) throws IOException {
        clearAbandoned(folder);
        while (true) {
            DraftFile draft = new DraftFile(folder.resolve(
                    ".mercer-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp"));
            if (draft.claim()) {
                return draft;
            }
            draft.close();
        }
    }

    /** False if another process took the draft for abandoned in the instant before it was locked. */
    private boolean claim() {
        try {
            return channel.tryLock() != null && Files.exists(path);
        } catch (IOException noLocks) {
            // On a file system without locks, nobody can take it for abandoned either.
            return true;
        }
    }

    private static void clearAbandoned(Path folder) {
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(
                folder, file -> NAME.matcher(name(file)).matches() && !OWN.contains(name(file)))) {
            drafts.forEach(DraftFile::clearIfAbandoned);
        } catch (IOException | DirectoryIteratorException unlisted) {
            // A folder may be written to and not listed.
        }
    }

    private static void clearIfAbandoned(Path draft) {
        if (!Files.isRegularFile(draft, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try (FileChannel other = FileChannel.open(draft, StandardOpenOption.READ)) {
            if (other.tryLock(0, Long.MAX_VALUE, true) != null) {
                Files.delete(draft);
            }
        } catch (IOException | OverlappingFileLockException notOurs) {
            // It is another user's, or another thread is clearing it.
        }
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    Path path() {
        return path;
    }

    FileChannel channel() {
        return channel;
    }

    /** Deletes the draft, unless it has been moved into place. */
    @Override
    public void close() throws IOException {
        try (channel) {
            Files.deleteIfExists(path);
        } finally {
            OWN.remove(name(path));
            unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(cleaner));
        }
    }

    private static void unlessExiting(Runnable changeHooks) {
        try {
            changeHooks.run();
        } catch (IllegalStateException exiting) {
            // Hooks are fixed once the program is ending, but a caller's own hook may still save a model.
        }
    }
}

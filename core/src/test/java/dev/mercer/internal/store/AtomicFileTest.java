package dev.mercer.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mercer.numeric.InputException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
    @TempDir
    Path folder;

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("a"), "old");
        assertThatThrownBy(() -> AtomicFile.write(file, out -> {
                    out.write(new byte[1 << 20]);
                    assertThat(file).hasContent("old");
                    throw new IOException("No space left on device");
                }))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("No space left");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("a");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aPrivateFileStaysPrivateAndALinkStaysALink() throws IOException {
        Path file = Files.writeString(folder.resolve("a"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("latest"), file);
        AtomicFile.write(link, out -> {
            out.write('x');
            out.close();
        });
        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("x");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    /** Starts to write the file that it is given, says so, and goes on when its input ends. */
    static final class SlowWriter {
        public static void main(String[] args) {
            AtomicFile.write(Path.of(args[0]), out -> {
                // Another write of the same process must leave this one's draft locked.
                AtomicFile.write(Path.of(args[0] + ".inner"), inner -> inner.write('i'));
                System.out.println();
                out.write(System.in.readAllBytes());
            });
        }
    }

    private Process startWriting(String name) throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        SlowWriter.class.getName(),
                        folder.resolve(name).toString())
                .start();
        assertThat(process.getInputStream().read()).isPositive();
        return process;
    }

    private String[] drafts() {
        return folder.toFile().list((parent, name) -> name.startsWith(".mercer-"));
    }

    @Test
    void theNextWriteClearsAKilledRunsDraftAndNeverALiveOnes() throws IOException, InterruptedException {
        Process live = startWriting("live");
        String[] alive = drafts();
        startWriting("killed").destroyForcibly().waitFor();
        assertThat(drafts()).hasSize(2);

        AtomicFile.write(folder.resolve("next"), out -> out.write('n'));
        assertThat(drafts()).hasSize(1).isEqualTo(alive);
        try (OutputStream input = live.getOutputStream()) {
            input.write('x');
        }
        assertThat(live.waitFor()).isZero();
        assertThat(folder.resolve("live")).hasContent("x");
        assertThat(drafts()).isEmpty();
    }

    @Test
    void impossiblePlacesAreNamed() {
        assertThatThrownBy(() -> AtomicFile.requireWritable(folder))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("is a folder");
        assertThatThrownBy(() -> AtomicFile.requireWritable(folder.resolve("no/such")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("there is no folder " + folder.resolve("no") + ";");
    }
}

package dev.mercer.cli.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mercer.internal.columns.Names;
import dev.mercer.numeric.Progress;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;

/**
 * Where a command's words go: results to standard output; notes, errors and progress to standard error. All are UTF-8,
 * with control characters spelled out, so that a name in a user's file cannot drive the terminal.
 */
public final class Terminal {
    private final OutputStream out;
    private final PrintStream err;
    private final ProgressBar bar;
    private final long started = System.nanoTime();

    /** With {@code interactive}, a person is watching {@code err}, and it gets a progress bar. */
    public Terminal(OutputStream out, OutputStream err, boolean interactive) {
        this.out = out;
        this.err = new PrintStream(err, true, UTF_8);
        this.bar = new ProgressBar(this.err, interactive, System::nanoTime);
    }

    /** Java cannot ask whether standard error is a terminal, so the launcher tells it. */
    public static Terminal ofProcess() {
        return new Terminal(
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Boolean.getBoolean("mercer.interactive"));
    }

    public void print(Printable result) throws IOException {
        write(result.printed().getBytes(UTF_8));
    }

    /** Prints whole lines of a file in UTF-8. Tabs and line ends stay, and other control characters are spelled out. */
    public void printData(byte[] lines) throws IOException {
        boolean plain = true;
        for (byte b : lines) {
            plain &= (b >= ' ' && b <= '~') || b == '\n';
        }
        if (plain) {
            write(lines);
            return;
        }
        String text = new String(lines, UTF_8);
        StringBuilder safe = new StringBuilder(text.length());
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == '\n' || text.charAt(i) == '\t' || text.startsWith("\r\n", i)) {
                safe.append(Names.printable(text.substring(start, i))).append(text.charAt(i));
                start = i + 1;
            }
        }
        write(safe.append(Names.printable(text.substring(start))).toString().getBytes(UTF_8));
    }

    /** A remark on standard error. */
    public void note(String note) {
        bar.announce("Note: " + note);
    }

    public void notes(List<String> notes) {
        for (String note : notes) {
            note(note);
        }
    }

    /** Draws a bar when a person is watching, and prints announcements always. */
    public Progress progress() {
        return bar;
    }

    public double secondsElapsed() {
        return (System.nanoTime() - started) / 1e9;
    }

    public void error(String message) {
        bar.announce("mercer: " + message);
    }

    public void trace(Throwable failure) {
        endProgress();
        failure.printStackTrace(err);
    }

    public void endProgress() {
        bar.erase();
    }

    private void write(byte[] bytes) throws IOException {
        endProgress();
        out.write(bytes);
        out.flush();
    }
}

package dev.mercer.cli.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mercer.cli.print.Terminal;
import dev.mercer.numeric.Progress;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Work on a thread of its own. Python's thread only waits for it, and so stays free to hear Ctrl-C and to show progress. */
public final class Job<T> {
    private final ByteArrayOutputStream drawn = new ByteArrayOutputStream();
    private final FutureTask<T> task;
    private final Thread thread;

    @FunctionalInterface
    interface Work<T> {
        T run(Progress progress) throws IOException;
    }

    private Job(Work<T> work) {
        Terminal terminal = new Terminal(OutputStream.nullOutputStream(), drawn, /* interactive= */ true);
        task = new FutureTask<>(() -> {
            try {
                return work.run(terminal.progress());
            } finally {
                terminal.endProgress();
            }
        });
        thread = new Thread(task, "mercer-job");
        thread.setDaemon(true);
    }

    static <T> Job<T> start(Work<T> work) {
        Job<T> job = new Job<>(work);
        job.thread.start();
        return job;
    }

    /** Waits this long at most, and tells whether the work has ended. */
    public boolean endsWithin(long millis) throws InterruptedException {
        thread.join(millis);
        return !thread.isAlive();
    }

    /** What the command's progress bar has drawn since the last call. */
    public String progress() {
        synchronized (drawn) {
            String text = drawn.toString(UTF_8);
            drawn.reset();
            return text;
        }
    }

    public void interrupt() {
        thread.interrupt();
    }

    /** The work's result, or whatever it threw. */
    public T result() throws Throwable {
        try {
            return task.get();
        } catch (ExecutionException e) {
            throw e.getCause();
        }
    }
}

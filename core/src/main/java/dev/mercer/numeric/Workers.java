package dev.mercer.numeric;

import dev.mercer.internal.text.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs numbered tasks on up to {@code count} threads, the caller's among them. One task, or one worker, starts no
 * thread. Interrupting the caller ends the run with a {@link CancellationException} and leaves its flag set.
 */
public record Workers(int count) {
    public Workers {
        if (count < 1) {
            throw InputException.of("%s must be at least 1, got %s", Setting.THREADS, count);
        }
    }

    public static Workers allCores() {
        return new Workers(Runtime.getRuntime().availableProcessors());
    }

    /** The calling thread alone. */
    public static Workers inline() {
        return new Workers(1);
    }

    /** Throws if this thread was interrupted; long loops that run outside {@link #forEach} call it. */
    public static void checkInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }

    /** Runs tasks 0 to {@code tasks - 1}, started in that order, and returns when all have ended. */
    public void forEach(int tasks, IntConsumer task) {
        forEach(tasks, () -> task, IntConsumer::accept);
    }

    /** As {@link #forEach(int, IntConsumer)}, with one {@code scratch} for each thread that takes part. */
    public <S> void forEach(int tasks, Supplier<S> scratch, ObjIntConsumer<S> task) {
        AtomicInteger next = new AtomicInteger();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Runnable drain = () -> {
            try {
                S mine = null;
                for (int i = next.getAndIncrement(); i < tasks && failure.get() == null; i = next.getAndIncrement()) {
                    checkInterrupted();
                    mine = mine == null ? scratch.get() : mine;
                    task.accept(mine, i);
                }
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
        };
        Crew crew = new Crew(drain, Math.min(count, tasks) - 1);
        drain.run();
        crew.await();
        Throwable thrown = failure.get();
        if (thrown instanceof RuntimeException e) {
            throw e;
        } else if (thrown instanceof Error e) {
            throw e;
        }
    }

    /** The results of tasks 0 to {@code tasks - 1}, in that order. */
    public <T> List<T> map(int tasks, IntFunction<T> task) {
        List<T> results = new ArrayList<>(Collections.nCopies(tasks, null));
        forEach(tasks, i -> results.set(i, task.apply(i)));
        return results;
    }

    /** The pool threads that help one run. They always end before it does, since tasks may use native memory. */
    private static final class Crew {
        private static final ExecutorService POOL = Executors.newCachedThreadPool(task -> {
            Thread thread = new Thread(task, "mercer-worker");
            thread.setDaemon(true);
            return thread;
        });

        private final Semaphore ended = new Semaphore(0);
        private final List<Thread> busy = new ArrayList<>();
        private final int size;

        Crew(Runnable work, int size) {
            this.size = Math.max(size, 0);
            for (int i = 0; i < size; i++) {
                POOL.execute(() -> help(work));
            }
        }

        private void help(Runnable work) {
            synchronized (this) {
                busy.add(Thread.currentThread());
            }
            work.run();
            synchronized (this) {
                busy.remove(Thread.currentThread());
            }
            ended.release();
        }

        void await() {
            if (size == 0) {
                return;
            }
            try {
                ended.acquire(size);
            } catch (InterruptedException e) {
                synchronized (this) {
                    busy.forEach(Thread::interrupt);
                }
                ended.acquireUninterruptibly(size);
                Thread.currentThread().interrupt();
                throw new CancellationException("interrupted");
            }
        }
    }
}

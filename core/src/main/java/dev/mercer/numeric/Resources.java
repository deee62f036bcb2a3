package dev.mercer.numeric;

import dev.mercer.internal.text.Setting;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;

/**
 * What a job may use.
 *
 * @param memoryBytes the budget for the job's own arrays, on and off the heap
 */
public record Resources(Workers workers, long memoryBytes, Progress progress) {
    /** What the virtual machine, its compiled code and the native libraries take before any data. */
    private static final long RUNTIME_BYTES = 256L << 20;

    public Resources {
        if (memoryBytes <= 0) {
            throw new InputException("the memory budget must be positive, got " + memoryBytes + " bytes");
        }
    }

    /** All cores, a safe share of the machine or container, and no progress reports. */
    public static Resources defaults() {
        return new Resources(Workers.allCores(), Runtime.getRuntime().maxMemory() / 2, Progress.SILENT);
    }

    /** Budgets so that the whole process, the table and the runtime included, stays within {@code bytes}. */
    public Resources withinProcess(long bytes) {
        if (bytes <= RUNTIME_BYTES) {
            throw InputException.of(
                    "%s must be more than the %s MB that Java and OpenBLAS need, got %s MB",
                    Setting.MEMORY, RUNTIME_BYTES >> 20, bytes >> 20);
        }
        return new Resources(workers, (bytes - RUNTIME_BYTES) / 2, progress);
    }

    /** The size of process that {@link #withinProcess} turns into a budget of {@code bytes}. */
    public static long processFor(double bytes) {
        return (long) Math.ceil(2 * bytes) + RUNTIME_BYTES;
    }

    /** The size of process in which the launchers leave a heap of {@code bytes}: two thirds of what the runtime leaves. */
    public static long processWithHeap(double bytes) {
        // A little over, since the heap comes in whole regions, and what is in use varies from run to run.
        return (long) Math.ceil(1.55 * bytes) + RUNTIME_BYTES;
    }

    public Resources withWorkers(Workers workers) {
        return new Resources(workers, memoryBytes, progress);
    }

    public Resources withProgress(Progress progress) {
        return new Resources(workers, memoryBytes, progress);
    }

    /**
     * Runs tasks 0 to {@code tasks - 1}, as many at once as have room for {@code bytesEach}. A task's budget can decide its
     * solver, and so its result: it therefore follows from the sizes alone, never from the number of threads.
     */
    public <T> List<T> sideBySide(int tasks, long bytesEach, BiFunction<Integer, Resources, T> task) {
        Resources each = share(tasks, bytesEach);
        return crew(tasks, bytesEach).map(tasks, number -> task.apply(number, each));
    }

    /** The same, reporting the share of the tasks that have ended as the progress of {@code stage}. */
    public <T> List<T> sideBySide(String stage, int tasks, long bytesEach, BiFunction<Integer, Resources, T> task) {
        AtomicInteger done = new AtomicInteger();
        progress.update(stage, 0);
        return sideBySide(tasks, bytesEach, (number, share) -> {
            T result = task.apply(number, share);
            synchronized (done) {
                progress.update(stage, (double) done.incrementAndGet() / tasks);
            }
            return result;
        });
    }

    /** The threads that {@link #sideBySide} runs the tasks on. */
    public Workers crew(int tasks, long bytesEach) {
        return new Workers(Math.min(workers.count(), places(tasks, bytesEach)));
    }

    /** What {@link #sideBySide} gives each task. */
    public Resources share(int tasks, long bytesEach) {
        Workers each = new Workers(workers.count() / crew(tasks, bytesEach).count());
        return new Resources(each, memoryBytes / places(tasks, bytesEach), Progress.SILENT);
    }

    private int places(int tasks, long bytesEach) {
        return (int) Math.max(1, Math.min(tasks, memoryBytes / bytesEach));
    }
}

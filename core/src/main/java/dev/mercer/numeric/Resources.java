package dev.mercer.numeric;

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
            throw new InputException("--memory must be more than the " + (RUNTIME_BYTES >> 20)
                    + " MB that Java and OpenBLAS need, got " + (bytes >> 20) + " MB");
        }
        return new Resources(workers, (bytes - RUNTIME_BYTES) / 2, progress);
    }

    /** The size of process that {@link #withinProcess} turns into a budget of {@code bytes}. */
    public static long processFor(double bytes) {
        return (long) Math.ceil(2 * bytes) + RUNTIME_BYTES;
    }

    public Resources withWorkers(Workers workers) {
        return new Resources(workers, memoryBytes, progress);
    }

    public Resources withProgress(Progress progress) {
        return new Resources(workers, memoryBytes, progress);
    }

    /** The share of one of the jobs that run side by side, one on each worker. */
    public Resources perWorker() {
        return share(workers.count());
    }

    /** The share of one of {@code jobs} that run side by side. */
    public Resources share(int jobs) {
        return new Resources(new Workers(Math.max(workers.count() / jobs, 1)), memoryBytes / jobs, Progress.SILENT);
    }
}

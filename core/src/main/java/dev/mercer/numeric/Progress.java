package dev.mercer.numeric;

/** Hears how a long job is going. It is called from one thread at a time, not always the caller's. */
@FunctionalInterface
public interface Progress {
    /** Ignores everything. */
    Progress SILENT = (stage, fraction) -> {};

    /** The job is in {@code stage}, of which {@code fraction}, from 0 to 1, is done. */
    void update(String stage, double fraction);

    /** A sentence worth showing at once, such as the plan of a solve. */
    default void announce(String message) {}
}

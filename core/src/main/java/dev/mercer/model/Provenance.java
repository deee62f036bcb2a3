package dev.mercer.model;

import java.util.List;

/**
 * Where a model came from. It holds no clock time, so the same fit gives the same file.
 *
 * @param version the version of Mercer that fitted it
 * @param backend {@code simd} or {@code scalar}
 * @param settings those that the caller gave, under their command-line names
 * @param source what the table was called
 * @param digest SHA-256 of the table's cells, in hexadecimal, whatever format they were read from
 */
public record Provenance(
        String version,
        String backend,
        long seed,
        List<Setting> settings,
        String source,
        String digest,
        long trainingRows,
        int heldOutRows) {
    /** One option without its dashes, such as {@code target}, and its value; empty for a flag. */
    public record Setting(String name, String value) {}

    public Provenance {
        settings = List.copyOf(settings);
    }
}

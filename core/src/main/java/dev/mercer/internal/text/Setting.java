package dev.mercer.internal.text;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Something that a user can set, as a {@link Note} names it. */
public enum Setting {
    TARGET,
    TASK,
    FEATURES,
    DROP,
    TEXT,
    NOT_TEXT,
    GROUP,
    TIME,
    HORIZON,
    AHEAD,
    WEIGHT,
    INDEPENDENT,
    HOLDOUT,
    TEST,
    CERTIFICATE,
    CONFIDENCE,
    COVERAGE,
    COVERAGE_PER_CLASS,
    POSITIVE,
    RECALL,
    PRECISION,
    COSTS,
    CAP,
    RANGE,
    SEED,
    THREADS,
    MEMORY,
    METHOD,
    LEARNER,
    SELECT,
    LIKE,
    KERNEL,
    LENGTH_SCALE,
    LAMBDA,
    SCALE,
    CENTRES,
    EFFORT,
    INTERCEPT,
    COST,
    EPSILON,
    RADIUS,
    DEGREE,

    // Of reading a file. Wording takes those from SEPARATOR to ONLY for methods of ReadOptions.
    SEPARATOR,
    DECIMAL,
    ENCODING,
    DATE_ORDER,
    SHEET,
    HEADER,
    FIRST_INDEX,
    MISSING,
    AS_WRITTEN,
    CATEGORICAL,
    DROPPED,
    ONLY,
    READ_TARGET,
    HEAP,

    // Of predicting, comparing, monitoring, planning and spectra.
    QUANTILES,
    COLUMN,
    METRIC,
    BY,
    LIMIT,
    STATE,
    ERROR,
    EXPECTED,
    COMPONENTS;

    private final String key = name().toLowerCase(Locale.ROOT).replace('_', '-');

    /** The name in a model's provenance, such as {@code length-scale}. */
    public String key() {
        return key;
    }

    /** The name as a Java method has it, after a prefix: {@code lengthScale}, or {@code setLengthScale}. */
    public String method(String prefix) {
        StringBuilder name = new StringBuilder(prefix);
        for (String word : key().split("-", -1)) {
            name.append(name.isEmpty() ? word : word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1));
        }
        return name.toString();
    }

    /** This setting at one value, for a {@link Note}. */
    public Note.Mention is(Object value) {
        return new Note.Mention(this, value.toString());
    }

    public static Optional<Setting> withKey(String key) {
        return Stream.of(values()).filter(setting -> setting.key().equals(key)).findFirst();
    }
}

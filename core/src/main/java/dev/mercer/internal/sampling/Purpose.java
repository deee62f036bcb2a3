package dev.mercer.internal.sampling;

import java.util.SplittableRandom;

/**
 * What random numbers are drawn for. Each purpose splits its own stream from the seed, so that streams do not overlap
 * as those of seed + 1 and of the next seed would. Add a new one at the end: the order decides the streams, and so the models.
 */
public enum Purpose {
    /** The source itself. */
    HOLD_OUT,
    HELD_OUT_RECORDS,
    ONE_ROW_EACH,
    CLUSTER_SAMPLE,
    FOLDS,
    FOLD_SAMPLE,
    TUNING_SAMPLE,
    VALIDATION,
    SEARCH_ORDER,
    SEARCH_FOLDS,
    DESCENT,
    CENTRES,
    ESTIMATES,
    CALIBRATION,
    EXPLANATION,
    PILOT_ORDER,
    UNITS,
    ARRIVAL,
    /** A choice that the user's seed has no say in, such as the start of an exact solve. */
    UNSEEDED,
    CELLS,
    POOL,
    TREES,
    WORDS;

    /** Keeps the streams unrelated to data that the caller generated from the same seed. */
    private static final long SALT = 0x5851F42D4C957F2DL;

    @SuppressWarnings("EnumOrdinal")
    public SplittableRandom random(long seed) {
        SplittableRandom source = new SplittableRandom(seed ^ SALT);
        SplittableRandom stream = source;
        for (int i = 0; i < ordinal(); i++) {
            stream = source.split();
        }
        return stream;
    }

    /** One of many streams for this purpose, numbered from 0. */
    public SplittableRandom random(long seed, int number) {
        return new SplittableRandom(random(seed).nextLong() + number);
    }

    public static SplittableRandom unseeded() {
        return UNSEEDED.random(0);
    }
}

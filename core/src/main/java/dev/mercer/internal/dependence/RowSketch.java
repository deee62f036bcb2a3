package dev.mercer.internal.dependence;

import dev.mercer.internal.sampling.SplitMix;
import dev.mercer.numeric.InputException;
import java.util.Arrays;

/**
 * A Bloom filter of {@link RowHashes}, at four bytes a row. It never misses a row that it holds, and mistakes about one
 * other row in a million for one.
 */
@SuppressWarnings("ArrayRecordComponent")
public record RowSketch(long[] bits) {
    private static final int PROBES = 12;
    private static final int SPARE_WORDS = 32;

    public RowSketch {
        if (bits.length == 0) {
            throw new InputException("a sketch of rows cannot be empty");
        }
    }

    /** A sketch of the hashes, with room for {@code distinct} different ones. */
    static RowSketch of(int distinct, long[]... hashes) {
        RowSketch sketch = new RowSketch(new long[distinct / 2 + SPARE_WORDS]);
        Arrays.stream(hashes).flatMapToLong(Arrays::stream).forEach(hash -> sketch.probe(hash, true));
        return sketch;
    }

    boolean contains(long hash) {
        return probe(hash, false);
    }

    private boolean probe(long hash, boolean add) {
        boolean present = true;
        for (int i = 1; i <= PROBES && (add || present); i++) {
            long mixed = SplitMix.mix(hash + i * SplitMix.GOLDEN_GAMMA);
            int word = SplitMix.place(mixed, bits.length);
            long bit = 1L << (mixed & 63);
            present &= (bits[word] & bit) != 0;
            if (add) {
                bits[word] |= bit;
            }
        }
        return present;
    }
}

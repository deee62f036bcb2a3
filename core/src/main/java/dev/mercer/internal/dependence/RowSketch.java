package dev.mercer.internal.dependence;

import dev.mercer.numeric.InputException;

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

    static RowSketch withRoomFor(int hashes) {
        return new RowSketch(new long[hashes / 2 + SPARE_WORDS]);
    }

    /** Only for a sketch that is still being built. */
    void addAll(long[] hashes) {
        for (long hash : hashes) {
            probe(hash, true);
        }
    }

    boolean contains(long hash) {
        return probe(hash, false);
    }

    private boolean probe(long hash, boolean add) {
        boolean present = true;
        for (int i = 1; i <= PROBES && (add || present); i++) {
            long mixed = CellHashes.mix(hash + i * CellHashes.GOLDEN_GAMMA);
            int word = (int) (((mixed >>> 32) * bits.length) >>> 32);
            long bit = 1L << (mixed & 63);
            present &= (bits[word] & bit) != 0;
            if (add) {
                bits[word] |= bit;
            }
        }
        return present;
    }
}

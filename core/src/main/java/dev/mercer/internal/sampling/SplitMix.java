package dev.mercer.internal.sampling;

/** The steps of SplitMix64. Saved models hold hashes made with them: they cannot change. */
public final class SplitMix {
    public static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;

    private SplitMix() {}

    /** The finaliser. */
    public static long mix(long value) {
        long z = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    public static long ofText(String text) {
        long hash = GOLDEN_GAMMA;
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash + text.charAt(i));
        }
        return hash;
    }

    /** A place below {@code size}, from the high bits of a mixed value. */
    public static int place(long mixed, int size) {
        return (int) (((mixed >>> 32) * size) >>> 32);
    }
}

package dev.mercer.internal.loops;

/** Multiplies a tile by many columns of coefficients at once, with the columns across the vector's lanes. */
public interface Mixer<A> {
    static Mixer<double[]> doubles() {
        return DoubleMixLoops.BEST;
    }

    static Mixer<float[]> floats() {
        return FloatMixLoops.BEST;
    }

    /** The loops whose tiles this takes. */
    Loops<A> loops();

    /**
     * For each of the tile's {@link Loops#GROUP} lines of {@code width} cells, multiplies cells {@code from} up to {@code
     * to} by as many rows of {@code coefficients}, the first of which begins at {@code offset}. The result replaces a
     * row of {@code sums}. Both have rows of {@code stride} cells, a multiple of {@link Loops#lanes()}.
     */
    void multiply(A tile, int width, int from, int to, A coefficients, int offset, int stride, A sums);
}

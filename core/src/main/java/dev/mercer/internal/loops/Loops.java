package dev.mercer.internal.loops;

/**
 * The inner loops, over arrays {@code A} of doubles or of floats. A length that reaches a vector loop is a multiple of
 * {@link #strip()}. No result depends on whether the JIT has compiled the loop yet.
 */
public interface Loops<A> {
    /** The rows that a tile handles at once, so that each loaded vector is used four times. */
    int GROUP = 4;

    static Loops<double[]> doubles() {
        return DoubleLoops.BEST;
    }

    static Loops<float[]> floats() {
        return FloatLoops.BEST;
    }

    /** The bytes of one cell. */
    int bytes();

    /** The cells of one vector. */
    int lanes();

    /** The rows in a strip of a {@link Panel}: two vectors. */
    default int strip() {
        return 2 * lanes();
    }

    /** {@code length}, rounded up to whole strips. */
    default int padded(int length) {
        return (length + strip() - 1) / strip() * strip();
    }

    A allocate(long length);

    double get(A array, int index);

    void set(A array, int index, double value);

    /** Copies the {@code chosen} rows, of {@code columns} cells each, to the strips of a {@link Panel}. */
    void pack(A rows, int columns, int[] chosen, A strips);

    /** The sum of {@code length} cells, in order and in doubles. */
    double total(A array, int from, int length);

    void fill(A array, int length, double value);

    /** The first index from {@code from} up to {@code to} whose cell exceeds {@code threshold}, or else {@code to}. */
    int firstAbove(A array, int from, int to, double threshold);

    Distances<A> distances(Term term);

    /** out = a·x + b·y + c. */
    void sum(A x, double a, A y, double b, double c, A out, int length);

    /** out = (a·x + b)·(c·y + d). */
    void product(A x, double a, double b, A y, double c, double d, A out, int length);

    /** out = (a·x + b)^exponent; fast for ½ and −1. */
    void power(A x, double a, double b, double exponent, A out, int length);

    /** out = exp(a·x + b), flushed to zero before products of results could be subnormal. */
    void exp(A x, double a, double b, A out, int length);

    /**
     * Adds the dot products of {@code vector} with the four lines that begin at {@code starts[first]} and after, as
     * partial sums, to four runs of {@link #lanes()} cells of {@code sums} from {@code at} on.
     */
    void dots(A lines, int[] starts, int first, int length, A vector, int offset, A sums, int at);

    /** Adds the same four lines, times {@code factors[at]} and the three after it, to {@code vector}. */
    void combine(A lines, int[] starts, int first, int length, A vector, int offset, A factors, int at);

    /**
     * For each of the tile's {@link #GROUP} lines of {@code width} cells, multiplies cells {@code from} up to {@code
     * to} by as many rows of {@code coefficients}, the first of which begins at {@code offset}. The result replaces a
     * row of {@code sums}. Both have rows of {@code stride} cells, a multiple of {@link #lanes()}.
     */
    void multiply(A tile, int width, int from, int to, A coefficients, int offset, int stride, A sums);
}

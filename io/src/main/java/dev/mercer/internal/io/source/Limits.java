package dev.mercer.internal.io.source;

import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;

/** The sizes past which a file is refused. docs/inputs.md states them. */
public final class Limits {
    public static final int COLUMNS = 100_000;
    public static final int CELL_CHARS = 1_000_000;
    static final int ROW_CHARS = 16_000_000;
    public static final int SPARSE_INDEX = 100_000_000;

    /** A packed file may unpack to this many bytes, and beyond them to {@link #PACKING_RATIO} times its own size. */
    static final long UNPACKED_BYTES = 64L << 20;

    static final int PACKING_RATIO = 400;

    private Limits() {}

    public static void checkUnpacked(String source, long packed, long unpacked) {
        if (unpacked > UNPACKED_BYTES && unpacked / PACKING_RATIO > packed) {
            throw new InputException(source + " unpacks to more than " + PACKING_RATIO
                    + " times its size, which is past the limit; if it is a real table, save it unpacked");
        }
    }

    /** Refuses a table whose cells would take more than half the heap, before they do. */
    public static void checkMemory(String source, long bytes, long rows) {
        if (bytes > Runtime.getRuntime().maxMemory() / 2 || rows > Integer.MAX_VALUE / 2) {
            throw tooLarge(source);
        }
    }

    public static InputException tooLarge(String source) {
        return InputException.of(
                "%s does not fit in the %s MB that Java may use; raise %s, or read fewer columns with %s",
                source, Runtime.getRuntime().maxMemory() >> 20, Setting.HEAP, Setting.ONLY);
    }
}

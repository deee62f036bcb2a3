package dev.mercer.internal.loops;

import dev.mercer.numeric.InputException;

/** What differs between the loops on doubles and the copies of them, on floats, that the build makes. */
final class Lanes {
    private Lanes() {}

    static double asDouble(double value) {
        return value;
    }

    static float asFloat(double value) {
        return (float) value;
    }

    /** The first constant in the loops on doubles, the second in those on floats. */
    static double forDouble(double wide, double narrow) {
        return wide;
    }

    static float forFloat(double wide, double narrow) {
        return (float) narrow;
    }

    static int arrayLength(long length) {
        if (length > Integer.MAX_VALUE - 8) {
            throw new InputException(length + " cells are past the limit of 2 billion; use fewer rows or columns");
        }
        return (int) length;
    }
}

package dev.mercer.theory.spectrum;

import dev.mercer.theory.calculus.Logs;

/** Counts the monomials of one degree in d variables. */
record MonomialCount(int d) {
    /** Leaves room in a double for sums of counts times logarithms. */
    static final double LN_LARGEST_COUNT = 650;

    private static final int LARGEST_DEGREE = 1 << 15;

    double lnCount(long degree) {
        return Logs.binomial((double) degree, d - 1);
    }

    double count(long degree) {
        return Logs.whole(lnCount(degree));
    }

    boolean countable(long degree) {
        return degree <= LARGEST_DEGREE && lnCount(degree) <= LN_LARGEST_COUNT;
    }
}

package dev.mercer.theory.spectrum;

import dev.mercer.theory.calculus.Search;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/**
 * An endless spectrum whose blocks after the first are equally large. Far blocks are bounded in closed form, so that a
 * head of 10¹⁵ blocks costs no more than one of a thousand.
 */
public abstract class Sequence extends Spectrum {
    private static final int SUMMED = 4000;

    /** Past the summed blocks, each run of 1% more blocks counts at the μ of its first. */
    private final NavigableMap<Long, Double> lnProductAtRun = new TreeMap<>();

    @Override
    public final boolean reaches(long block) {
        return block < Search.LARGEST_WHOLE;
    }

    @Override
    public double multiplicity(long block) {
        return 1;
    }

    @Override
    public final synchronized Head head(long block) {
        if (block <= SUMMED) {
            return super.head(block);
        }
        return new Head(block, dimensionOf(1, block), lnFarProduct(block), lnRemainder(block));
    }

    @Override
    public final synchronized double dimensionOf(long first, long last) {
        return multiplicity(first) + multiplicity(2) * (double) (last - first);
    }

    /** An upper bound on Σ g_i ln μ_i up to a far block. */
    protected double lnFarProduct(long block) {
        if (lnProductAtRun.isEmpty()) {
            lnProductAtRun.put((long) SUMMED, head(SUMMED).lnProduct());
        }
        for (long end = lnProductAtRun.lastKey(); end + end / 100 < block; end += end / 100) {
            lnProductAtRun.put(end + end / 100, fromLastRun(end + end / 100));
        }
        return fromLastRun(block);
    }

    private double fromLastRun(long block) {
        Map.Entry<Long, Double> run = Objects.requireNonNull(lnProductAtRun.lowerEntry(block));
        return run.getValue() + multiplicity(2) * (double) (block - run.getKey()) * lnMu(run.getKey() + 1);
    }
}

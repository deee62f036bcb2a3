package dev.mercer.theory.entropy;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;
import dev.mercer.theory.covering.SupCover;
import dev.mercer.theory.spectrum.Spectrum;
import dev.mercer.theory.spectrum.Spectrum.Head;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * Drops the blocks after b, which costs R√tail, and covers the ellipsoid that is left by volume, with Euclidean balls
 * whose radius ρ costs ρ√J. It saves most of the scaling operator's factor 6, and is not in the paper.
 */
public record DirectBound(Spectrum spectrum, double radius) implements SupCover {
    /** A long spectrum is taken in runs of this fraction of their index, each at its largest μ. */
    private static final int RESOLUTION = 64;

    /** Past this block, fewer cuts are tried. */
    private static final int LONG = 256;

    private static final int MOST_CUTS = 128;

    public DirectBound {
        Assume.positive("R", radius);
    }

    /** The best place found to cut the spectrum: the dimensions kept, the radius that the rest costs, and the bound. */
    public record Cut(double dimension, double truncation, double lnN) {}

    @Override
    public double ln(double epsilon) {
        return cut(epsilon).map(Cut::lnN).orElse(Double.POSITIVE_INFINITY);
    }

    /** Empty if the tail stays too heavy as far as the spectrum reaches. */
    public Optional<Cut> cut(double epsilon) {
        double lnEpsilon = Logs.ratio(Assume.positive("epsilon", epsilon), radius);
        if (spectrum.head(0).lnTail() / 2 <= lnEpsilon) {
            return Optional.of(cutAt(spectrum.head(0), 0));
        }
        return spectrum.first(head -> head.lnTail() / 2 < lnEpsilon).map(head -> bestFrom(head, lnEpsilon));
    }

    private Cut bestFrom(Head first, double lnEpsilon) {
        Cut best = cutAt(first, Double.POSITIVE_INFINITY);
        long block = first.blocks();
        for (int tried = 0;
                tried < MOST_CUTS && spectrum.reaches(block);
                tried++, block += Math.max(1, block / (block < LONG ? RESOLUTION : 12))) {
            Head head = spectrum.head(block);
            double lnRho = Logs.difference(lnEpsilon, head.lnTail() / 2) - Math.log(head.dimension()) / 2;
            double lnN = ellipsoid(block).lnCover(lnRho);
            if (lnN < best.lnN) {
                best = cutAt(head, lnN);
            } else if (lnN > 1.05 * best.lnN) {
                break;
            }
        }
        return best;
    }

    private Cut cutAt(Head head, double lnN) {
        return new Cut(head.dimension(), radius * Math.exp(head.lnTail() / 2), lnN);
    }

    private Ellipsoid ellipsoid(long blocks) {
        DoubleStream.Builder lnAxis = DoubleStream.builder();
        DoubleStream.Builder multiplicity = DoubleStream.builder();
        for (long start = 1; start <= blocks; start = afterRun(start, blocks)) {
            long end = Math.min(blocks, afterRun(start, blocks) - 1);
            lnAxis.add(spectrum.lnMu(start) / 2);
            multiplicity.add(spectrum.dimensionOf(start, end));
        }
        return new Ellipsoid(lnAxis.build().toArray(), multiplicity.build().toArray());
    }

    /** The earliest blocks of a long head are so small a part of it that their runs may double. */
    private static long afterRun(long block, long blocks) {
        return block + Math.max(1, block < blocks / LONG ? block : block / RESOLUTION);
    }
}

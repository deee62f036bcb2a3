package dev.mercer.theory.spectrum;

import dev.mercer.theory.Assume;
import dev.mercer.theory.calculus.Logs;
import dev.mercer.theory.space.Lattice;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.LogGamma;

/**
 * Kernels k(x − t) with k(0) = 1 whose Fourier transforms are known. Summing k over a lattice of period v gives the
 * kernel k_v of (9.50), whose spectrum is that transform at the frequencies 2πj/v (Lemma 9.5). Within this type,
 * distances are in length scales, and σ is the length scale in periods.
 */
public enum StationaryKernel {
    /** exp(−‖u‖²/2s²). */
    GAUSSIAN(1) {
        @Override
        public double value(double u) {
            return Math.exp(-u * u / 2);
        }

        @Override
        double slope(double u) {
            return u * value(u);
        }

        @Override
        double integralFrom(double u) {
            return Math.sqrt(Math.PI / 2) * Erfc.value(u / Math.sqrt(2));
        }

        @Override
        double lnMu(int d, double sigma, double q) {
            return d * Math.log(Math.sqrt(2 * Math.PI) * sigma) - rate(sigma) * q;
        }

        @Override
        double lnMassBeyond(double sigma, double j) {
            return Logs.LN_2 + lnMu(1, sigma, (j + 1) * (j + 1)) - Logs.difference(0, -rate(sigma) * (2 * j + 3));
        }

        @Override
        double lnMassBeyondShell(int d, double sigma, double q) {
            return lnMu(d, sigma, 0) + lnGaussianShellTail(d, rate(sigma), q);
        }

        private double rate(double sigma) {
            return 2 * Math.PI * Math.PI * sigma * sigma;
        }
    },

    /** exp(−‖u‖/s). */
    LAPLACIAN(0) {
        @Override
        public double value(double u) {
            return Math.exp(-u);
        }

        @Override
        double slope(double u) {
            return value(u);
        }

        @Override
        double integralFrom(double u) {
            return value(u);
        }

        @Override
        double lnMu(int d, double sigma, double q) {
            double lnAtZero =
                    d * Math.log(2 * sigma) + (d - 1) / 2.0 * Math.log(Math.PI) + LogGamma.value((d + 1) / 2.0);
            return lnAtZero - (d + 1) / 2.0 * Math.log1p(Math.pow(2 * Math.PI * sigma, 2) * q);
        }

        @Override
        double lnMassBeyond(double sigma, double j) {
            return -Math.log(Math.PI * Math.PI * sigma * (j + 0.5));
        }

        /** Each point's unit cube lies within √d/2 of it, so the sum is at most an integral of (2πσu)^−(d+1). */
        @Override
        double lnMassBeyondShell(int d, double sigma, double q) {
            double start = Math.sqrt(q) - Math.sqrt(d);
            if (start <= 0) {
                return Double.POSITIVE_INFINITY;
            }
            double lnSphere = Math.log(d) + Logs.unitBallVolume(d);
            double lnIntegral = (d - 1) * Math.log1p(Math.sqrt(d) / (2 * start)) - Math.log(start);
            return lnMu(d, sigma, 0) - (d + 1) * Math.log(2 * Math.PI * sigma) + lnSphere + lnIntegral;
        }
    },

    /** 1/(1 + u²/s²), which is integrable in one dimension only. */
    CAUCHY(1 / Math.sqrt(3)) {
        @Override
        public double value(double u) {
            return 1 / (1 + u * u);
        }

        @Override
        double slope(double u) {
            return 2 * u * value(u) * value(u);
        }

        @Override
        double integralFrom(double u) {
            return Math.atan2(1, u);
        }

        @Override
        double lnMu(int d, double sigma, double q) {
            return Math.log(Math.PI * sigma) - 2 * Math.PI * sigma * Math.sqrt(q);
        }

        @Override
        double lnMassBeyond(double sigma, double j) {
            return Logs.LN_2 + lnMu(1, sigma, (j + 1) * (j + 1)) - Logs.difference(0, -2 * Math.PI * sigma);
        }

        @Override
        double lnMassBeyondShell(int d, double sigma, double q) {
            return Double.POSITIVE_INFINITY;
        }
    };

    private static final int SUMMED_IMAGES = 4000;

    private final double convexFrom;

    StationaryKernel(double convexFrom) {
        this.convexFrom = convexFrom;
    }

    /** The spectrum of k_v on its period cell. That is another kernel than k: {@link #transfer} leads back. */
    public Spectrum periodised(Lattice frequencies, double s, double period) {
        double sigma = relativeScale(s, "v", period);
        if (frequencies.n() == 1) {
            return new CircleSpectrum(j -> lnMu(1, sigma, j * j), j -> lnMassBeyond(sigma, j));
        }
        Assume.that(this != CAUCHY, "the kernel is integrable", "the Cauchy kernel is so only for d = 1");
        return new TorusSpectrum(this, frequencies, sigma);
    }

    /**
     * τ such that every function in the ball of radius R for k, on a cube of side L, is within R√τ of one in the ball
     * for k_v. The paper takes a small k_v − k as enough, which it is not.
     */
    public double transfer(int d, double s, double period, double side) {
        Assume.that(
                Assume.count("d", d) == 1 || this == GAUSSIAN,
                "the kernel is a product over the coordinates",
                "in more than one dimension only the Gaussian is");
        double v = 1 / relativeScale(s, "v", period);
        double length = 1 / relativeScale(s, "L", side);
        assumeConvex(v, length, s);
        double excess = 0;
        double diagonal = 1;
        double rest;
        int j = 0;
        do {
            j++;
            double near = j * v - length;
            excess += value(near) + value(j * v + length) + 2 * length / 3 * slope(near);
            diagonal += 2 * value(j * v);
            rest = (2 * integralFrom(near) + 2 * length / 3 * value(near)) / v;
        } while (j < SUMMED_IMAGES && rest > 1e-12 * excess);
        diagonal += 2 * integralFrom(j * v) / v;
        return Math.exp(d * Math.log(diagonal) + Math.log(Math.expm1(d * Math.log1p((excess + rest) / diagonal))));
    }

    /**
     * The most by which k_v passes k between points of an interval of length L, rounded up. By (9.49) it would be 0 for a
     * kernel that vanished beyond v − L. The conditions are those of {@link #transfer}.
     */
    public double gap(double s, double period, double side) {
        double v = 1 / relativeScale(s, "v", period);
        double length = 1 / relativeScale(s, "L", side);
        assumeConvex(v, length, s);
        // The images' sum is even and convex, so it is largest at the ends.
        double sum = 0;
        for (int j = 1; j <= SUMMED_IMAGES; j++) {
            sum += value(j * v - length) + value(j * v + length);
        }
        return sum + 2 * integralFrom(SUMMED_IMAGES * v - length) / v;
    }

    private void assumeConvex(double v, double length, double s) {
        Assume.that(
                v > length && v - length >= convexFrom * (1 - 1e-9),
                "k is convex from v - L on, and v > L",
                "the period must pass " + (length + convexFrom) * s);
    }

    /** ln of a bound on Σ exp(−a‖j‖²) over the j in ℤᵈ with ‖j‖² &gt; Q. */
    public static double lnGaussianShellTail(int d, double a, double shell) {
        double t = Math.min(a, d / (2 * (shell + 1)));
        return -(a - t) * (shell + 1) + d * Math.log1p(Math.sqrt(Math.PI / t));
    }

    /** s over another length. Only such ratios matter, and their squares must fit a double. */
    public static double relativeScale(double s, String symbol, double length) {
        double ratio = Assume.positive("s", s) / Assume.positive(symbol, length);
        Assume.that(
                ratio >= 1e-100 && ratio <= 1e100, "s/" + symbol + " lies between 1e-100 and 1e100", "got " + ratio);
        return ratio;
    }

    /** k at a distance of u length scales. */
    public abstract double value(double u);

    /** |k′(u)|. */
    abstract double slope(double u);

    abstract double integralFrom(double u);

    /** ln μ at a frequency with ‖j‖² = q. */
    abstract double lnMu(int d, double sigma, double q);

    /** ln of a bound on Σ μ over |frequency| &gt; j, in one dimension. */
    abstract double lnMassBeyond(double sigma, double j);

    /** The same over ‖frequency‖² &gt; q, in d dimensions. */
    abstract double lnMassBeyondShell(int d, double sigma, double q);
}

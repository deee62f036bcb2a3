package dev.mercer.internal.svm;

import dev.mercer.internal.loops.Largest;
import dev.mercer.internal.loops.Loops;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Resources;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;

/**
 * Solves a {@link Dual} one working set at a time. {@link Smo} optimises the set on cached rows, and one fused kernel
 * product carries its change to the other rows. Rows that rest at a bound are set aside (shrinking) until the rest have
 * converged; then every row is checked again, in doubles if floats could have hidden a violation.
 */
public final class Decomposition {
    /** Up to this many rows are one working set. */
    public static final int WHOLE = 3072;

    /** The rows that a working set takes from each end of the optimality condition. */
    private static final int VIOLATORS = 256;

    /** The most free coefficients in a working set. With only part of them, the last digits come slowly. */
    private static final int FREE = 2048;

    /** A working set is solved until its violation is this share of the whole problem's. */
    private static final double SET_ACCURACY = 0.05;

    private final Dual dual;
    private final Gram gram;
    private final RowCache cache;
    private final double tolerance;
    private final long limit;
    private final Resources resources;
    private final int capacity;
    private final int[] all;
    private final double[] beta;
    private final double[] residuals;
    private final SplittableRandom random = Purpose.unseeded();

    /** The last coefficients at which every row's residual was known, and those residuals. */
    private double[] checkedBeta;

    private double[] checkedResiduals;
    private long iterations;

    /** The highest rate of a rise, and the lowest of a fall. */
    private record Extremes(double top, double bottom) {
        double violation() {
            return top - bottom;
        }

        double middle() {
            if (Double.isInfinite(top) || Double.isInfinite(bottom)) {
                return Double.isFinite(top) ? top : Double.isFinite(bottom) ? bottom : 0;
            }
            return (top + bottom) / 2;
        }
    }

    /** The coefficients, in the order of {@link Dual#rows()}, and what follows from them. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Solution(double[] beta, double intercept, double squaredNorm, double objective, boolean converged) {}

    public Decomposition(Dual dual, Gram gram, RowCache cache, double tolerance, long limit, Resources resources) {
        this.dual = dual;
        this.gram = gram;
        this.cache = cache;
        this.tolerance = tolerance;
        this.limit = limit;
        this.resources = resources;
        capacity = RowCache.capacity(resources.memoryBytes() / 2);
        all = Indices.range(0, dual.size());
        beta = new double[all.length];
        residuals = dual.targets().clone();
        checkedBeta = beta.clone();
        checkedResiduals = dual.targets();
    }

    /** The budget beyond which more changes nothing in the solution of this many rows. */
    public static long bytes(int rows) {
        return 2 * RowCache.bytes(rows <= WHOLE ? rows : 2 * FREE);
    }

    public Solution solve() {
        for (Extremes extremes = extremes(all); extremes.violation() > tolerance; extremes = extremes(all)) {
            if (iterations >= limit) {
                return solution(false);
            }
            if (optimise(extremes)) {
                break;
            }
            check();
        }
        return solution(true);
    }

    /** Works until the rows still in play have converged. True if that is known to settle the whole problem. */
    private boolean optimise(Extremes start) {
        int[] active = all;
        for (Extremes extremes = start; extremes.violation() > tolerance && iterations < limit; ) {
            boolean whole = active.length <= Math.min(WHOLE, capacity);
            int[] set = whole ? active : workingSet(active);
            double[] before = beta.clone();
            Smo smo = new Smo(dual, set, beta, residuals, extremes.middle(), gram.diagonal(), cache);
            // A little below the tolerance, so that rounding does not call for another round.
            double accuracy = Math.max(0.9 * tolerance, whole ? 0 : SET_ACCURACY * extremes.violation());
            // A long run stops now and then to shrink, but not so often that computing its rows again would show.
            long patience = whole ? (long) (gram.tiles().cost() * set.length) : 5L * set.length;
            boolean solved = smo.run(accuracy, Math.min(patience, limit - iterations));
            // A round of few iterations still costs a kernel product, so it counts towards the limit.
            iterations += Math.max(smo.iterations(), set.length / 8 + 1);
            if (whole && solved) {
                smo.copyResiduals(residuals);
                double drift = Math.sqrt((double) iterations) * Math.max(1, Math.abs(smo.level()));
                return set.length == all.length
                        && floatsResolve(gram.floatError() * norm(beta) + FloatError.UNIT * drift);
            }
            subtractChange(Loops.floats(), active, before);
            extremes = extremes(active);
            active = unsettled(active, extremes);
            double done = Math.log(1 + 1 / Math.max(extremes.violation(), tolerance)) / Math.log(1 + 1 / tolerance);
            resources.progress().update("support vectors", Math.min(1, done));
        }
        return false;
    }

    private static double norm(double[] values) {
        return Math.sqrt(new Matrix(values.length, 1, values).squaredNorm());
    }

    /** The error is only an estimate, so it must lie well below the tolerance. */
    private boolean floatsResolve(double error) {
        return error < tolerance / 10;
    }

    /** Brings every row's residual up to date. */
    private void check() {
        double[] change = new double[beta.length];
        Arrays.setAll(change, i -> beta[i] - checkedBeta[i]);
        System.arraycopy(checkedResiduals, 0, residuals, 0, residuals.length);
        boolean floats = floatsResolve(gram.floatError() * norm(change));
        subtractChange(floats ? Loops.floats() : Loops.doubles(), all, checkedBeta);
        checkedBeta = beta.clone();
        checkedResiduals = residuals.clone();
    }

    private void subtractChange(Loops<?> loops, int[] positions, double[] before) {
        int[] changed = Indices.filter(positions, i -> beta[i] != before[i]);
        if (changed.length == 0) {
            return;
        }
        double[] change = new double[changed.length];
        Arrays.setAll(change, c -> beta[changed[c]] - before[changed[c]]);
        int[] rows = Indices.select(dual.rows(), positions);
        double[] effect = gram.product(loops, rows, Indices.select(dual.rows(), changed), change, resources.workers());
        for (int p = 0; p < positions.length; p++) {
            residuals[positions[p]] -= effect[p];
        }
    }

    private double riseRate(int i) {
        return residuals[i] + dual.rise(i, beta[i]);
    }

    private double fallRate(int i) {
        return residuals[i] + dual.fall(i, beta[i]);
    }

    private Extremes extremes(int[] positions) {
        double top = Double.NEGATIVE_INFINITY;
        double bottom = Double.POSITIVE_INFINITY;
        for (int i : positions) {
            top = Math.max(top, riseRate(i));
            bottom = Math.min(bottom, fallRate(i));
        }
        return new Extremes(top, bottom);
    }

    /** Shrinking: a row that is in no violating pair is likely to stay where it is. */
    private int[] unsettled(int[] active, Extremes extremes) {
        return Indices.filter(active, i -> riseRate(i) >= extremes.bottom || fallRate(i) <= extremes.top);
    }

    /** The worst violators at each end, and free coefficients, which must move to make room for them. */
    private int[] workingSet(int[] active) {
        int perEnd = Math.min(VIOLATORS, capacity / 4);
        boolean[] chosen = new boolean[beta.length];
        mark(chosen, active, perEnd, this::riseRate);
        mark(chosen, active, perEnd, i -> -fallRate(i));
        int[] free = Indices.filter(active, i -> dual.isFree(i, beta[i]) && !chosen[i]);
        for (int f : Splitter.draw(free.length, Math.min(FREE, capacity / 2), random)) {
            chosen[free[f]] = true;
        }
        return Indices.filter(active, i -> chosen[i]);
    }

    private static void mark(boolean[] chosen, int[] active, int count, IntToDoubleFunction score) {
        float[] scores = new float[active.length];
        for (int p = 0; p < scores.length; p++) {
            scores[p] = (float) score.applyAsDouble(active[p]);
        }
        for (int p : Largest.of(Loops.floats(), scores, scores.length, count)) {
            chosen[active[p]] = true;
        }
    }

    private Solution solution(boolean converged) {
        double squaredNorm = 0;
        double linear = 0;
        double freeRates = 0;
        int free = 0;
        for (int i = 0; i < beta.length; i++) {
            squaredNorm += beta[i] * (dual.targets()[i] - residuals[i]);
            linear += dual.epsilon() * Math.abs(beta[i]) - dual.targets()[i] * beta[i];
            if (dual.isFree(i, beta[i])) {
                freeRates += riseRate(i);
                free++;
            }
        }
        double intercept = free > 0 ? freeRates / free : extremes(all).middle();
        return new Solution(beta, intercept, Math.max(squaredNorm, 0), squaredNorm / 2 + linear, converged);
    }
}

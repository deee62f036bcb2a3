package dev.mercer.internal.loops;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The scans of sequential minimal optimisation on the Vector API. Indices are carried as floats, exact up to 2²⁴. */
final class SimdSmoScans implements SmoScans {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();
    private static final float[] FIRST_INDICES = new float[LANES];

    static {
        for (int lane = 0; lane < LANES; lane++) {
            FIRST_INDICES[lane] = lane;
        }
    }

    private static FloatVector load(float[] values, int index) {
        return FloatVector.fromArray(SPECIES, values, index);
    }

    private static FloatVector all(float value) {
        return FloatVector.broadcast(SPECIES, value);
    }

    @Override
    public int stepAndFindHighest(
            float[] residuals, float step, float[] rising, float[] falling, float[] rises, int length) {
        FloatVector steps = all(step);
        FloatVector stride = all(LANES);
        FloatVector indices = load(FIRST_INDICES, 0);
        FloatVector best = all(Float.NEGATIVE_INFINITY);
        FloatVector found = all(-1);
        for (int j = 0; j < length; j += LANES) {
            FloatVector residual =
                    load(residuals, j).sub(load(rising, j).sub(load(falling, j)).mul(steps));
            residual.intoArray(residuals, j);
            FloatVector slope = residual.add(load(rises, j));
            VectorMask<Float> better = best.lt(slope);
            best = best.blend(slope, better);
            found = found.blend(indices, better);
            indices = indices.add(stride);
        }
        VectorMask<Float> beaten = best.lt(all(best.reduceLanes(VectorOperators.MAX)));
        return (int) found.blend(all(length), beaten).reduceLanes(VectorOperators.MIN);
    }

    @Override
    public int findPartner(
            float[] residuals, float[] falls, float level, float[] row, float[] halves, float half, int length) {
        FloatVector levels = all(level);
        FloatVector own = all(half);
        FloatVector least = all(MIN_CURVATURE);
        FloatVector stride = all(LANES);
        FloatVector indices = load(FIRST_INDICES, 0);
        FloatVector best = all(0);
        FloatVector found = all(-1);
        for (int j = 0; j < length; j += LANES) {
            FloatVector gap = levels.sub(load(residuals, j).add(load(falls, j)));
            FloatVector curvature =
                    own.add(load(halves, j)).sub(load(row, j)).abs().add(least);
            FloatVector gain = gap.mul(gap.abs()).div(curvature);
            VectorMask<Float> better = best.lt(gain);
            best = best.blend(gain, better);
            found = found.blend(indices, better);
            indices = indices.add(stride);
        }
        VectorMask<Float> beaten = best.lt(all(best.reduceLanes(VectorOperators.MAX)));
        return (int) found.blend(all(length), beaten).reduceLanes(VectorOperators.MIN);
    }
}

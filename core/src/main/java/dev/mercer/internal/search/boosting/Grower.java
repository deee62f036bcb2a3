package dev.mercer.internal.search.boosting;

import dev.mercer.internal.trees.Leaves;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Chooses the questions of one oblivious tree, a level at a time, from histograms of the loss's slopes. */
final class Grower {
    /** Whether a row's code is above {@code cut}. */
    record Question(Bins bins, int cut) {
        int answer(int row) {
            return (cut - Byte.toUnsignedInt(bins.codes()[row])) >>> 31;
        }

        double threshold() {
            return bins.thresholds()[cut];
        }
    }

    private final int width;
    private final double penalty;
    private final float[][] histograms;
    private final int[] leaves;
    private final int[] counted;
    private final float[] below;
    private final float[] gains;

    /** Each of the {@code rows} has {@code width} sums: a slope for each score, and then a curvature. */
    Grower(int rows, int width, int mostInputs, int mostBins, double penalty) {
        this.width = width;
        this.penalty = penalty;
        histograms = new float[mostInputs][Leaves.PER_TREE / 2 * mostBins * width];
        leaves = new int[rows];
        counted = new int[rows];
        below = new float[mostBins * width];
        gains = new float[mostBins];
    }

    /** For the first {@code size} rows of {@code sample}. Each input's best gain is blurred by a normal {@code blur}. */
    List<Question> grow(List<Bins> inputs, int[] sample, int size, float[] sums, double blur, SplittableRandom random) {
        List<Question> questions = new ArrayList<>();
        Arrays.fill(leaves, 0);
        System.arraycopy(sample, 0, counted, 0, size);
        int count = size;
        for (int level = 0; level < Leaves.DEPTH; level++) {
            Question best = new Question(inputs.get(0), 0);
            double most = Double.NEGATIVE_INFINITY;
            for (int i = 0; i < inputs.size(); i++) {
                fill(histograms[i], inputs.get(i), level, count, sums);
                int cut = bestCut(histograms[i], inputs.get(i).count(), 1 << level);
                double gain = gains[cut] + blur * random.nextGaussian();
                if (gain > most) {
                    most = gain;
                    best = new Question(inputs.get(i), cut);
                }
            }
            questions.add(best);
            count = divide(best, level, sample, size);
        }
        return questions;
    }

    /** Gives the level's bit to the side with fewer rows, which alone are counted again, and returns their number. */
    private int divide(Question question, int level, int[] sample, int size) {
        int above = 0;
        for (int i = 0; i < size; i++) {
            above += question.answer(sample[i]);
        }
        int flip = 2 * above > size ? 1 : 0;
        int count = 0;
        for (int i = 0; i < size; i++) {
            int bit = question.answer(sample[i]) ^ flip;
            leaves[sample[i]] |= bit << level;
            counted[count] = sample[i];
            count += bit;
        }
        return count;
    }

    private void fill(float[] histogram, Bins bins, int level, int count, float[] sums) {
        int end = (bins.count() * width) << level;
        int half = level == 0 ? 0 : end / 2;
        Arrays.fill(histogram, half, end, 0);
        add(histogram, bins.codes(), bins.count(), count, sums);
        for (int cell = 0; cell < half; cell++) {
            histogram[cell] -= histogram[half + cell];
        }
    }

    private void add(float[] histogram, byte[] codes, int bins, int count, float[] sums) {
        for (int i = 0; i < count; i++) {
            int row = counted[i];
            int cell = (leaves[row] * bins + Byte.toUnsignedInt(codes[row])) * width;
            histogram[cell] += sums[row * width];
            histogram[cell + 1] += sums[row * width + 1];
            for (int s = 2; s < width; s++) {
                histogram[cell + s] += sums[row * width + s];
            }
        }
    }

    private int bestCut(float[] histogram, int bins, int nodes) {
        Arrays.fill(gains, 0);
        for (int node = 0; node < nodes; node++) {
            accumulate(histogram, node * bins * width, bins);
            for (int s = 0; s < width - 1 && below[width * bins - 1] > 1e-6; s++) {
                addGains(s * bins, (width - 1) * bins, bins);
            }
        }
        int best = 0;
        for (int cut = 1; cut < bins - 1; cut++) {
            best = gains[cut] > gains[best] ? cut : best;
        }
        return best;
    }

    private void accumulate(float[] histogram, int first, int bins) {
        for (int s = 0; s < width; s++) {
            float sum = 0;
            for (int bin = 0; bin < bins; bin++) {
                sum += histogram[first + bin * width + s];
                below[s * bins + bin] = sum;
            }
        }
    }

    private void addGains(int slopes, int curvatures, int bins) {
        float slope = below[slopes + bins - 1];
        float least = (float) penalty;
        float curvature = below[curvatures + bins - 1] + 2 * least;
        for (int cut = 0; cut < bins - 1; cut++) {
            float left = below[slopes + cut];
            float weight = below[curvatures + cut] + least;
            float rest = curvature - weight;
            gains[cut] += (left * left * rest + (slope - left) * (slope - left) * weight) / (weight * rest);
        }
    }
}

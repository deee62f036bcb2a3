package dev.mercer.internal.loops;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SmoScansTest {
    private final SplittableRandom random = new SplittableRandom(5);

    /** Few distinct values, so that ties are common. */
    private float[] draw(int length, double blockedShare, float blocked) {
        float[] values = new float[length];
        for (int j = 0; j < length; j++) {
            values[j] = random.nextDouble() < blockedShare ? blocked : random.nextInt(4) / 3f;
        }
        return values;
    }

    @Test
    void vectorAndScalarScansGiveTheSameBits() {
        SmoScans vector = Backend.choose(SmoScans.class, "SimdSmoScans", () -> null);
        SmoScans scalar = new ScalarSmoScans();
        for (int trial = 0; trial < 300; trial++) {
            int length = SmoScans.STRIDE * (trial % 4);
            double share = (trial % 3) / 2.0;
            float[] ours = draw(length, 0, 0);
            float[] theirs = Arrays.copyOf(ours, length);
            float[] first = draw(length, 0, 0);
            float[] second = draw(length, 0, 0);
            float[] rises = draw(length, share, Float.NEGATIVE_INFINITY);
            float[] falls = draw(length, share, Float.POSITIVE_INFINITY);
            assertThat(vector.stepAndFindHighest(ours, 0.3f, first, second, rises, length))
                    .isEqualTo(scalar.stepAndFindHighest(theirs, 0.3f, first, second, rises, length));
            assertThat(ours).containsExactly(theirs);
            assertThat(vector.findPartner(ours, falls, 0.5f, first, second, 1 / 3f, length))
                    .isEqualTo(scalar.findPartner(ours, falls, 0.5f, first, second, 1 / 3f, length));
        }
    }
}

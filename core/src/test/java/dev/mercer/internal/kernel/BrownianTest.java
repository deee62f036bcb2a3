package dev.mercer.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.kernel.Kernel;
import org.junit.jupiter.api.Test;

final class BrownianTest {
    @Test
    void isTheMinimumOfTwoPositiveNumbersAndForgetsAcrossZero() {
        Kernel kernel = Kernels.named("min");
        assertThat(kernel.value(new double[] {0.25}, new double[] {0.75})).isEqualTo(0.25);
        assertThat(kernel.value(new double[] {-0.25}, new double[] {-0.75})).isEqualTo(0.25);
        assertThat(kernel.value(new double[] {-0.25}, new double[] {0.75})).isZero();
        assertThat(kernel.value(new double[] {3, 0}, new double[] {0, 4})).isEqualTo(1);
    }
}

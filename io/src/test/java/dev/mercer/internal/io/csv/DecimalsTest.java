package dev.mercer.internal.io.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.table.NumberColumn;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class DecimalsTest {
    @Test
    void spellsNumbersAsJavaDoes() {
        SplittableRandom random = new SplittableRandom(0);
        for (int exponent = -30; exponent <= 9; exponent++) {
            for (long limit = 10; limit < 1e18; limit *= 10) {
                for (long steps : new long[] {1, limit - 1, random.nextLong(limit), -random.nextLong(limit)}) {
                    double value = Double.parseDouble(steps + "E" + exponent);

                    assertThat(Decimals.text(value)).isEqualTo(NumberColumn.format(value));
                }
            }
        }
    }
}

package dev.mercer.internal.gram;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mercer.internal.loops.Loops;
import dev.mercer.kernel.Gaussian;
import dev.mercer.numeric.InputException;
import dev.mercer.testing.RandomRows;
import org.junit.jupiter.api.Test;

class BandProductTest {
    /** The count of partial sums would wrap round to 0 as an int, and the vector loops would write past their end. */
    @Test
    void moreOutputsThanTheirSumsHaveRoomForAreRefused() {
        GramTiles<double[]> tiles = GramTiles.of(Loops.doubles(), new Gaussian(), RandomRows.mixed(GramTiles.BAND, 1));
        Vectors<double[]> outputs = new Vectors<>(Loops.doubles(), new double[0], 1 << 26, 0);
        assertThatThrownBy(() -> new BandProduct<>(tiles, outputs))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("past the limit");
    }
}

package dev.mercer.internal.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TargetLeakageTest {
    private final Random random = new Random(1);
    private final double[] y = random.doubles(300).toArray();
    private final NumberColumn related = NumberColumn.of(
            "related",
            Arrays.stream(y).map(v -> v + 0.05 * random.nextGaussian()).toArray());

    private TextColumn sides(String name, String low, String high) {
        return TextColumn.of(
                name, Arrays.stream(y).mapToObj(v -> v < 0.5 ? low : high).toArray(String[]::new));
    }

    @Test
    void namesAMonotoneCopyOfAQuantity() {
        NumberColumn copy = NumberColumn.of(
                "copy", Arrays.stream(y).map(v -> -Math.exp(5 * v)).toArray());
        assertThat(TargetLeakage.notes(Table.of(related, copy, sides("side", "a", "b")), NumberColumn.of("y", y)))
                .singleElement()
                .asString()
                .startsWith("Column 'copy' gives the target away");
    }

    @Test
    void namesTheRecodingsAndTheSourceOfAClass() {
        TextColumn names =
                TextColumn.of("id", Arrays.stream(y).mapToObj(Double::toString).toArray(String[]::new));
        Table features = Table.of(related, names, NumberColumn.of("score", y), sides("grade", "F", "P"));
        assertThat(TargetLeakage.notes(features, sides("y", "fail", "pass")))
                .singleElement()
                .asString()
                .startsWith("Each of the columns 'score', 'grade' gives");
    }

    @Test
    void saysNothingOfHonestColumns() {
        assertThat(TargetLeakage.notes(Table.of(related, sides("side", "a", "b")), NumberColumn.of("y", y)))
                .isEmpty();
    }
}

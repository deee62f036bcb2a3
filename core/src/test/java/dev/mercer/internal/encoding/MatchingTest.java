package dev.mercer.internal.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mercer.internal.columns.Names;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MatchingTest {
    @Test
    void namesMatchAcrossCaseSpacesAndUnicodeForms() {
        Names names = new Names(List.of("Größe", "unit price", "µg", "t", "T", "1_23"));
        assertThat(Stream.of("GRÖSSE", "Gro\u0308ße", " Unit_Price.", "unit\u00a0price", "μg", "t", "T", "1 23")
                        .map(names::indexOf))
                .containsExactly(0, 0, 1, 1, 2, 3, 4, 5);
        assertThat(Stream.of("t ", "12_3", "Grosse").map(names::indexOf)).containsOnly(Names.ABSENT);
    }

    @Test
    void theNearestNameIsSuggested() {
        Table table = Table.of(NumberColumn.of("strength_mpa", 1), NumberColumn.of("age", 1));
        assertThatThrownBy(() -> table.column("strenght_mpa")).hasMessageEndingWith("did you mean 'strength_mpa'?");
        assertThatThrownBy(() -> table.column("strength")).hasMessageEndingWith("did you mean 'strength_mpa'?");
        assertThatThrownBy(() -> table.column("y")).hasMessageEndingWith("it has 'strength_mpa', 'age'");
    }

    @Test
    void labelsSortWhateverTheRowOrder() {
        assertThat(Labels.of(TextColumn.of("t", "b", "10", "C", null, "9", "a", "-1"))
                        .list())
                .containsExactly("-1", "9", "10", "a", "b", "C");
    }

    @Test
    void labelsMatchOtherSpellingsOfNumbersAndOfYesAndNo() {
        Labels signs = Labels.of(NumberColumn.of("y", 1, -1, 10));
        assertThat(signs.codes(TextColumn.of("y", "+1", "-1.0", "10.0", "2", "")))
                .containsExactly(1, 0, 2, Labels.UNSEEN, Labels.MISSING);
        Labels answers = Labels.of(TextColumn.of("y", "Yes", "No"));
        assertThat(Stream.of("TRUE", "n", "1.0", "maybe").map(answers::code)).containsExactly(1, 0, 1, Labels.UNSEEN);
        assertThat(new Labels(List.of("9007199254740992")).code("9007199254740993"))
                .isEqualTo(Labels.UNSEEN);
    }

    @Test
    void aQuantityIsNotTakenForThousandsOfClasses() {
        NumberColumn prices = NumberColumn.of(
                "price", IntStream.range(0, 1001).asDoubleStream().toArray());
        assertThatThrownBy(() -> Labels.classes(prices))
                .hasMessageContainingAll("'price'", "limit of 1000", "task(Task.REGRESSION)");
    }
}

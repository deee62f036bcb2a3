package dev.mercer.internal.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.table.TextColumn;
import java.util.Random;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FreeTextTest {
    private final Random random = new Random(1);

    private static boolean isText(int rows, IntFunction<String> cell) {
        return FreeText.fills(
                TextColumn.of("c", IntStream.range(0, rows).mapToObj(cell).toArray(String[]::new)));
    }

    private String any(String words) {
        String[] all = words.split(" ", -1);
        return all[random.nextInt(all.length)];
    }

    private String several(int count, String gap, String words) {
        return String.join(
                gap, IntStream.range(0, count).mapToObj(i -> any(words)).toList());
    }

    private String letters(int count) {
        return several(count, "", "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z");
    }

    private String car() {
        return any("Maruti Tata Honda Ford Kia") + " " + any("Swift City Figo Nexon Alto") + " "
                + any("VDI LXI ZXI Plus");
    }

    @Test
    void takesSentencesInAnyScriptAndNamesOfSeveralWords() {
        assertThat(isText(300, row -> several(8, " ", "the fit, was too small! lovely and soft")))
                .isTrue();
        assertThat(isText(300, row -> several(6, " ", "очень хорошо но дорого très déçu")))
                .isTrue();
        assertThat(isText(300, row -> several(6, "", "我们 喜欢 质量 不错 太小 ，"))).isTrue();
        assertThat(isText(300, row -> car())).isTrue();
    }

    @Test
    void leavesIdentifiersAndCodes() {
        assertThat(isText(300, row -> new UUID(random.nextLong(), random.nextLong()).toString()))
                .isFalse();
        assertThat(isText(300, row -> "ORDER EU " + row)).isFalse();
        assertThat(isText(300, row -> letters(4) + " " + letters(4) + " " + letters(4)))
                .isFalse();
        assertThat(isText(900, row -> letters(2) + " " + letters(2) + " " + letters(2)))
                .isFalse();
        assertThat(isText(300, row -> "https://example.org/shop/item/" + letters(6)))
                .isFalse();
        assertThat(isText(300, row -> several(2, " ", "Ann Lee Kim Ray Sam Joy Ali Max Eve Ian")))
                .isFalse();
    }

    @Test
    void leavesCategoriesThatAreFewOrHaveManyRows() {
        assertThat(isText(60, row -> "some college but " + several(2, " ", "without any full degree")))
                .isFalse();
        assertThat(isText(3000, row -> car())).isFalse();
    }
}

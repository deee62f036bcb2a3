package dev.mercer.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mercer.certificate.Basis;
import dev.mercer.internal.words.Worded;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import dev.mercer.tuning.Effort;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** In these reviews y = x + 2·superb − 2·awful + noise of deviation 0.3, so without the words the RMSE is 1.66. */
class TextFitTest {
    private static final Trainer TRAINER = Mercer.trainer().target("y").effort(Effort.QUICK);
    private static final Table ROWS = reviews(600, 1);
    private static final Model MODEL = TRAINER.fit(ROWS);

    private static String filler(Random random, int words) {
        return String.join(
                " ",
                random.ints(words, 0, 200)
                        .mapToObj(i -> "wo" + (char) ('a' + i % 20) + (char) ('a' + i / 20))
                        .toList());
    }

    private static TextColumn text(String name, int rows, IntFunction<String> cell) {
        return TextColumn.of(name, IntStream.range(0, rows).mapToObj(cell).toArray(String[]::new));
    }

    private static Table reviews(int rows, long seed) {
        Random random = new Random(seed);
        int[] moods = random.ints(rows, -1, 2).toArray();
        double[] x = random.doubles(rows).toArray();
        double[] y = IntStream.range(0, rows)
                .mapToDouble(row -> x[row] + 2 * moods[row] + 0.3 * random.nextGaussian())
                .toArray();
        List<String> words = List.of("Awful", "plain", "superb!");
        TextColumn review = text(
                "review", rows, row -> filler(random, 3) + " " + words.get(moods[row] + 1) + " " + filler(random, 2));
        return Table.of(review, NumberColumn.of("x", x), NumberColumn.of("y", y));
    }

    @Test
    void learnsFromTheWordsAndNamesThem() {
        Assessment fresh = MODEL.certify(reviews(2000, 2));

        assertThat(fresh.error()).isBetween(0.28, 0.45);
        assertThat(fresh.rowsSeenInTraining()).isZero();
        assertThat(fresh.coverage().observed()).isGreaterThan(0.85);
        assertThat(MODEL.importance().get(0).column()).isEqualTo("review");
        assertThat(MODEL.words())
                .map(words -> words.towards() + " " + words.terms().get(0))
                .containsExactly("lower awful", "higher superb");
    }

    @Test
    void namesTheWordsOfEachClassFromTextAlone() {
        double[] y = ROWS.numbers("y").values();
        TextColumn three = text("y", y.length, row -> y[row] < -0.5 ? "bad" : y[row] > 1.5 ? "good" : "so-so");
        TextColumn two = text("y", y.length, row -> y[row] > 1.5 ? "good" : "other");

        assertThat(TRAINER.fit(Table.of(ROWS.column("review"), three)).words())
                .map(words -> words.towards() + " " + words.terms().get(0))
                .containsExactly("bad awful", "good superb", "so-so plain");
        assertThat(TRAINER.fit(Table.of(ROWS.column("review"), two)).words().get(0))
                .matches(words ->
                        words.towards().equals("good") && words.terms().get(0).equals("superb"));
    }

    @Test
    void isTheSameWhenLoadedForOneRowAndOnAnyThreads() throws IOException {
        Model loaded = Model.load(new ByteArrayInputStream(Samples.bytes(MODEL)));
        for (Table rows : List.of(ROWS, reviews(20, 3))) {
            Map<String, ?> row = Map.of(
                    "review",
                    rows.text("review").text(7),
                    "x",
                    rows.numbers("x").get(7));
            assertThat(loaded.predict(row).value(0))
                    .isEqualTo(MODEL.predict(rows).value(7));
        }
        assertThat(loaded.predict(Map.of("review", "", "x", 0.5)).value(0)).isBetween(-0.5, 1.5);
        assertThat(Samples.bytes(TRAINER.resources(resources(1, 1 << 28)).fit(ROWS)))
                .isEqualTo(
                        Samples.bytes(TRAINER.resources(resources(3, 1 << 28)).fit(ROWS)));
    }

    private static Resources resources(int threads, long bytes) {
        return new Resources(new Workers(threads), bytes, Progress.SILENT);
    }

    @Test
    void heldOutRowsAddNoWords() {
        Table test = reviews(100, 4).without(List.of("review")).with(text("review", 100, row -> "quite unheard of"));
        Worded worded = (Worded) TRAINER.test(test).fit(ROWS).predictor();

        assertThat(worded.scores().lexicons().get(0).terms()).contains("superb").doesNotContain("unheard");
    }

    @Test
    void knowsItsTrainingRowsByTheirTextToo() {
        Random random = new Random(5);
        Table reworded = ROWS.without(List.of("review")).with(text("review", ROWS.rows(), row -> filler(random, 6)));

        assertThat(MODEL.certify(ROWS).rowsSeenInTraining()).isEqualTo(480);
        assertThat(MODEL.certify(reworded).rowsSeenInTraining()).isZero();
    }

    /** Each author has words, and a level of y, of their own. Nothing can be known of a new one, whose RMSE is 1. */
    @Test
    void theWordsOfAGroupDoNotGiveItsTargetsAway() {
        Random random = new Random(6);
        double[] levels =
                IntStream.range(0, 100).mapToDouble(i -> random.nextGaussian()).toArray();
        Table rows = Table.of(
                text("review", 500, row -> filler(random, 4) + " signed" + row % 100),
                text("author", 500, row -> "a" + row % 100),
                NumberColumn.of(
                        "y",
                        IntStream.range(0, 500)
                                .mapToDouble(row -> levels[row % 100])
                                .toArray()));
        Model model = TRAINER.group("author").holdout(0).fit(rows);

        assertThat(model.assessment().error()).isGreaterThan(0.85);
        assertThat(model.words()).isEmpty();
        assertThat(model.notes()).anyMatch(note -> note.contains("The words of 'review' did not help"));
    }

    @Test
    void aKernelIsReusedWithWordsThatAreLearnedAfresh() {
        Trainer like = Mercer.trainer().like(MODEL);

        assertThat(like.fit(reviews(600, 7)).certify(reviews(1000, 8)).error()).isLessThan(0.45);
        assertThatThrownBy(() -> like.prepare(ROWS)).hasMessageContaining("reads 'review' as free text");
    }

    @Test
    void namingAColumnOverrulesDetection() {
        Table few = reviews(45, 9);

        assertThat(TRAINER.fit(few).inputs()).hasSize(1);
        assertThat(TRAINER.text(List.of("Review")).fit(few).inputs()).hasSize(2);
        assertThat(TRAINER.notText(List.of("review")).fit(ROWS).inputs()).hasSize(1);
        assertThatThrownBy(() -> TRAINER.text(List.of("x")).fit(few)).hasMessageContaining("'x' was not read as text");
        assertThatThrownBy(() -> TRAINER.text(List.of("y")).fit(few)).hasMessageContaining("'y' has another role");
    }

    @Test
    void otherFitsSayThatTheyLeaveTheWordsOut() {
        Table rows = reviews(200, 10);
        Trainer plain = Mercer.trainer().target("y");
        for (Trainer other : List.of(
                plain.method(Method.LINEAR),
                plain.lambda(0.01),
                TRAINER.certificate(Basis.CROSS_VALIDATION).cap(4))) {
            Model model = other.fit(rows);
            assertThat(model.inputs()).hasSize(1);
            assertThat(model.notes()).anyMatch(note -> note.startsWith("The words of 'review' are not used"));
            assertThatThrownBy(() -> other.text(List.of("review")).fit(rows))
                    .hasMessageContaining("text() does not go with");
        }
        assertThat(TRAINER.prepare(rows).encoder().inputs()).hasSize(1);
    }
}

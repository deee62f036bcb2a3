package dev.mercer.model;

import static dev.mercer.model.Samples.FIXED;
import static dev.mercer.model.Samples.blobs;
import static dev.mercer.model.Samples.curve;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.numeric.Workers;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchTest {
    private static final Model MODEL = FIXED.fit(curve(500, 1));

    private Path state;
    private Watch watch;

    @BeforeEach
    void start(@TempDir Path folder) {
        state = folder.resolve("state");
        watch = Watch.of(MODEL, state);
    }

    @Test
    void driftRaisesAnAlarmThatStays() {
        assertThat(watch.feed(curve(1000, 2)).monitor().alarmed()).isFalse();
        assertThat(watch.feed(curve(200, 3, a -> 1.2)).monitor().alarmAt()).isBetween(1001L, 1200L);
        Watch.Status later = Watch.of(Samples.load(Samples.bytes(MODEL)), state).feed(curve(2000, 4));
        assertThat(later.monitor().alarmed()).isTrue();
        assertThat(later.monitor().steps()).isEqualTo(3200);
    }

    @Test
    void aFileSortedByItsErrorsIsNoDrift() {
        Table rows = curve(2000, 5);
        Predictions predictions = MODEL.predict(rows);
        double[] truth = rows.numbers("y").values();
        int[] worstFirst = IntStream.range(0, 2000)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> -Math.abs(truth[row] - predictions.value(row))))
                .mapToInt(row -> row)
                .toArray();
        assertThat(watch.feed(rows.select(worstFirst)).monitor().alarmed()).isFalse();
    }

    @Test
    void aBatchFedTwiceIsRefusedInAnyOrder() throws IOException {
        Table batch = curve(100, 2);
        watch.feed(batch);
        byte[] before = Files.readAllBytes(state);
        assertThatThrownBy(() -> watch.feed(batch.select(Splitter.shuffle(100, Purpose.HOLD_OUT.random(1)))))
                .hasMessageContaining("already fed");
        assertThatThrownBy(() -> watch.feed(batch.select(Indices.range(10, 90))))
                .hasMessageContaining("already fed");
        assertThat(state).hasBinaryContent(before);
    }

    @Test
    void overlappingWindowsAndTrainingRowsDoNotCount() {
        Table log = curve(300, 2);
        watch.feed(log.select(Indices.range(0, 200)));
        assertThat(watch.feed(log.select(Indices.range(150, 300))).batchUnits()).isEqualTo(100);
        assertThat(watch.feed(curve(500, 1)).batchUnits()).isEqualTo(100);
    }

    @Test
    void rowsThatCoincideByChanceAllCountButAGrownLogsOldRowsDoNot() {
        Watch coarse = Watch.of(FIXED.fit(rounded(blobs(300, 2, 1, 1))), state);
        Table log = rounded(blobs(500, 2, 1, 2));
        assertThat(coarse.feed(log.select(Indices.range(0, 300))).batchUnits()).isEqualTo(300);
        assertThat(coarse.feed(log).batchUnits()).isEqualTo(200);
    }

    @Test
    void aGroupedModelIsWatchedByNewGroups() {
        Watch grouped = Watch.of(FIXED.group("site").holdout(0.5).fit(inFives(curve(500, 1), 0)), state);
        assertThat(grouped.feed(inFives(curve(100, 2), 1000)).monitor().steps()).isEqualTo(20);
        assertThat(grouped.feed(inFives(curve(100, 3), 1010)).monitor().steps()).isEqualTo(30);
    }

    @Test
    void runsAtOnceLoseNoUpdate() {
        new Workers(4).forEach(12, batch -> watch.feed(curve(50, 10 + batch)));
        assertThat(watch.feed(curve(50, 2)).monitor().steps()).isEqualTo(650);
    }

    @Test
    void aModelWithNoGuaranteeNeedsALimitWhichThenStays() {
        Watch estimated = Watch.of(FIXED.holdout(0).fit(curve(300, 1)), state);
        assertThatThrownBy(() -> estimated.feed(curve(50, 2))).hasMessageContaining("Watch.withLimit()");
        assertThat(state).doesNotExist();
        assertThat(estimated.withLimit(0.15).feed(curve(200, 2)).monitor().alarmed())
                .isTrue();
        assertThat(estimated.feed(curve(50, 3)).limit()).isEqualTo(0.15);
        assertThatThrownBy(() -> estimated.withLimit(2).feed(curve(50, 4))).hasMessageContaining("cannot change");
    }

    @Test
    void aStateBelongsToOneModelAndNothingElseIsOverwritten() throws IOException {
        watch.feed(curve(50, 2));
        assertThatThrownBy(() ->
                        Watch.of(FIXED.seed(1).fit(curve(500, 1)), state).feed(curve(50, 3)))
                .hasMessageContaining("another model");
        byte[] whole = Files.readAllBytes(state);
        Files.write(state, Arrays.copyOf(whole, whole.length - 1));
        assertThatThrownBy(() -> watch.feed(curve(50, 3))).hasMessageContaining("damaged");
        Files.writeString(state, "a,b\n1,2\n");
        assertThatThrownBy(() -> watch.feed(curve(50, 3))).hasMessageContaining("not a monitor's state");
        assertThat(state).hasContent("a,b\n1,2\n");
    }

    private static Table rounded(Table rows) {
        return Samples.mapped(Samples.mapped(rows, "a", Math::rint), "b", Math::rint);
    }

    private static Table inFives(Table rows, int firstSite) {
        return rows.with(NumberColumn.of(
                "site",
                IntStream.range(0, rows.rows())
                        .map(row -> firstSite + row / 5)
                        .asDoubleStream()
                        .toArray()));
    }
}

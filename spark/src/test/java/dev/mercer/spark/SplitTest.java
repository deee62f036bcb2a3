package dev.mercer.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mercer.certificate.Certificate;
import dev.mercer.model.Assessment.Alternative;
import dev.mercer.model.Model;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Table;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;

class SplitTest {
    private static final Layout ONE_NUMBER =
            new Layout(List.of(new ColumnPacker.Numbers("x", ColumnType.NUMBER)), false, false);

    /** Local tasks share the test's statics. */
    private static final AtomicBoolean REVERSED = new AtomicBoolean();

    @Test
    void heldOutRowsHaveNoSayInTheFunction() {
        List<Row> rows = Frames.rows(3000, 1);
        MercerRegressor regressor = Frames.regressor().setSampleRows(1000);
        Dataset<Row> frame = Frames.frame(rows, 7);
        List<Row> changed = new ArrayList<>(rows);
        for (Sample.Drawn row : heldOut(frame, regressor).rows()) {
            changed.set((int) row.id(), RowFactory.create(50.0 + (double) row.id(), -9.0, "other", 1.0, -1000.0));
        }

        Model before = regressor.fit(frame).model();
        Model after = regressor.fit(Frames.frame(changed, 7)).model();

        Table fresh = Frames.table(Frames.rows(100, 2));
        assertThat(after.predict(fresh).values())
                .isEqualTo(before.predict(fresh).values());
        assertThat(after.assessment().error()).isGreaterThan(1000);
    }

    private static Sample heldOut(Dataset<Row> frame, MercerRegressor regressor) {
        Selection.All columns = new Selection.All(
                Selection.plain(frame.schema(), List.of("a", "b", "kind", "label")),
                Optional.empty(),
                Optional.empty());
        try (PackedRows source =
                new PackedRows(frame.select(columns.expressions()).javaRDD(), columns.layout())) {
            source.count();
            Sample sample = Sample.draw(source, 1000, 0);
            return sample.in(regressor
                    .trainer()
                    .target("label")
                    .prepare(sample.table(List.of()))
                    .heldOut());
        }
    }

    @Test
    void aRetryAfterAShuffleBarsTheSameRowsInAnyOrder() {
        try (PackedRows source = new PackedRows(numbers(true), ONE_NUMBER)) {
            REVERSED.set(false);
            source.count();
            Sample heldOut = Sample.draw(source, 30, 0);
            Barrier barrier = Barrier.exactly(heldOut);
            forget(source);

            List<byte[]> rows =
                    new ArrayList<>(source.map(barrier::trainingRows).collect());
            heldOut.rows().forEach(row -> rows.add(row.packed()));
            assertThat(ONE_NUMBER.table(rows, List.of()).numbers("x").values())
                    .containsExactlyInAnyOrder(
                            IntStream.range(0, 100).mapToDouble(i -> i % 60).toArray());
        }
    }

    @Test
    void aPartitionThatChangesIsRefused() {
        try (PackedRows source = new PackedRows(numbers(false), ONE_NUMBER)) {
            REVERSED.set(false);
            source.count();
            forget(source);

            assertThatThrownBy(() -> Sample.draw(source, 30, 0)).hasMessageContaining("gave other rows");
        }
    }

    /** As if the executor were lost, and the rows came back in another order. */
    private static void forget(PackedRows source) {
        source.context().getPersistentRDDs().values().forEach(rdd -> rdd.unpersist(true));
        REVERSED.set(true);
    }

    /** Forty of the hundred numbers repeat others. */
    private static JavaRDD<Row> numbers(boolean shuffled) {
        JavaRDD<Integer> numbers = JavaSparkContext.fromSparkContext(
                        Frames.spark().sparkContext())
                .parallelize(IntStream.range(0, 100).boxed().toList(), 1);
        return (shuffled ? numbers.repartition(2) : numbers).mapPartitions(own -> {
            List<Row> rows = new ArrayList<>();
            own.forEachRemaining(number -> rows.add(RowFactory.create((double) (number % 60))));
            if (REVERSED.get()) {
                Collections.reverse(rows);
            }
            return rows.iterator();
        });
    }

    @Test
    void copiesThatTheSamplePartsStayOnOneSide() {
        List<Row> rows = new ArrayList<>();
        Collections.nCopies(3, Frames.rows(3000, 1)).forEach(rows::addAll);
        Collections.shuffle(rows, new Random(0));

        Model model = Frames.regressor()
                .setSampleRows(1000)
                .fit(Frames.frame(rows, 4).repartition(3))
                .model();

        List<Alternative> readings = model.assessment().doubt().orElseThrow().alternatives();
        int records = readings.get(1).certificate().units();
        assertThat(readings.get(0).certificate().units()).isEqualTo(200);
        assertThat(records).isBetween(150, 220);
        // Every copy of those records, and the blind rows, of which about one in twelve is such a copy.
        assertThat(9000 - 3L * records - model.provenance().trainingRows()).isBetween(170L, 200L);
    }

    @Test
    void aSeriesIsJudgedOnAPeriodThatNoRowTrainedOn() {
        Random random = new Random(0);
        List<Row> rows = IntStream.range(0, 4000)
                .mapToObj(day -> RowFactory.create(
                        java.sql.Date.valueOf(LocalDate.of(2000, 1, 1).plusDays(day)),
                        Math.sin(day / 300.0) + 0.1 * random.nextGaussian()))
                .toList();

        Model model = Frames.regressor()
                .setInputCols(List.of("day"))
                .setSampleRows(500)
                .fit(Frames.frame(rows, "day date, label double"))
                .model();

        assertThat(model.certificate()).isInstanceOf(Certificate.Estimate.class);
        assertThat(model.provenance().trainingRows()).isBetween(3000L, 3400L);
    }
}

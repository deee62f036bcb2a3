package dev.mercer.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.cells.CellExpansion.Cell;
import dev.mercer.internal.cells.Tiling;
import dev.mercer.internal.predictor.Link;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.search.SolveRows;
import dev.mercer.internal.search.SolveRows.CellJob;
import dev.mercer.internal.search.TargetScaling;
import dev.mercer.kernel.Gaussian;
import dev.mercer.model.Mercer;
import dev.mercer.model.Model;
import dev.mercer.model.Problem;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Table;
import dev.mercer.tuning.Recipe;
import dev.mercer.tuning.TrainingSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellsTest {
    private static final Resources RESOURCES = Resources.defaults();
    private static final List<Row> ROWS = Frames.rows(9000, 1);
    private static final Table FRESH = Frames.table(Frames.rows(500, 2));
    private static final Optional<Link> LINK = Optional.of(new Link(98, 1, -3, 3, 0));

    /** Two jobs share a pool, and each has its own number of cells. Forty tasks are more than there are blocks. */
    @ParameterizedTest
    @CsvSource({"1, 1", "7, 2", "64, 40"})
    void aStackMatchesOneMachine(int partitions, int tasks) {
        Problem problem = problem(Frames.table(ROWS));
        TrainingSet pool = problem.trainingSet().select(Indices.range(0, 1000));
        TrainingSet other = problem.trainingSet().select(Indices.range(1000, 1500));
        List<CellJob> jobs =
                List.of(job(pool, 0.1, Optional.empty(), 100), job(pool, 1e-4, LINK, 60), job(other, 1, LINK, 200));

        assertThat(jobs).extracting(job -> job.tiling().floats()).containsExactly(true, false, true);
        assertSameCells(problem, jobs, Frames.frame(ROWS, partitions), tasks);
    }

    @Test
    void classesMatchOneMachine() {
        Dataset<Row> rows = Frames.frame(ROWS, 3)
                .selectExpr("a", "b", "kind", "w", "concat('band', least(floor(label), 102)) label");
        Problem problem = problem(Frames.table(rows.collectAsList(), rows.schema()));
        TrainingSet pool = problem.trainingSet().select(Indices.range(0, 1000));

        assertThat(pool.targets().columns()).isGreaterThan(2);
        assertSameCells(problem, List.of(job(pool, 0.1, Optional.empty(), 100)), rows, 2);
    }

    /** The one task has two batches, and each of the four cells gets many pieces from both. */
    @Test
    void aCellMayOutgrowABatch() {
        List<Row> rows = Frames.rows(420_000, 1);
        Problem problem = problem(Frames.table(rows));
        TrainingSet pool = problem.trainingSet().select(Indices.range(0, 40));

        assertSameCells(problem, List.of(job(pool, 1e-5, Optional.empty(), 30)), Frames.frame(rows, 40), 1);
    }

    @Test
    void aCellThatNoRowJoinsIsLeftToTheTrend() {
        Problem problem = problem(Frames.table(ROWS));
        CellJob job = job(problem.trainingSet().select(Indices.range(0, 1000)), 0.1, Optional.empty(), 100);

        List<Cell> cells = onCluster(
                        problem, Frames.frame(ROWS.subList(0, 1), 1), 2, all -> all.solve(List.of(job), RESOURCES))
                .get(0);

        assertThat(cells).hasSize(job.tiling().router().cells());
        assertThat(cells)
                .filteredOn(cell -> cell.coefficients().squaredNorm() > 0)
                .hasSize(3);
    }

    @Test
    void membersMayAskForTheirMeansAtOnce() {
        Problem problem = problem(Frames.table(ROWS));
        List<Optional<Link>> links = List.of(Optional.empty(), LINK);

        List<double[]> means = onCluster(
                problem, Frames.frame(ROWS, 3), 2, all -> new Workers(2).map(2, m -> all.means(links.get(m))));

        SolveRows local = new SolveRows.Local(problem.trainingSet());
        assertThat(means.get(0)).containsExactly(local.means(Optional.empty()), within(1e-10));
        assertThat(means.get(1)).containsExactly(local.means(LINK), within(1e-10));
    }

    @Test
    void rowsBeyondTheSampleLowerTheErrorAndAddNoCentres() {
        Dataset<Row> exact = Frames.frame(Frames.rows(2000, 2), 1)
                .selectExpr("a", "b", "kind", "100 + sin(2 * a) + b * b / 2 + int(right(kind, 1)) / 2 label");
        Table truth = Frames.table(exact.collectAsList(), exact.schema());
        double last = Frames.NOISE;
        for (int rows : new int[] {3000, 12_000, 48_000}) {
            Model model = Frames.automatic()
                    .setSampleRows(2000)
                    .fit(Frames.frame(Frames.rows(rows, 1), 3))
                    .model();

            assertThat(model.method()).isEqualTo("cells");
            assertThat(model.provenance().trainingRows()).isEqualTo(rows - 400);
            assertThat(((CellExpansion) model.predictor()).centres().rows()).isEqualTo(1600);
            double error = model.certify(truth).error();
            assertThat(error).isLessThan(0.8 * last);
            last = error;
        }
    }

    @Test
    void barredRowsJoinNoCell() {
        Dataset<Row> rows = Frames.frame(ROWS, 3).selectExpr("a", "b", "kind", "label", "w t", "ceil(400 * w) g");
        Dataset<Row> changed = rows.selectExpr("a", "b", "kind", "t", "g", "if(t > 4.5, label + 3, label) label");
        MercerRegressor both =
                Frames.automatic().setSampleRows(2000).setGroupCol("g").setTimeCol("t");

        Model before = both.fit(rows).model();
        Model after = both.fit(changed).model();

        assertThat(after.method()).isEqualTo("cells");
        assertThat(after.predict(FRESH).values())
                .isEqualTo(before.predict(FRESH).values());
        assertThat(after.assessment().error()).isGreaterThan(2);
    }

    private static Problem problem(Table table) {
        return Mercer.trainer()
                .target("label")
                .weight("w")
                .holdout(0)
                .independent(true)
                .prepare(table);
    }

    private static CellJob job(TrainingSet pool, double noise, Optional<Link> link, int usualRows) {
        Recipe.Member member = new Recipe.Member(1, new Gaussian(), noise, link);
        TargetScaling scaling = new TargetScaling(member, new SolveRows.Local(pool).means(link), 3);
        return new CellJob(
                scaling,
                Tiling.of(
                                scaling.problem(pool.points(), pool.targets(), pool.weights()),
                                pool.rows(),
                                usualRows,
                                new SplittableRandom(0),
                                RESOURCES)
                        .whole());
    }

    private static <T> T onCluster(Problem problem, Dataset<Row> rows, int tasks, Function<SolveRows, T> work) {
        StructType schema = rows.schema();
        Selection.All columns = new Selection.All(
                Selection.plain(schema, Frames.INPUTS),
                Optional.of(Selection.plain(schema.apply("label"))),
                Optional.of(Selection.plain(schema.apply("w"))));
        Response target = problem.target().response();
        Barrier none = (partition, all) -> Run.stream(all);
        try (PackedRows source =
                new PackedRows(rows.select(columns.expressions()).javaRDD(), columns.layout())) {
            source.count();
            try (CachedBlocks blocks =
                    new CachedBlocks(source, none, problem.encoder(), target, OptionalInt.of(tasks))) {
                return work.apply(new ClusterRows(source.context(), blocks, target));
            }
        }
    }

    /** Coefficients are ill-conditioned, so the cells are compared by their centres and their functions. */
    private static void assertSameCells(Problem problem, List<CellJob> jobs, Dataset<Row> rows, int tasks) {
        List<List<Cell>> actual = onCluster(problem, rows, tasks, all -> all.solve(jobs, RESOURCES));
        List<List<Cell>> expected = new SolveRows.Local(problem.trainingSet()).solve(jobs, RESOURCES);
        Points fresh = problem.encoder().encode(FRESH);
        for (int job = 0; job < jobs.size(); job++) {
            Tiling tiling = jobs.get(job).tiling();
            assertThat(actual.get(job).stream().map(Cell::rows))
                    .containsExactlyElementsOf(
                            expected.get(job).stream().map(Cell::rows).toList());
            assertThat(outputs(tiling, actual.get(job), fresh).data())
                    .containsExactly(
                            outputs(tiling, expected.get(job), fresh).data(), within(tiling.floats() ? 1e-4 : 1e-8));
        }
    }

    private static Matrix outputs(Tiling tiling, List<Cell> cells, Points points) {
        return new CellExpansion(tiling.trend(), tiling.router(), tiling.pool(), cells)
                .predict(points, Workers.inline());
    }
}

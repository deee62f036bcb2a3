package dev.mercer.bench.speed;

import dev.mercer.io.Tables;
import dev.mercer.model.Mercer;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import dev.mercer.table.Column;
import dev.mercer.table.Table;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One row of named values through a default model of a table whose target is its last column. */
@SuppressWarnings("NullAway.Init")
@State(Scope.Benchmark)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class OneRow {
    @Param("examples/concrete.csv")
    public String table = "";

    private final Map<String, String> row = new HashMap<>();
    private Model model;

    @Setup
    public void fit() {
        Table rows = Tables.read(Path.of(table));
        model = Mercer.trainer()
                .target(rows.names().get(rows.names().size() - 1))
                .fit(rows);
        for (Column column : rows.columns()) {
            row.put(column.name(), column.text(0));
        }
    }

    @Benchmark
    public Predictions predict() {
        return model.predict(row);
    }
}

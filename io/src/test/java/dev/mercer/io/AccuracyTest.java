package dev.mercer.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.model.Mercer;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import dev.mercer.model.Task;
import dev.mercer.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The default fit's error on real tables must not rise. It is the RMSE, or for classes the Brier score, over fixed splits
 * with all their other rows scored. Each reference is that of release 0.1.0, averaged over the seeds 0 to 4; no single
 * seed was 2.2% above it. Lower a reference when the fit improves, and never raise one.
 */
class AccuracyTest {
    private static final double MOST_RISE = 1.03;

    @ParameterizedTest
    @CsvSource({
        "examples/concrete.csv,                      400,  8, 4.8762",
        "core/src/test/resources/tables/airfoil.csv, 500, 10, 1.6123",
        "core/src/test/resources/tables/abalone.csv, 500,  3, 2.1470",
        "core/src/test/resources/tables/heart.csv,   150, 12, 0.27140",
        "core/src/test/resources/tables/letter.csv,  600,  3, 0.24997"
    })
    void theDefaultFitIsAsAccurateAsTheReleasedOne(String file, int trainingRows, int splits, double reference) {
        Table table = Tables.read(Path.of("..", file));
        String target = table.columns().get(table.columns().size() - 1).name();
        double loss = 0;
        boolean classes = false;
        for (int split = 0; split < splits; split++) {
            int[] order = shuffled(table.rows(), split);
            // With no rows held out, the training rows do not depend on how the library splits.
            Model model =
                    Mercer.trainer().target(target).holdout(0).fit(table.select(Arrays.copyOf(order, trainingRows)));
            loss += meanSquaredError(model, table.select(Arrays.copyOfRange(order, trainingRows, order.length)))
                    / splits;
            classes = model.task() == Task.CLASSIFICATION;
        }
        assertThat(classes ? loss : Math.sqrt(loss)).isLessThan(MOST_RISE * reference);
    }

    /** Java specifies both the generator and the shuffle, so the splits never change. */
    private static int[] shuffled(int rows, long seed) {
        List<Integer> order = new ArrayList<>(IntStream.range(0, rows).boxed().toList());
        Collections.shuffle(order, new Random(seed));
        return order.stream().mapToInt(Integer::intValue).toArray();
    }

    private static double meanSquaredError(Model model, Table rows) {
        Predictions found = model.predict(rows);
        String target = model.target().name();
        double sum = 0;
        for (int row = 0; row < rows.rows(); row++) {
            if (model.task() == Task.REGRESSION) {
                sum += Math.pow(found.value(row) - rows.numbers(target).get(row), 2);
                continue;
            }
            int actual = found.labels().indexOf(rows.column(target).text(row));
            for (int code = 0; code < found.labels().size(); code++) {
                sum += Math.pow(found.probability(row, code) - (code == actual ? 1 : 0), 2);
            }
        }
        return sum / rows.rows();
    }
}

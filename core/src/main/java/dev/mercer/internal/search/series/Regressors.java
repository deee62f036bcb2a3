package dev.mercer.internal.search.series;

import dev.mercer.internal.series.Season;
import dev.mercer.numeric.DensePoints;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Simple functions of a table's other columns, which a filter fits beside the trend so as not to take them for it. */
record Regressors(List<IntToDoubleFunction> terms) {
    static final Regressors NONE = new Regressors(List.of());

    private static final int MOST_TERMS = 32;
    private static final int MOST_CATEGORIES = 8;

    /** Each standardised number, each of a few categories, and then a bend in each number, as far as there is room. */
    static Regressors of(DensePoints points, int[] columns, int room) {
        List<IntToDoubleFunction> terms = new ArrayList<>();
        List<IntToDoubleFunction> bends = new ArrayList<>();
        for (int column : columns) {
            int categories = points.categories(column);
            if (categories == 0) {
                terms.add(row -> points.get(row, column));
                bends.add(row -> Math.hypot(points.get(row, column), 0.5));
            }
            for (int code = 1; code < categories && categories <= MOST_CATEGORIES; code++) {
                int wanted = code;
                terms.add(row -> points.get(row, column) == wanted ? 1 : 0);
            }
        }
        terms.addAll(bends);
        return new Regressors(terms.subList(0, Math.min(terms.size(), Math.min(room, MOST_TERMS))));
    }

    int count() {
        return terms.size();
    }

    /** The terms' part in a row of the table, by the coefficients that end a filter's state. */
    double effect(double[] state, int row) {
        double sum = 0;
        for (int j = 0; j < count(); j++) {
            sum += state[state.length - count() + j] * terms.get(j).applyAsDouble(row);
        }
        return sum;
    }

    /** The loads of one of a series' rows. */
    double[] loads(List<Season> seasons, History history, int row) {
        double[] loads = KalmanFilter.loads(seasons, history.steps()[row], count());
        for (int j = 0; j < count(); j++) {
            loads[loads.length - count() + j] = terms.get(j).applyAsDouble(history.rows()[row]);
        }
        return loads;
    }
}

package dev.mercer.cli.report;

import dev.mercer.cli.print.Json;
import dev.mercer.internal.columns.Names;
import dev.mercer.table.ColumnType;
import java.util.ArrayList;
import java.util.List;

/** Builds a {@link Chart} of marks on two axes. A value that is not finite is left out. */
final class Plot {
    /** How a series is drawn. */
    enum Mark {
        POINTS,
        /** One point that stands out. */
        SPOT,
        /** Points whose area shows a count. */
        BUBBLES,
        LINE,
        /** A line with its points marked. */
        STEPS,
        /** A dashed line to compare with. */
        GUIDE,
        /** The area between two lines. */
        BAND,
        /** An upright stroke from each low value to its high one. */
        WHISKERS
    }

    /** The page's palette. */
    enum Colour {
        BLUE,
        ORANGE,
        GREEN,
        PURPLE,
        GREY
    }

    /** What an axis measures. Dates are given as seconds from 1970, and logarithms to base 10. */
    enum Scale {
        NUMBER,
        DATE,
        SHARE,
        LOGARITHM,
        CATEGORY;

        static Scale of(ColumnType type) {
            return type == ColumnType.DATE ? DATE : NUMBER;
        }
    }

    private final Json axes;
    private final List<Json> series = new ArrayList<>();
    private final List<Chart.Key> keys = new ArrayList<>();

    Plot(Json x, Json y) {
        axes = new Json().put("x", x).put("y", y);
    }

    static Json axis(String name, Scale scale) {
        return new Json().put("name", Names.printable(name)).put("scale", Chart.word(scale));
    }

    /** An axis that reaches at least from {@code least} to {@code most}. */
    static Json axis(String name, Scale scale, double least, double most) {
        return axis(name, scale).put("reach", new double[] {least, most});
    }

    /** An axis on which the value i is the i-th label. */
    static Json axis(String name, List<String> labels) {
        return axis(name, Scale.CATEGORY)
                .putStrings("labels", labels.stream().map(Names::printable).toList());
    }

    static double[] values(List<Double> numbers) {
        return numbers.stream().mapToDouble(Double::doubleValue).toArray();
    }

    /** Adds a series, which the legend lists unless its label is empty. */
    Plot add(Mark mark, Colour colour, String label, double[] xs, double[] ys) {
        return add(mark, colour, label, xs, ys, new double[0]);
    }

    /** Adds a series with a third value at each point: its upper end, or its count of rows. */
    Plot add(Mark mark, Colour colour, String label, double[] xs, double[] ys, double[] zs) {
        Json style = new Json().put("mark", Chart.word(mark)).put("colour", Chart.word(colour));
        series.add(style.put("x", xs).put("y", ys).put("z", zs));
        if (!label.isEmpty() && xs.length > 0) {
            keys.add(new Chart.Key(label, Chart.word(mark), Chart.word(colour)));
        }
        return this;
    }

    Chart chart(String title, String caption, Chart.Size size) {
        return new Chart(title, caption, size, keys, axes.putObjects("series", series));
    }
}

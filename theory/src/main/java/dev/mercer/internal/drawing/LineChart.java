package dev.mercer.internal.drawing;

import dev.mercer.internal.sampling.Indices;
import java.util.Arrays;
import java.util.Formatter;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A picture of a few curves, as SVG. An axis is logarithmic if its values are positive and spread widely. */
public final class LineChart {
    private static final int WIDTH = 760;
    private static final int HEIGHT = 420;
    private static final int LEFT = 70;
    private static final int RIGHT = 520;
    private static final int TOP = 45;
    private static final int BOTTOM = 365;
    private static final List<String> COLOURS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#555555");
    private static final String SHADE = "#eee";

    private final String title;
    private final String xLabel;
    private final String yLabel;
    private final double[] x;
    private final Map<String, double[]> curves = new LinkedHashMap<>();
    private final Set<String> dashed = new HashSet<>();
    private String shadeLabel = "";
    private int[] shaded = {};

    public LineChart(String title, String xLabel, String yLabel, double[] x) {
        this.title = title;
        this.xLabel = xLabel;
        this.yLabel = yLabel;
        this.x = x.clone();
    }

    /** A value that is not finite is left out. */
    public LineChart solid(String name, double[] values) {
        curves.put(name, values.clone());
        return this;
    }

    public LineChart solid(String name, DoubleUnaryOperator curve) {
        return solid(name, Arrays.stream(x).map(curve).toArray());
    }

    public LineChart dashed(String name, DoubleUnaryOperator curve) {
        dashed.add(name);
        return solid(name, curve);
    }

    /** Greys the ground behind the values at some indices. */
    public LineChart shaded(String label, IntPredicate where) {
        shadeLabel = label;
        shaded = Indices.where(x.length, where);
        return this;
    }

    public double[] curve(String name) {
        return Objects.requireNonNull(curves.get(name), name).clone();
    }

    public String svg() {
        ChartAxis across = ChartAxis.over(x, LEFT, RIGHT);
        ChartAxis up = ChartAxis.over(
                curves.values().stream().flatMapToDouble(Arrays::stream).toArray(), BOTTOM, TOP);
        StringBuilder svg = new StringBuilder(format(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='13'>\n<rect width='100%%' height='100%%' fill='white'/>\n",
                WIDTH, HEIGHT));
        svg.append(format(
                "<text x='%d' y='24' font-size='%d'>%s</text>\n",
                LEFT, Math.min(15, 1300 / Math.max(title.length(), 1)), escaped(title)));
        for (int i : shaded) {
            double from = (across.place(x[Math.max(i - 1, 0)]) + across.place(x[i])) / 2;
            double to = (across.place(x[Math.min(i + 1, x.length - 1)]) + across.place(x[i])) / 2;
            if (Double.isFinite(from + to)) {
                svg.append(format("<path d='M%.1f %dH%.1fV%dH%1$.1fz' fill='%s'/>\n", from, TOP, to, BOTTOM, SHADE));
            }
        }
        across.ticks()
                .forEach((label, place) -> svg.append(format(
                        "<path d='M%1$.1f %2$dV%3$d' stroke='#ddd'/><text x='%1$.1f' y='%4$d' text-anchor='middle'>%5$s</text>\n",
                        place, TOP, BOTTOM, BOTTOM + 18, label)));
        up.ticks()
                .forEach((label, place) -> svg.append(format(
                        "<path d='M%2$d %1$.1fH%3$d' stroke='#ddd'/><text x='%4$d' y='%1$.1f' dy='4' text-anchor='end'>%5$s</text>\n",
                        place, LEFT, RIGHT, LEFT - 6, label)));
        svg.append(format(
                "<text x='%d' y='%d' text-anchor='middle'>%s</text>\n",
                (LEFT + RIGHT) / 2, BOTTOM + 42, escaped(xLabel)));
        svg.append(format(
                "<text transform='translate(18 %d) rotate(-90)' text-anchor='middle'>%s</text>\n",
                (TOP + BOTTOM) / 2, escaped(yLabel)));
        int index = 0;
        for (Map.Entry<String, double[]> curve : curves.entrySet()) {
            String stroke = format(
                    "fill='none' stroke-width='2' stroke='%s'%s",
                    COLOURS.get(index % COLOURS.size()),
                    dashed.contains(curve.getKey()) ? " stroke-dasharray='6 4'" : "");
            String points = IntStream.range(0, x.length)
                    .filter(i -> Double.isFinite(across.place(x[i]) + up.place(curve.getValue()[i])))
                    .mapToObj(i -> format("%.1f,%.1f", across.place(x[i]), up.place(curve.getValue()[i])))
                    .collect(Collectors.joining(" "));
            svg.append(format("<polyline points='%s' %s/>\n", points, stroke))
                    .append(key(index++, stroke, curve.getKey()));
        }
        if (shaded.length > 0) {
            svg.append(key(index, "stroke-width='14' stroke='" + SHADE + "'", shadeLabel));
        }
        return svg.append("</svg>\n").toString();
    }

    private static String key(int index, String stroke, String label) {
        int y = TOP + 10 + 24 * index;
        return format(
                "<path d='M%d %dh26' %s/><text x='%d' y='%d'>%s</text>\n",
                RIGHT + 14, y, stroke, RIGHT + 46, y + 4, escaped(label));
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }

    private static String format(String pattern, Object... values) {
        return new Formatter(Locale.ROOT).format(pattern, values).toString();
    }
}

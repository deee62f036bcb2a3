package dev.mercer.theory.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Formatter;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A picture of a few curves on two logarithmic axes, as SVG. */
final class Chart {
    private static final int WIDTH = 760;
    private static final int HEIGHT = 420;
    private static final int LEFT = 70;
    private static final int RIGHT = 520;
    private static final int TOP = 45;
    private static final int BOTTOM = 365;
    private static final List<String> COLOURS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#555555");

    private final String title;
    private final String xLabel;
    private final String yLabel;
    private final double[] x;
    private final Map<String, double[]> curves = new LinkedHashMap<>();
    private final Set<String> dashed = new HashSet<>();

    Chart(String title, String xLabel, String yLabel, double[] x) {
        this.title = title;
        this.xLabel = xLabel;
        this.yLabel = yLabel;
        this.x = x.clone();
    }

    Chart solid(String name, DoubleUnaryOperator curve) {
        curves.put(name, Arrays.stream(x).map(curve).toArray());
        return this;
    }

    Chart dashed(String name, DoubleUnaryOperator curve) {
        dashed.add(name);
        return solid(name, curve);
    }

    double[] curve(String name) {
        return curves.get(name).clone();
    }

    void write(Path file) throws IOException {
        Axis across = Axis.over(Arrays.stream(x), LEFT, RIGHT);
        Axis up = Axis.over(curves.values().stream().flatMapToDouble(Arrays::stream), BOTTOM, TOP);
        StringBuilder svg = new StringBuilder(format(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='13'>%n<rect width='100%%' height='100%%' fill='white'/>%n",
                WIDTH, HEIGHT));
        svg.append(format("<text x='%d' y='24' font-size='15'>%s</text>%n", LEFT, title));
        for (int power = across.first; power <= across.last; power++) {
            svg.append(format(
                    "<path d='M%1$.1f %2$dV%3$d' stroke='#ddd'/><text x='%1$.1f' y='%4$d' text-anchor='middle'>1e%5$d</text>%n",
                    across.place(Math.pow(10, power)), TOP, BOTTOM, BOTTOM + 18, power));
        }
        for (int power = up.first; power <= up.last; power++) {
            svg.append(format(
                    "<path d='M%2$d %1$.1fH%3$d' stroke='#ddd'/><text x='%4$d' y='%1$.1f' dy='4' text-anchor='end'>1e%5$d</text>%n",
                    up.place(Math.pow(10, power)), LEFT, RIGHT, LEFT - 6, power));
        }
        svg.append(format(
                "<text x='%d' y='%d' text-anchor='middle'>%s</text>%n", (LEFT + RIGHT) / 2, BOTTOM + 42, xLabel));
        svg.append(format(
                "<text transform='translate(18 %d) rotate(-90)' text-anchor='middle'>%s</text>%n",
                (TOP + BOTTOM) / 2, yLabel));
        int index = 0;
        for (Map.Entry<String, double[]> curve : curves.entrySet()) {
            String stroke = format(
                    "fill='none' stroke-width='2' stroke='%s'%s",
                    COLOURS.get(index % COLOURS.size()),
                    dashed.contains(curve.getKey()) ? " stroke-dasharray='6 4'" : "");
            String points = IntStream.range(0, x.length)
                    .filter(i -> drawable(curve.getValue()[i]))
                    .mapToObj(i -> format("%.1f,%.1f", across.place(x[i]), up.place(curve.getValue()[i])))
                    .collect(Collectors.joining(" "));
            int y = TOP + 10 + 24 * index++;
            svg.append(format("<polyline points='%s' %s/>%n", points, stroke));
            svg.append(format(
                    "<path d='M%d %dh26' %s/><text x='%d' y='%d'>%s</text>%n",
                    RIGHT + 14, y, stroke, RIGHT + 46, y + 4, curve.getKey()));
        }
        Files.writeString(file, svg.append("</svg>\n"));
    }

    private static boolean drawable(double value) {
        return value > 0 && Double.isFinite(value);
    }

    private static String format(String pattern, Object... values) {
        return new Formatter(Locale.ROOT).format(pattern, values).toString();
    }

    /** Whole powers of ten, laid between two pixels. */
    private record Axis(int first, int last, int from, int to) {
        static Axis over(DoubleStream values, int from, int to) {
            DoubleSummaryStatistics powers =
                    values.filter(Chart::drawable).map(Math::log10).summaryStatistics();
            return new Axis(
                    (int) Math.floor(powers.getMin() + 1e-9), (int) Math.ceil(powers.getMax() - 1e-9), from, to);
        }

        double place(double value) {
            return from + (to - from) * (Math.log10(value) - first) / (last - first);
        }
    }
}

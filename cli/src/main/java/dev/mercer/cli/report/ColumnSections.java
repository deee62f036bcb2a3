package dev.mercer.cli.report;

import static dev.mercer.cli.report.Plot.axis;
import static dev.mercer.cli.report.Plot.values;

import dev.mercer.cli.print.Json;
import dev.mercer.cli.report.Chart.Size;
import dev.mercer.cli.report.Plot.Colour;
import dev.mercer.cli.report.Plot.Mark;
import dev.mercer.cli.report.Plot.Scale;
import dev.mercer.internal.columns.Names;
import dev.mercer.model.Effect;
import dev.mercer.model.Importance;
import dev.mercer.model.Model;
import dev.mercer.model.Task;
import dev.mercer.table.ColumnType;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** Which columns matter, and how the prediction moves with the main ones. */
final class ColumnSections {
    private static final int MOST_BARS = 10;

    private ColumnSections() {}

    static Section importance(Model model) {
        List<Importance> columns =
                model.importance().stream().filter(column -> column.share() > 0).toList();
        String shown = columns.size() > MOST_BARS ? " These are the first " + MOST_BARS + "." : "";
        Section section = new Section(
                "Which columns matter",
                "Each column's share of the squared change in the predictions when its values are swapped between rows."
                        + shown + " This describes the model; it does not show what causes what.");
        if (model.importance().size() > 1) {
            for (Importance column : columns.subList(0, Math.min(columns.size(), MOST_BARS))) {
                long percent = Math.round(100 * column.share());
                long width = Math.round(100 * column.share() / columns.get(0).share());
                section.bars.add(new Section.Bar(column.column(), width, percent == 0 ? "< 1%" : percent + "%"));
            }
        }
        return section;
    }

    static Section effects(Model model) {
        boolean numbers = model.task() == Task.REGRESSION;
        Section section = new Section(
                "How the prediction moves",
                "The average " + (numbers ? "prediction" : "probability of a class") + " over a sample of training"
                        + " rows, as one column is changed and the others are left alone. The charts share a scale.");
        DoubleSummaryStatistics reach = model.effects().stream()
                .flatMap(effect -> effect.predictions().stream())
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
        Size size = model.effects().size() % 3 == 0 || model.effects().size() > 4 ? Size.THIRD : Size.HALF;
        for (Effect effect : model.effects()) {
            String name = effect.label()
                    .map(label -> "probability of " + Names.quoted(label))
                    .orElse(model.target().name());
            Json answer = axis(name, numbers ? Scale.NUMBER : Scale.SHARE, reach.getMin(), reach.getMax());
            if (!effect.predictions().isEmpty()) {
                section.charts.add(plot(effect, answer).chart(effect.column(), "", size));
            }
        }
        return section;
    }

    private static Plot plot(Effect effect, Json answer) {
        double[] predictions = values(effect.predictions());
        if (effect.type() == ColumnType.TEXT) {
            double[] places =
                    IntStream.range(0, predictions.length).asDoubleStream().toArray();
            return new Plot(answer, axis("", effect.categories()))
                    .add(Mark.POINTS, Colour.BLUE, "", predictions, places);
        }
        return new Plot(axis("", Scale.of(effect.type())), answer)
                .add(Mark.STEPS, Colour.BLUE, "", values(effect.values()), predictions);
    }
}

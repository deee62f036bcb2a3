package dev.mercer.internal.drift;

import dev.mercer.certificate.Delta;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * What a monitor has gathered from rows without labels. Half of the chance of a false alarm is for limits that are too tight,
 * and half for the sentries, shared among the gauges.
 *
 * @param plain the evidence if rows that repeat are independent
 * @param wary the evidence if they are copies; an alarm needs both
 */
public record Drift(Delta falseAlarm, Sentry plain, Sentry wary, List<Shift> shifts) {
    /**
     * An alarm.
     *
     * @param column the input that has drifted; empty for the predictions
     * @param at how many rows had counted by then
     * @param finding how it differs, in words
     */
    public record Shift(Optional<String> column, long at, String finding) {}

    /** A model, as far as its drift is concerned. */
    public record Subject(Usual usual, Pipeline pipeline, OptionalInt positive) {}

    public Drift {
        shifts = List.copyOf(shifts);
    }

    public static Drift start(Usual usual, Delta falseAlarm) {
        return new Drift(falseAlarm, Sentry.start(usual), Sentry.start(usual), List.of());
    }

    public boolean suits(Usual usual) {
        return plain.suits(usual) && wary.suits(usual);
    }

    /** The evidence after a batch, of which these rows count under each reading, in their order of arrival. */
    public Drift after(Subject model, Sighting batch, int[] plainRows, int[] waryRows) {
        Usual usual = model.usual;
        List<Gauge> gauges = usual.gauges();
        double[] limits = new double[2 * usual.questions()];
        Arrays.setAll(limits, i -> usual.limit(i / 2, i % 2 == 0, falseAlarm.dividedBy(2 * limits.length)));
        double threshold = 2 * gauges.size() / falseAlarm.value();
        List<double[]> cells = gauges.stream()
                .map(gauge -> gauge.cells(batch, model.pipeline.encoder()))
                .toList();
        Drift next = new Drift(
                falseAlarm,
                plain.after(gauges, cells, plainRows, limits, threshold),
                wary.after(gauges, cells, waryRows, limits, threshold),
                shifts);
        List<Shift> all = new ArrayList<>(shifts);
        for (int g = 0, first = 0; g < gauges.size(); first += gauges.get(g++).questions()) {
            Gauge gauge = gauges.get(g);
            if (next.alarmed(g) && !alarmed(g)) {
                int question = next.plain.richest(first, gauge.questions());
                double now = (double) gauge.count(cells.get(g), plainRows)[question] / plainRows.length;
                all.add(shift(
                        model,
                        gauge,
                        question,
                        next.plain.alarmAt()[g],
                        now,
                        usual.samples().get(0).share(first + question)));
            }
        }
        return new Drift(falseAlarm, next.plain, next.wary, all);
    }

    private boolean alarmed(int gauge) {
        return plain.alarmAt()[gauge] > 0 && wary.alarmAt()[gauge] > 0;
    }

    /** Whether only the doubt about copies keeps some gauge from its alarm. */
    public boolean inDoubt() {
        return IntStream.range(0, plain.alarmAt().length)
                .anyMatch(gauge -> plain.alarmAt()[gauge] > 0 && !alarmed(gauge));
    }

    private static Shift shift(Subject model, Gauge gauge, int question, long at, double now, double before) {
        TableEncoder encoder = model.pipeline.encoder();
        Optional<String> column = Optional.empty();
        List<String> labels = model.pipeline
                .target()
                .match(numbers -> List.of(), classes -> classes.labels().list());
        String subject = "the prediction";
        if (gauge.column() != Gauge.PREDICTION) {
            column = Optional.of(
                    encoder.inputs().get(encoder.inputOf(gauge.column())).name());
            subject = Names.quoted(column.get());
            labels = encoder.encoding(gauge.column()) instanceof Encoding.Categories own
                    ? own.labels().list()
                    : List.of();
        } else if (model.positive.isPresent()) {
            subject = "the probability of " + Names.quoted(labels.get(model.positive.getAsInt()));
            labels = List.of();
        }
        return new Shift(
                column,
                at,
                subject + " is " + gauge.describe(question, labels) + " in " + percent(now) + " of the batch, against "
                        + percent(before) + " at the fit");
    }

    private static String percent(double share) {
        return Words.percent(Math.round(1000 * share) / 1000.0);
    }
}

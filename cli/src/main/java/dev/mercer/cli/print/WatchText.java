package dev.mercer.cli.print;

import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Monitor;
import dev.mercer.internal.text.Note;
import dev.mercer.model.Watch;
import java.util.List;

/** Where a monitor stands, in words and as JSON. */
public final class WatchText {
    private WatchText() {}

    public static Text text(Watch.Status status) {
        Monitor monitor = status.monitor();
        Measure measure = status.measure();
        String unit = status.grouped() ? "group" : "row";
        Text text = new Text()
                .paragraph("Testing that " + ErrorFigures.name(measure) + " is at most "
                        + ErrorFigures.atMost(measure, status.limit()) + ", as "
                        + (status.certified() ? "certified." : "declared."));
        text.row(
                "This batch",
                ErrorFigures.of(measure, status.batchError()) + " on " + Figures.count(status.batchUnits(), unit));
        text.row("So far", ErrorFigures.of(measure, status.error()) + " on " + Figures.count(monitor.steps(), unit));
        for (Watch.Claim claim : status.others()) {
            String bound = claim.key().equals("cost")
                    ? "at most " + Figures.atMost(claim.bound())
                    : "at least " + Figures.atLeast(claim.bound());
            text.row(
                    "Also the " + claim.key().replace("auc", "AUC"),
                    Figures.of(claim.observed()) + " so far, and certified to be " + bound);
        }
        double evidence = status.others().stream()
                .mapToDouble(claim -> claim.monitor().evidence())
                .reduce(monitor.evidence(), Math::max);
        return addAlarms(
                text,
                status.alarms(),
                status.falseAlarm(),
                unit,
                "the strongest evidence is " + Figures.of(evidence, 2) + ", and " + Figures.of(monitor.threshold())
                        + " raises the alarm");
    }

    /** {@code target} is the column that the batch lacks. */
    public static Text text(Watch.Inputs status, String target) {
        String unit = status.grouped() ? "group" : "row";
        Text text = new Text()
                .paragraph("These rows have no " + target
                        + ", so testing that the inputs and predictions are as at the fit.");
        text.row("This batch", Figures.count(status.batchUnits(), unit))
                .row("So far", Figures.count(status.units(), unit));
        return addAlarms(text, status.alarms(), status.falseAlarm(), unit, "no drift is proved");
    }

    private static Text addAlarms(Text text, List<Watch.Alarm> alarms, Delta falseAlarm, String unit, String calm) {
        if (alarms.isEmpty()) {
            return text.row("No alarm", calm + "; silence certifies nothing");
        }
        for (Watch.Alarm alarm : alarms) {
            String counted = switch (alarm.about()) {
                case "auc", "recall" -> "event";
                case "precision" -> "flagged " + unit;
                default -> unit;
            };
            text.row("ALARM", alarm.finding() + " (after " + Figures.count(alarm.at(), counted) + ")");
        }
        return text.row(
                "", "while all is well, the chance of any alarm is at most " + Figures.level(falseAlarm.value()));
    }

    public static Json json(Watch.Status status) {
        Monitor monitor = status.monitor();
        Json total = new Json().put("units", monitor.steps()).put("observed", status.error());
        return ErrorFigures.describe(
                        status.measure(),
                        json(status.alarms(), status.falseAlarm(), status.grouped(), status.remarks()))
                .put("labelled", true)
                .put("limit", status.limit())
                .put("certified", status.certified())
                .put("evidence", monitor.evidence())
                .put("threshold", monitor.threshold())
                .put("batch", new Json().put("units", status.batchUnits()).put("observed", status.batchError()))
                .put("total", total.put("batches", status.batches()))
                .putObjects(
                        "claims",
                        status.others(),
                        claim -> new Json()
                                .put("metric", claim.key())
                                .put("bound", claim.bound())
                                .put("observed", claim.observed())
                                .put("evidence", claim.monitor().evidence()));
    }

    public static Json json(Watch.Inputs status) {
        return json(status.alarms(), status.falseAlarm(), status.grouped(), status.remarks())
                .put("labelled", false)
                .put("batch", new Json().put("units", status.batchUnits()))
                .put("total", new Json().put("units", status.units()));
    }

    private static Json json(List<Watch.Alarm> alarms, Delta falseAlarm, boolean grouped, List<Note> remarks) {
        return new Json()
                .put("alarm", !alarms.isEmpty())
                .putNumber(
                        "alarmAt", alarms.isEmpty() ? Double.NaN : alarms.get(0).at())
                .putObjects(
                        "alarms",
                        alarms,
                        alarm -> new Json()
                                .put("about", alarm.about())
                                .put("column", alarm.column().orElse(null))
                                .put("at", alarm.at())
                                .put("finding", alarm.finding()))
                .put("confidence", falseAlarm.confidence())
                .put("grouped", grouped)
                .putStrings("notes", Flags.of(remarks));
    }
}

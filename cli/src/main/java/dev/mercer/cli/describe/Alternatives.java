package dev.mercer.cli.describe;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Measure;
import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.Text;
import dev.mercer.model.Assessment;
import dev.mercer.model.Assessment.Alternative;
import dev.mercer.model.Assessment.Doubt;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The figures under each reading of a table that has several, in words and as JSON. */
public final class Alternatives {
    private Alternatives() {}

    /** Adds each reading's figure and the option that settles it, if the certificate alone would not tell a reader. */
    public static void describe(Assessment assessment, Text text) {
        Optional<Doubt> doubt = assessment.doubt().filter(Doubt::matters);
        List<Alternative> alternatives = doubt.map(Doubt::alternatives).orElse(List.of());
        List<String> lines = new ArrayList<>();
        for (Alternative alternative : alternatives) {
            Measure measure = alternative.certificate().measure();
            String error = ErrorFigures.of(measure, alternative.error());
            lines.add("on " + alternative.population() + ": "
                    + (measure instanceof Measure.ErrorRate ? "error rate " : "RMSE ")
                    + (alternative.certificate() instanceof Certificate.Guarantee guarantee
                            ? error + ", certified at most " + Certificates.bound(guarantee)
                                    + (measure instanceof Measure.CappedRmse ? " when capped" : "")
                            : "about " + error + ", an estimate"));
        }
        if (!lines.isEmpty()) {
            Optional<String> unit = alternatives.get(alternatives.size() - 1).unit();
            lines.add(unit.map(column -> "--group " + column + " or --independent settles which is meant")
                    .orElse("if rows that repeat are separate observations, give --independent"));
            text.row(unit.isPresent() ? "Rows may share a unit" : "Repeats may be copies", lines);
        }
    }

    public static List<Json> json(Assessment assessment) {
        return assessment.doubt().map(Doubt::alternatives).orElse(List.of()).stream()
                .map(alternative -> new Json()
                        .put(
                                "about",
                                switch (alternative.about()) {
                                    case SAME_ROWS -> "sameRows";
                                    case NEW_RECORDS -> "newRecords";
                                    case NEW_UNITS -> "newUnits";
                                })
                        .put("unit", alternative.unit().orElse(null))
                        .put("error", alternative.error())
                        .put("certificate", Certificates.json(alternative.certificate())))
                .toList();
    }
}

package dev.mercer.cli.describe;

import dev.mercer.cli.print.Json;
import dev.mercer.internal.loops.Backend;
import dev.mercer.model.Assessment;
import dev.mercer.model.Importance;
import dev.mercer.model.Model;
import dev.mercer.model.Provenance;
import dev.mercer.table.Field;
import dev.mercer.tuning.Recipe;
import java.util.List;
import java.util.Locale;

/** What {@code fit}, {@code show} and {@code certify} print with {@code --json}. */
public final class ModelJson {
    private ModelJson() {}

    public static Json of(Model model, Assessment assessment, boolean coefficients) {
        Provenance origin = model.provenance();
        Json json = new Json()
                .put("task", model.task().key())
                .put("target", model.target().name())
                .put("method", model.method())
                .put("backend", Backend.name())
                .put("converged", model.converged())
                .put("rows", rows(origin.trainingRows(), origin.heldOutRows()))
                .put("certificate", Certificates.json(assessment.certificate()))
                .putObjects("readings", Alternatives.json(assessment))
                .put("error", assessment.error())
                .put("baseline", assessment.baseline())
                .put("coverage", coverage(assessment.coverage()))
                .putStrings("labels", model.labels())
                .putObjects(
                        "classes",
                        assessment.classes().stream()
                                .map(ModelJson::classResult)
                                .toList())
                .putObjects(
                        "inputs", model.inputs().stream().map(ModelJson::input).toList())
                .putObjects(
                        "importance",
                        model.importance().stream().map(ModelJson::importance).toList())
                .putObjects("kernels", kernels(model))
                .put("provenance", provenance(origin));
        return MethodDetails.add(model, json, coefficients).putStrings("notes", assessment.notes());
    }

    public static Json rows(long training, int heldOut) {
        return new Json().put("training", training).put("heldOut", heldOut);
    }

    private static Json coverage(Assessment.CoverageClaim claim) {
        return new Json()
                .put("kind", claim.guaranteed() ? "guarantee" : "estimate")
                .put("level", claim.level())
                .put("confidence", claim.guaranteed() ? claim.confidence() : Double.NaN)
                .put("perClass", claim.perClass())
                .put("observed", claim.observed())
                .put("meanSize", claim.meanSize());
    }

    public static Json classResult(Assessment.ClassResult result) {
        return new Json()
                .put("label", result.label())
                .put("units", result.units())
                .put("error", result.units() == 0 ? Double.NaN : result.error())
                .put("bound", result.bound().orElse(Double.NaN))
                .put("covered", result.units() == 0 ? Double.NaN : result.covered());
    }

    private static Json input(Field field) {
        return new Json()
                .put("name", field.name())
                .put("type", field.type().name().toLowerCase(Locale.ROOT));
    }

    private static Json importance(Importance column) {
        return new Json()
                .put("column", column.column())
                .put("change", column.change())
                .put("share", column.share());
    }

    private static List<Json> kernels(Model model) {
        return model.recipe().map(Recipe::members).orElse(List.of()).stream()
                .map(member -> new Json()
                        .put("name", member.name())
                        .put("weight", member.weight())
                        .put("lambda", member.noise() / model.provenance().trainingRows()))
                .toList();
    }

    private static Json provenance(Provenance origin) {
        Json settings = new Json();
        for (Provenance.Setting setting : origin.settings()) {
            settings.put(setting.name(), setting.value());
        }
        return new Json()
                .put("version", origin.version())
                .put("backend", origin.backend())
                .put("seed", origin.seed())
                .put("source", origin.source())
                .put("digest", origin.digest())
                .put("settings", settings);
    }
}

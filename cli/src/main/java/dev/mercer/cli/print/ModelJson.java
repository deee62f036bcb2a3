package dev.mercer.cli.print;

import dev.mercer.internal.loops.Backend;
import dev.mercer.internal.trees.Leaves;
import dev.mercer.model.Assessment;
import dev.mercer.model.Assessment.Alternative;
import dev.mercer.model.Assessment.Doubt;
import dev.mercer.model.Evaluation.Refutation;
import dev.mercer.model.Importance;
import dev.mercer.model.Model;
import dev.mercer.model.Provenance;
import dev.mercer.model.Task;
import dev.mercer.table.Field;
import dev.mercer.tuning.Recipe;
import java.util.List;
import java.util.Locale;

/** What {@code fit}, {@code show} and {@code certify} print with {@code --json}. */
public final class ModelJson {
    private ModelJson() {}

    public static Json of(Model model, Assessment assessment, boolean coefficients) {
        Provenance origin = model.provenance();
        List<Recipe.Member> members = model.recipe().map(Recipe::members).orElse(List.of());
        Json json = opening(model.task(), model.target().name(), model.method())
                .put("converged", model.converged())
                .put("rows", rows(origin.trainingRows(), origin.heldOutRows()));
        addError(assessment, json)
                .put("coverage", coverage(assessment.coverage()))
                .putStrings("labels", model.labels())
                .putObjects("classes", assessment.classes(), each -> classResult(each, assessment))
                .putObjects("inputs", model.inputs(), ModelJson::input)
                .putObjects("importance", model.importance(), ModelJson::importance)
                .putObjects("words", model.words(), ModelJson::words)
                .putObjects("kernels", members, member -> kernel(member, origin.trainingRows()))
                .put("provenance", provenance(origin));
        model.forecast().ifPresent(forecast -> json.put("forecast", SeriesText.json(forecast, assessment)));
        TreeDetails.of(model).ifPresent(trees -> trees.add(json));
        CellDetails.of(model).add(json);
        return MethodDetails.add(model, json, coefficients).putStrings("notes", Flags.of(assessment.remarks()));
    }

    /** The same for rows given to {@code certify}, with the model's own claims that they refute. */
    public static Json ofFreshRows(Model model, Assessment assessment, List<Refutation> refuted) {
        Json rows = rows(model.provenance().trainingRows(), assessment.rows());
        List<String> claims = refuted.stream().map(each -> each.claim().key()).toList();
        return of(model, assessment, false)
                .put("rows", rows.put("seenInTraining", assessment.rowsSeenInTraining()))
                .putStrings("refuted", claims);
    }

    /** The keys that apply to another tool's predictions. */
    public static Json ofPredictions(Task task, String target, Assessment assessment) {
        Json rows = new Json().putNull("training").put("heldOut", assessment.rows());
        return addError(assessment, opening(task, target, "outside").put("rows", rows))
                .putObjects("classes", assessment.classes(), each -> classResult(each, assessment))
                .putStrings("notes", Flags.of(assessment.remarks()));
    }

    private static Json opening(Task task, String target, String method) {
        return new Json()
                .put("task", task.key())
                .put("target", target)
                .put("method", method)
                .put("backend", Backend.name());
    }

    private static Json addError(Assessment assessment, Json json) {
        List<Alternative> readings = assessment.doubt().map(Doubt::alternatives).orElse(List.of());
        assessment
                .relativeError()
                .ifPresent(relative -> json.put(
                        "relativeError",
                        new Json()
                                .put("median", relative.median())
                                .put("bound", relative.bound().orElse(Double.NaN))));
        return RankingText.add(json, assessment)
                .put("certificate", Certificates.json(assessment.certificate()))
                .putObjects("readings", readings, ModelJson::reading)
                .put("error", assessment.error())
                .put("baseline", assessment.baseline());
    }

    private static Json reading(Alternative alternative) {
        String about = switch (alternative.about()) {
            case SAME_ROWS -> "sameRows";
            case NEW_RECORDS -> "newRecords";
            case NEW_UNITS -> "newUnits";
        };
        Json json =
                new Json().put("about", about).put("unit", alternative.unit().orElse(null));
        return json.put("error", alternative.error()).put("certificate", Certificates.json(alternative.certificate()));
    }

    private static Json rows(long training, int heldOut) {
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

    private static Json classResult(Assessment.ClassResult result, Assessment assessment) {
        Json json = new Json()
                .put("label", result.label())
                .put("units", result.units())
                .put("error", result.units() == 0 ? Double.NaN : result.error())
                .put("bound", result.bound().orElse(Double.NaN))
                .put("covered", result.units() == 0 ? Double.NaN : result.covered());
        return assessment
                .ranking(result.label())
                .map(ranking -> RankingText.add(json, ranking))
                .orElse(json);
    }

    private static Json input(Field field) {
        String type = field.type().name().toLowerCase(Locale.ROOT);
        return new Json().put("name", field.name()).put("type", type);
    }

    private static Json importance(Importance column) {
        return new Json()
                .put("column", column.column())
                .put("change", column.change())
                .put("share", column.share());
    }

    private static Json words(Importance.Words words) {
        Json json = new Json().put("column", words.column()).put("towards", words.towards());
        return json.putStrings("terms", words.terms());
    }

    private static Json kernel(Recipe.Member member, long trainingRows) {
        Json json = new Json().put("name", member.name()).put("weight", member.weight());
        return json.put("lambda", member.kernel() instanceof Leaves ? Double.NaN : member.noise() / trainingRows);
    }

    private static Json provenance(Provenance origin) {
        Json settings = new Json();
        origin.settings().forEach(setting -> settings.put(setting.name(), setting.value()));
        return new Json()
                .put("version", origin.version())
                .put("backend", origin.backend())
                .put("seed", origin.seed())
                .put("source", origin.source())
                .put("digest", origin.digest())
                .put("settings", settings);
    }
}

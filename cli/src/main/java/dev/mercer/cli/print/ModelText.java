package dev.mercer.cli.print;

import dev.mercer.model.Importance;
import dev.mercer.model.Model;
import dev.mercer.model.Provenance;
import dev.mercer.table.ColumnType;
import dev.mercer.tuning.Recipe;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A model in words: briefly for {@code fit}, and in full for {@code show}. */
public final class ModelText {
    private static final int COLUMNS_IN_SUMMARY = 3;
    private static final int COLUMNS_IN_FULL = 10;
    private static final int MOST_WORD_LISTS = 20;
    private static final double LEAST_SHARE = 0.01;

    private ModelText() {}

    public static Text summary(Model model) {
        Text text = performance(model);
        List<String> names =
                mostImportant(model, COLUMNS_IN_SUMMARY).map(Importance::column).toList();
        if (!names.isEmpty() && model.importance().size() > 1 && !SeriesText.isPlain(model)) {
            text.row("Matters most", String.join(", ", names));
        }
        return MethodDetails.describe(model, text, false);
    }

    public static Text full(Model model, boolean coefficients) {
        Text text = performance(model);
        List<String> shares = mostImportant(model, COLUMNS_IN_FULL)
                .map(column -> column.column() + " (" + Math.round(100 * column.share()) + "%)")
                .toList();
        if (!shares.isEmpty()) {
            text.row("Matters most", String.join(", ", shares));
        }
        return addOrigin(addMethod(addWords(text, model), model, coefficients), model);
    }

    /** Adds the words that matter, if the model reads free text. */
    public static Text addWords(Text text, Model model) {
        List<String> lines = model.words().stream()
                .limit(MOST_WORD_LISTS)
                .map(words -> words.column() + ", towards " + words.towards() + ": " + String.join(", ", words.terms()))
                .toList();
        return lines.isEmpty() ? text : text.list("Words that matter", lines);
    }

    /** Adds the method and its kernels; with {@code coefficients}, every one of those too. */
    public static Text addMethod(Text text, Model model, boolean coefficients) {
        text.row("Method", model.method() + (model.converged() ? "" : ", which did not converge"));
        SeriesText.addKernels(text, model);
        model.recipe().ifPresent(recipe -> addKernels(text, recipe));
        MethodDetails.describeTuning(model, text);
        TreeDetails.of(model).ifPresent(trees -> trees.describe(text));
        CellDetails.of(model).describe(text);
        return MethodDetails.describe(model, text, coefficients);
    }

    private static Text performance(Model model) {
        if (model.forecast().isPresent()) {
            return SeriesText.performance(model, model.forecast().get());
        }
        Provenance origin = model.provenance();
        String rows = origin.trainingRows() == 0
                ? ""
                : ": " + Figures.count(origin.trainingRows(), "row") + " to train, "
                        + (origin.heldOutRows() == 0 ? "none" : Figures.count(origin.heldOutRows())) + " held out";
        String target = model.target().name() + " (" + model.task().key() + ")";
        Text text = new Text().paragraph("Predicting " + target + " from " + inputs(model) + rows + ".");
        String measured = origin.heldOutRows() == 0 ? "Estimated" : "Held-out";
        return AssessmentText.add(text, measured, model.task(), model.assessment());
    }

    private static String inputs(Model model) {
        boolean sparse = model.inputs().size() == 1 && model.inputs().get(0).type() == ColumnType.SPARSE;
        return sparse ? "sparse features" : Figures.count(model.inputs().size(), "column");
    }

    private static Stream<Importance> mostImportant(Model model, int most) {
        return model.importance().stream()
                .filter(column -> column.share() >= LEAST_SHARE)
                .limit(most);
    }

    private static void addKernels(Text text, Recipe recipe) {
        List<String> lines = new ArrayList<>();
        for (Recipe.Member member : recipe.members()) {
            lines.add((member.weight() == 1 ? "" : Figures.of(member.weight(), 2) + " × ") + member.name());
        }
        if (lines.isEmpty()) {
            lines.add("none: no kernel did better than a constant");
        }
        text.row(lines.size() == 1 ? "Kernel" : "Kernels", lines);
    }

    /** Adds the table, the version and the settings of the fit. */
    public static Text addOrigin(Text text, Model model) {
        Provenance origin = model.provenance();
        if (origin.trainingRows() > 0) {
            List<String> settings = new ArrayList<>();
            for (Provenance.Setting setting : origin.settings()) {
                settings.add(("--" + setting.name() + " " + setting.value()).strip());
            }
            text.row("Fitted on", origin.source() + ", whose cells have the SHA-256 digest " + origin.digest());
            String program = "Mercer " + origin.version() + " (" + origin.backend() + ")";
            text.row("Fitted by", program + ", with seed " + origin.seed());
            text.row("Settings", settings.isEmpty() ? "the defaults" : String.join(" ", settings));
        }
        return text.row("Privacy", "a model file contains training rows, so guard it as you would the data");
    }
}

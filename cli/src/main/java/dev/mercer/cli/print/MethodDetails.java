package dev.mercer.cli.print;

import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.cells.CellExpansion.Cell;
import dev.mercer.internal.kernel.Mapped;
import dev.mercer.internal.predictor.Committee;
import dev.mercer.internal.predictor.KernelPart;
import dev.mercer.internal.predictor.PredictorKind;
import dev.mercer.internal.svm.SupportVectorMachine;
import dev.mercer.internal.svm.SvmTraining;
import dev.mercer.internal.trees.Leaves;
import dev.mercer.kernel.Composite.Scaled;
import dev.mercer.kernel.Kernel;
import dev.mercer.model.Model;
import dev.mercer.numeric.Matrix;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.linear.PolynomialFit;
import dev.mercer.table.NumberColumn;
import dev.mercer.tuning.Recipe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** What only some methods have to say of a model: a machine's support vectors and margin, or the coefficients. */
final class MethodDetails {
    private MethodDetails() {}

    /** With {@code everything}, no coefficient is left out. */
    static Text describe(Model model, Text text, boolean everything) {
        Predictor predictor = model.predictor();
        return switch (PredictorKind.of(predictor)) {
            case POLYNOMIAL_FIT -> new LinearTerms(model, (PolynomialFit) predictor).describe(text, everything);
            case SVM_CLASSIFIER, SVM_REGRESSOR -> {
                describe((SupportVectorMachine) predictor, text);
                yield everything ? coefficients(predictor, text) : text;
            }
            case COMMITTEE -> everything ? coefficients(predictor, explain((Committee) predictor, text)) : text;
            case KERNEL_EXPANSION,
                    CELL_EXPANSION,
                    BASIS_EXPANSION,
                    FOREST,
                    POOLED,
                    STACK,
                    LINKED,
                    WORDED,
                    FORECASTER,
                    OPAQUE -> everything ? coefficients(predictor, text) : text;
        };
    }

    /** Adds the length scales and penalties of a ridge model's kernels. A machine has its own line for those. */
    static void describeTuning(Model model, Text text) {
        List<Recipe.Member> members = ridgeMembers(model);
        if (members.size() == 1 && lengthScales(members.get(0).kernel()).length > 0) {
            double[] scales = lengthScales(members.get(0).kernel());
            text.row(scales.length == 1 ? "Length scale" : "Length scales", listed(Arrays.stream(scales)));
        }
        if (!members.isEmpty()) {
            double rows = (double) model.provenance().trainingRows();
            text.row("Penalty λ", listed(members.stream().mapToDouble(member -> member.noise() / rows)));
        }
    }

    private static List<Recipe.Member> ridgeMembers(Model model) {
        return model.recipe().stream()
                .flatMap(recipe -> recipe.members().stream())
                .filter(member ->
                        !(member.kernel() instanceof Leaves) && !model.method().equals("svm"))
                .toList();
    }

    private static String listed(DoubleStream values) {
        return values.mapToObj(Figures::of).collect(Collectors.joining(", "));
    }

    /** The aᵢ and b of each function b + Σ aᵢk(x, xᵢ) in a model. */
    private static Text coefficients(Predictor predictor, Text text) {
        if (TreeDetails.within(predictor)) {
            text.paragraph("The coefficients below leave out the trees, which have a value in each leaf instead. For a"
                    + " model without trees, fit with --method ridge.");
        }
        for (KernelPart part : KernelPart.inOrder(predictor)) {
            String kernel = ", for the kernel " + part.kernel().name();
            text.line("")
                    .line("Coefficient of each centre" + (part.local().isPresent() ? " of the trend" : "") + kernel);
            text.table(List.of(cells("intercept", part.intercepts())));
            text.table(numbered(part.coefficients(), i -> i));
            List<Cell> local = part.local().map(CellExpansion::cells).orElse(List.of());
            for (int c = 0; c < local.size(); c++) {
                Cell cell = local.get(c);
                text.line("").line("Coefficient of each centre of cell " + (c + 1) + kernel);
                text.table(numbered(cell.coefficients(), i -> cell.rows()[i]));
            }
        }
        return text.line("");
    }

    private static List<List<String>> numbered(Matrix coefficients, IntUnaryOperator centre) {
        return IntStream.range(0, coefficients.rows())
                .mapToObj(i -> cells(Integer.toString(centre.applyAsInt(i) + 1), coefficients.row(i)))
                .toList();
    }

    private static List<String> cells(String name, double[] values) {
        List<String> cells = new ArrayList<>(List.of(name));
        for (double value : values) {
            cells.add(NumberColumn.format(value));
        }
        return cells;
    }

    private static Text explain(Committee committee, Text text) {
        return text.paragraph(
                "The model joins " + committee.seats().size() + " fold models, each with its own scaling and"
                        + " coefficients. For one set of coefficients, fit with --certificate holdout.");
    }

    private static void describe(SupportVectorMachine machine, Text text) {
        text.row("Support vectors", Figures.count(machine.vectors().rows()));
        machine.training().ifPresent(training -> describe(training, lengthScale(machine.kernel()), text));
    }

    private static void describe(SvmTraining training, OptionalDouble lengthScale, Text text) {
        double norm = training.largestNorm();
        String pairs = training.norms().length > 1
                ? ", the narrowest of " + Figures.count(training.norms().length) + " pairs of classes"
                : "";
        String margin =
                norm > 0 ? Figures.of(1 / norm) + " (‖w‖ = " + Figures.of(norm) + ")" + pairs : "none (‖w‖ = 0)";
        StringJoiner settings = new StringJoiner(", ").add("cost " + Figures.of(training.cost()));
        training.epsilon().ifPresent(epsilon -> settings.add("epsilon " + Figures.of(epsilon)));
        lengthScale.ifPresent(scale -> settings.add("length scale " + Figures.of(scale)));
        text.row("Margin", margin).row("Fitted with", settings.toString());
    }

    static Json add(Model model, Json json, boolean everything) {
        List<Recipe.Member> members = ridgeMembers(model);
        if (members.size() == 1) {
            lengthScale(members.get(0).kernel()).ifPresent(scale -> json.put("lengthScale", scale));
        }
        Predictor predictor = model.predictor();
        return switch (PredictorKind.of(predictor)) {
            case POLYNOMIAL_FIT -> new LinearTerms(model, (PolynomialFit) predictor).add(json);
            case SVM_CLASSIFIER, SVM_REGRESSOR -> {
                add((SupportVectorMachine) predictor, json);
                yield everything ? addOnly(predictor, json) : json;
            }
            case KERNEL_EXPANSION -> everything ? addOnly(predictor, json) : json;
            case COMMITTEE -> {
                int folds = ((Committee) predictor).seats().size();
                yield everything ? addEach(predictor, json.put("foldModels", folds)) : json;
            }
            case CELL_EXPANSION, BASIS_EXPANSION, FOREST, POOLED, STACK, LINKED, WORDED, FORECASTER, OPAQUE ->
                everything ? addEach(predictor, json) : json;
        };
    }

    private static void add(SupportVectorMachine machine, Json json) {
        json.put("supportVectors", machine.vectors().rows());
        machine.training()
                .ifPresent(training -> json.put("norm", training.largestNorm())
                        .put("margin", 1 / training.largestNorm())
                        .put("cost", training.cost())
                        .put("epsilon", training.epsilon().orElse(Double.NaN))
                        .put("lengthScale", lengthScale(machine.kernel()).orElse(Double.NaN))
                        .put("dualObjectives", training.objectives()));
    }

    /** The coefficients of a model that is one kernel expansion and nothing more. */
    private static Json addOnly(Predictor predictor, Json json) {
        return add(KernelPart.inOrder(predictor).get(0), json);
    }

    /** Any other model lists its functions under {@code expansions}. */
    private static Json addEach(Predictor predictor, Json json) {
        return json.putObjects("expansions", KernelPart.inOrder(predictor), MethodDetails::expansion);
    }

    /** A trend's coefficients stand apart, so that no reader takes them for the whole function's. */
    private static Json expansion(KernelPart part) {
        Json json = new Json().put("kernel", part.kernel().name());
        return part.local()
                .map(local -> json.put("trend", add(part, new Json()))
                        .putObjects("cells", local.cells(), MethodDetails::cell))
                .orElseGet(() -> add(part, json));
    }

    private static Json cell(Cell cell) {
        int[] numbers = Arrays.stream(cell.rows()).map(row -> row + 1).toArray();
        return new Json().put("centres", numbers).putByColumn("coefficients", cell.coefficients());
    }

    private static Json add(KernelPart part, Json json) {
        return json.putByColumn("coefficients", part.coefficients()).put("intercepts", part.intercepts());
    }

    private static OptionalDouble lengthScale(Kernel kernel) {
        double[] scales = lengthScales(kernel);
        return scales.length == 1 ? OptionalDouble.of(scales[0]) : OptionalDouble.empty();
    }

    /** One for all columns or one for each; none for a kernel that keeps its scales in learned warps. */
    private static double[] lengthScales(Kernel kernel) {
        Kernel inner = kernel instanceof Mapped ranked ? ranked.kernel() : kernel;
        if (!(inner instanceof Scaled scaled)) {
            return new double[0];
        }
        // A kernel may come with scales of its own, which the outer ones multiply.
        double[] own = lengthScales(scaled.kernel());
        return own.length == 0
                ? scaled.lengthScales()
                : IntStream.range(0, Math.max(own.length, scaled.lengthScales().length))
                        .mapToDouble(j -> scaled.lengthScale(j) * own[j % own.length])
                        .toArray();
    }
}

package dev.mercer.cli.describe;

import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.Text;
import dev.mercer.internal.kernel.Mapped;
import dev.mercer.internal.predictor.Committee;
import dev.mercer.internal.predictor.PredictorKind;
import dev.mercer.internal.svm.SupportVectorMachine;
import dev.mercer.internal.svm.SvmTraining;
import dev.mercer.kernel.Composite.Scaled;
import dev.mercer.kernel.Kernel;
import dev.mercer.model.Model;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.linear.PolynomialFit;
import java.util.OptionalDouble;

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
                yield everything ? KernelCoefficients.describe(model, text) : text;
            }
            case COMMITTEE ->
                everything ? KernelCoefficients.describe(model, explain((Committee) predictor, text)) : text;
            case KERNEL_EXPANSION, BASIS_EXPANSION, STACK, LINKED, OPAQUE ->
                everything ? KernelCoefficients.describe(model, text) : text;
        };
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
        text.row(
                "Margin",
                norm > 0 ? Figures.of(1 / norm) + " (‖w‖ = " + Figures.of(norm) + ")" + pairs : "none (‖w‖ = 0)");
        text.row(
                "Fitted with",
                "cost " + Figures.of(training.cost())
                        + (training.epsilon().isPresent()
                                ? ", epsilon " + Figures.of(training.epsilon().getAsDouble())
                                : "")
                        + (lengthScale.isPresent() ? ", length scale " + Figures.of(lengthScale.getAsDouble()) : ""));
    }

    static Json add(Model model, Json json, boolean everything) {
        Predictor predictor = model.predictor();
        return switch (PredictorKind.of(predictor)) {
            case POLYNOMIAL_FIT -> new LinearTerms(model, (PolynomialFit) predictor).add(json);
            case SVM_CLASSIFIER, SVM_REGRESSOR -> {
                add((SupportVectorMachine) predictor, json);
                yield everything ? KernelCoefficients.addOnly(model, json) : json;
            }
            case KERNEL_EXPANSION -> everything ? KernelCoefficients.addOnly(model, json) : json;
            case COMMITTEE ->
                everything
                        ? KernelCoefficients.addEach(
                                model,
                                json.put(
                                        "foldModels",
                                        ((Committee) predictor).seats().size()))
                        : json;
            case BASIS_EXPANSION, STACK, LINKED, OPAQUE -> everything ? KernelCoefficients.addEach(model, json) : json;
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

    private static OptionalDouble lengthScale(Kernel kernel) {
        Kernel inner = kernel instanceof Mapped ranked ? ranked.kernel() : kernel;
        return inner instanceof Scaled scaled && scaled.lengthScales().length == 1
                ? OptionalDouble.of(scaled.lengthScale(0))
                : OptionalDouble.empty();
    }
}

package dev.mercer.cli.options;

import dev.mercer.model.Trainer;
import dev.mercer.numeric.InputException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The class of interest, and the rule by which a fit's model is to flag it, as a picocli mixin. */
final class DecisionOptions {
    @Option(
            names = "--positive",
            paramLabel = "LABEL",
            description = "The class of interest. Default: the rarer of two.")
    private @Nullable String positive;

    @Option(
            names = "--recall",
            paramLabel = "R",
            description = "Flag enough rows to be sure of catching this share of that class.")
    private @Nullable Double recall;

    @Option(
            names = "--precision",
            paramLabel = "P",
            description = "Flag as many rows as surely leaves this share of them in that class.")
    private @Nullable Double precision;

    @Option(
            names = "--costs",
            paramLabel = "FP,FN",
            hideParamSyntax = true,
            split = ",",
            description = "Flag a row where that is cheaper, by the costs of a false alarm and of a miss.")
    private List<Double> costs = new ArrayList<>();

    Trainer apply(Trainer given) {
        Trainer trainer = positive == null ? given : given.positive(positive);
        trainer = recall == null ? trainer : trainer.recall(recall);
        trainer = precision == null ? trainer : trainer.precision(precision);
        if (!costs.isEmpty() && costs.size() != 2) {
            throw new InputException("--costs must be two numbers, for a false alarm and for a miss, such as 1,10");
        }
        return costs.isEmpty() ? trainer : trainer.costs(costs.get(0), costs.get(1));
    }
}

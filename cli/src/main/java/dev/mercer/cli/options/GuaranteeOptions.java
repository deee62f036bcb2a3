package dev.mercer.cli.options;

import dev.mercer.certificate.Basis;
import dev.mercer.certificate.Delta;
import dev.mercer.model.Trainer;
import dev.mercer.numeric.InputException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a fit certifies and on how many rows, as a picocli mixin. */
final class GuaranteeOptions {
    @Option(
            names = "--holdout",
            paramLabel = "F",
            description = "The share of rows kept for the certificate. At 0 all rows train, and the figures are"
                    + " estimates. Default: 0.2, at most 10,000 rows.")
    private @Nullable Double holdout;

    @Option(names = "--confidence", paramLabel = "P", description = "How sure a guarantee is. Default: 0.95.")
    private @Nullable Double confidence;

    @Option(
            names = "--coverage",
            paramLabel = "P",
            description = "The share of new rows that intervals or label sets cover. Default: 0.9.")
    private @Nullable Double coverage;

    @Option(names = "--coverage-per-class", description = "Reach that coverage in every class, however few its rows.")
    private boolean perClass;

    @Option(
            names = "--cap",
            paramLabel = "C",
            description = "The size at which the certificate caps an error. Default: from the training rows.")
    private @Nullable Double cap;

    @Option(
            names = "--range",
            paramLabel = "LO,HI",
            hideParamSyntax = true,
            split = ",",
            description = "A range that holds every possible target, so that the plain RMSE is certified.")
    private List<Double> range = new ArrayList<>();

    @Option(
            names = "--certificate",
            paramLabel = "NAME",
            description = "What the guarantee rests on: holdout (the default), or one that spends no rows:"
                    + " cross-validation, pac-bayes, rademacher or compression.")
    private @Nullable String basis;

    List<Double> range() {
        return range;
    }

    Delta delta() {
        return confidence == null ? Delta.DEFAULT : Delta.ofConfidence(confidence);
    }

    Trainer apply(Trainer given) {
        Trainer trainer = given.coveragePerClass(perClass);
        trainer = holdout == null ? trainer : trainer.holdout(holdout);
        trainer = confidence == null ? trainer : trainer.confidence(confidence);
        trainer = coverage == null ? trainer : trainer.coverage(coverage);
        trainer = cap == null ? trainer : trainer.cap(cap);
        trainer = basis == null ? trainer : trainer.certificate(Basis.named(basis));
        if (!range.isEmpty() && range.size() != 2) {
            throw new InputException("--range must be two numbers, such as 0,100");
        }
        return range.isEmpty() ? trainer : trainer.range(range.get(0), range.get(1));
    }
}

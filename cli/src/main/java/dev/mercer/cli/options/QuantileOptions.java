package dev.mercer.cli.options;

import dev.mercer.model.Model;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The quantiles that a regression is to give, as a picocli mixin. */
public final class QuantileOptions {
    @Option(
            names = "--quantiles",
            paramLabel = "SHARE",
            split = ",",
            description = "Add these quantiles of a number, such as 0.1,0.9, named q0.1 and q0.9.")
    private List<Double> shares = new ArrayList<>();

    /** Those that were asked for, each once, if the model has them. */
    public List<Double> of(Model model) {
        shares.forEach(model.uncertainty()::requireQuantile);
        return shares.stream().distinct().toList();
    }
}

package dev.mercer.cli.options;

import dev.mercer.io.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Which of a table's columns are features, and of what type, as a picocli mixin. */
public final class ColumnOptions {
    @Option(
            names = "--features",
            paramLabel = "COLUMN",
            split = ",",
            description = "The only columns to learn from. Default: all.")
    private List<String> features = new ArrayList<>();

    @Option(names = "--drop", paramLabel = "COLUMN", split = ",", description = "Columns to leave out.")
    private List<String> dropped = new ArrayList<>();

    @Option(
            names = "--categorical",
            paramLabel = "COLUMN",
            split = ",",
            description = "Columns whose values are categories, even if they look like numbers.")
    private List<String> categorical = new ArrayList<>();

    /** Empty if all the columns that are read are features. */
    public List<String> features() {
        return features;
    }

    /** Narrows {@code options} to the features and to {@code others}, such as the target. */
    public ReadOptions narrow(ReadOptions options, List<String> others) {
        List<String> only = new ArrayList<>(features);
        if (!features.isEmpty()) {
            only.addAll(others);
        }
        return options.withOnly(only).withDropped(dropped).withCategorical(categorical);
    }
}

package dev.mercer.cli.command;

import dev.mercer.cli.print.Text;
import dev.mercer.internal.columns.Names;
import dev.mercer.numeric.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** The subcommands. Only the one that is invoked has its annotations read, since that is slow. */
public enum Commands {
    FIT(FitCommand.class, "Fit a model to a table, and certify its error"),
    PREDICT(PredictCommand.class, "Predict each row of a table, with an interval or a set of labels"),
    EXPLAIN(ExplainCommand.class, "Give each column's part in the prediction of each row"),
    SHOW(ShowCommand.class, "Describe a saved model"),
    CERTIFY(CertifyCommand.class, "Certify a model's error on fresh labelled rows"),
    COMPARE(CompareCommand.class, "Decide which of two models is better"),
    MONITOR(MonitorCommand.class, "Watch a model's error, or its inputs, batch after batch"),
    PLAN(PlanCommand.class, "Tell how many rows a certificate needs, and what more rows would bring"),
    SPECTRUM(SpectrumCommand.class, "Measure a model's bias and variance, or a kernel's eigenvalues on a table"),
    BOUND(BoundCommand.class, "Compute a bound of learning theory"),
    REPORT(ReportCommand.class, "Write a model's report as one HTML file"),
    EXPORT(ExportCommand.class, "Write a model for ONNX Runtime or LIBSVM");

    private static final int HELP_WIDTH = 100;

    private final Class<? extends Subcommand> type;
    private final String summary;

    Commands(Class<? extends Subcommand> type, String summary) {
        this.type = type;
        this.summary = summary;
    }

    /** Whether it nearly always needs OpenBLAS, which then loads while the options and the table are read. */
    public boolean solves() {
        return this == FIT || this == SPECTRUM || this == REPORT;
    }

    /** Whether it predicts with a model, so that the vector loops can be compiled while the files are read. */
    public boolean predicts() {
        return this == PREDICT
                || this == EXPLAIN
                || this == CERTIFY
                || this == COMPARE
                || this == MONITOR
                || this == REPORT;
    }

    /** What the user types. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** A parser that fills in a new {@link Subcommand}, with the manners that all commands share. */
    public CommandLine parser() {
        CommandLine parser = new CommandLine(type)
                .setCommandName("mercer " + word())
                .setExpandAtFiles(false)
                .registerConverter(String.class, new Unquoted())
                .setStopAtPositional(this == BOUND) // Each bound has options of its own, which follow its name.
                .setCaseInsensitiveEnumValuesAllowed(true);
        UsageMessageSpec usage = parser.getCommandSpec().usageMessage();
        usage.width(HELP_WIDTH).longOptionsMaxWidth(24).sortOptions(false).abbreviateSynopsis(true);
        usage.parameterListHeading("%n").optionListHeading("%nOptions:%n");
        if (usage.footer().length > 0) {
            usage.footerHeading("%nExamples:%n");
        }
        return parser;
    }

    /**
     * Picocli's own trimming comes before a list is split, and so would split "a,b" too. As a lambda this would keep
     * picocli's converters out of the class archive, which slows every start.
     */
    private static final class Unquoted implements CommandLine.ITypeConverter<String> {
        @Override
        public String convert(String value) {
            return value.length() > 1 && value.startsWith("\"") && value.indexOf('"', 1) == value.length() - 1
                    ? value.substring(1, value.length() - 1)
                    : value;
        }
    }

    public static Commands named(String word) {
        List<String> words = new ArrayList<>();
        for (Commands command : values()) {
            if (command.word().equals(word)) {
                return command;
            }
            words.add(command.word());
        }
        throw new InputException("there is no command " + Names.quoted(word) + "; "
                + new Names(words).advice(word).replace("it has", "choose from"));
    }

    /** A script for bash or zsh that completes commands, options and file names. */
    public static Text completion() {
        CommandLine mercer = new CommandLine(CommandSpec.create().name("mercer").mixinStandardHelpOptions(true));
        for (Commands command : values()) {
            mercer.addSubcommand(command.word(), new CommandLine(command.type));
        }
        return new Text().lines(AutoComplete.bash("mercer", mercer).replace("\t", "    "));
    }

    public static Text overview() {
        Text text = new Text()
                .line("Mercer fits kernel models to tables, and certifies their error.")
                .line("")
                .line("Usage: mercer COMMAND [OPTIONS]")
                .line("");
        List<List<String>> rows = new ArrayList<>();
        for (Commands command : values()) {
            rows.add(List.of("  " + command.word(), command.summary));
        }
        return text.table(rows).lines("""

                Examples:
                  mercer fit houses.csv --target price
                  mercer predict houses.mercer new-houses.csv --out prices.csv

                'mercer COMMAND --help' gives a command's options, and 'mercer --version' the version.""");
    }
}

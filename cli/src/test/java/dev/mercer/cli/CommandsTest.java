package dev.mercer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.cli.command.Commands;
import dev.mercer.cli.options.ResourceOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import picocli.CommandLine.Model.OptionSpec;

class CommandsTest {
    @ParameterizedTest
    @EnumSource(Commands.class)
    void hasHelpWhoseExamplesParse(Commands command) {
        String start = "  mercer " + command.word();
        String help = Run.mercer(command.word(), "--help").succeeded().out();
        List<String> examples = help.substring(help.indexOf("Examples:"))
                .lines()
                .filter(line -> line.startsWith(start))
                .toList();

        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            String[] words = example.strip().split(" +", -1);
            command.parser().parseArgs(Arrays.copyOfRange(words, 2, words.length));
        }
        assertThat(Run.mercer().out()).contains("  " + command.word() + "  ");
    }

    @ParameterizedTest
    @EnumSource(names = {"FIT", "PREDICT", "SHOW", "CERTIFY", "EXPORT"})
    void theManualNamesEveryOption(Commands command) throws IOException {
        String manual = Files.readString(Examples.ROOT.resolve("docs/commands.md"));

        assertThat(command.parser().getCommandSpec().options())
                .extracting(OptionSpec::longestName)
                .allMatch(name -> manual.contains("`" + name + "`") || manual.contains("`" + name + " "));
    }

    @Test
    void suggestsTheNearestCommand() {
        assertThat(Run.mercer("predcit").refusal()).contains("did you mean 'predict'?");
        assertThat(Run.mercer("predict", "model").refusal()).contains("predict needs TABLE");
    }

    @ParameterizedTest
    @CsvSource({"2g, 2147483648", "800MB, 838860800", "1.5GiB, 1610612736"})
    void readsSizes(String size, long bytes) {
        assertThat(ResourceOptions.bytes(size)).isEqualTo(bytes);
    }
}

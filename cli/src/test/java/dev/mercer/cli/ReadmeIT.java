package dev.mercer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Holds the README to the product. The build itself compiles and runs {@code examples/java}. */
@DisabledOnOs(OS.WINDOWS)
class ReadmeIT {
    private static final String PROMPT = "$ ";

    @Test
    void everyCommandRunsAndPrintsWhatIsShown(@TempDir Path folder) throws IOException, InterruptedException {
        new Shell(folder).install("mercer");
        Shell shell = new Shell(folder.resolve("mercer"));
        shell.run("ln -s bin/mercer mercer").succeeded();

        for (String block : blocks("console")) {
            for (String exchange : block.split("(?m)^(?=\\$ )", -1)) {
                String command = exchange.substring(PROMPT.length(), exchange.indexOf('\n'));
                if (!command.startsWith("./mvnw")) {
                    String shown = exchange.substring(exchange.indexOf('\n') + 1);
                    assertThat(shape(shell.run(command).succeeded().out()))
                            .as(command)
                            .startsWith(shape(shown));
                }
            }
        }
    }

    /** A build cannot run itself, but this test runs only once it has passed every phase that they name. */
    @Test
    void itsMavenCommandsAreThisBuild() throws IOException {
        assertThat(String.join("", blocks("console")).lines().filter(line -> line.startsWith(PROMPT + "./mvnw")))
                .isNotEmpty()
                .allMatch(line -> line.matches("\\$ \\./mvnw( -DskipTests)? (package|verify|install)( +#.*)?"));
        assertThat(read(".ci/run")).containsPattern("\\./mvnw .*verify");
    }

    @Test
    void itsSnippetsAreTheExampleProject() throws IOException {
        assertThat(read("examples/java/pom.xml"))
                .containsIgnoringWhitespaces(blocks("xml").get(0));
        assertThat(read("examples/java/src/main/java/Concrete.java"))
                .containsIgnoringWhitespaces(blocks("java").get(0));
        assertThat(read("README.md").lines().filter(line -> line.matches("```.+")))
                .containsOnly("```console", "```xml", "```java", "```python")
                .containsOnlyOnce("```xml", "```java");
    }

    @Test
    void itsLinksLeadSomewhere() throws IOException {
        assertThat(Pattern.compile("]\\(([^):#]+)[)#]")
                        .matcher(read("README.md"))
                        .results())
                .isNotEmpty()
                .allSatisfy(
                        link -> assertThat(Examples.ROOT.resolve(link.group(1))).exists());
    }

    /** The words without the figures, whose last digits depend on the processor. */
    private static String shape(String output) {
        return output.replaceAll("[0-9][0-9.]*", "0").replaceAll("\\s+", " ").strip();
    }

    private static List<String> blocks(String language) throws IOException {
        List<String> blocks = Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(read("README.md"))
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(blocks).isNotEmpty();
        return blocks;
    }

    private static String read(String file) throws IOException {
        return Files.readString(Examples.ROOT.resolve(file));
    }
}

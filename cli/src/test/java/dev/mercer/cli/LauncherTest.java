package dev.mercer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The checkout's {@code ./mercer}, over a stand-in for Maven that counts its builds. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    private static final String MAVEN = """
            #!/bin/sh
            echo "noise from the build"
            [ -f broken ] && exit 1
            echo "$@" >> ../builds
            mkdir -p cli/target/mercer/bin cli/target/mercer/lib
            touch cli/target/mercer/lib/mercer.jar
            echo 'printf "[%s]" "$@"' > cli/target/mercer/bin/mercer
            """;

    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void checkOut() throws IOException, InterruptedException {
        shell = new Shell(folder);
        Path checkout = Files.createDirectory(folder.resolve("a checkout"));
        Files.copy(Examples.ROOT.resolve("mercer"), checkout.resolve("mercer"));
        Files.writeString(checkout.resolve("mvnw"), MAVEN);
        shell.run("""
                ln -s 'a checkout/mercer' link; cd 'a checkout'; chmod +x mercer mvnw
                mkdir -p core/src/main core/src/test; touch pom.xml core/src/main/A.java
                find . -exec touch -t 200001010000 {} +""").succeeded();
    }

    @Test
    void buildsOnceAndKeepsStandardOutputClean() throws IOException, InterruptedException {
        assertThat(shell.run("./link fit 'a b' '*'").succeeded().out()).isEqualTo("[fit][a b][*]");
        assertThat(shell.run("touch 'a checkout/core/src/test/B.java'; ./link show")
                        .succeeded()
                        .err())
                .isEmpty();
        assertThat(folder.resolve("builds")).content().hasLineCount(1);
    }

    @Test
    void buildsOnceForTwoRunsAtOnce() throws IOException, InterruptedException {
        assertThat(shell.run("./link a & ./link a; wait").out()).isEqualTo("[a][a]");
        assertThat(folder.resolve("builds")).content().hasLineCount(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"touch core/src/main/A.java", "rm core/src/main/A.java", "touch pom.xml"})
    void buildsAgainAfter(String change) throws IOException, InterruptedException {
        shell.run("./link; cd a*; touch -t 200101010000 cli/target/mercer.stamp; " + change + "; ./mercer")
                .succeeded();

        assertThat(folder.resolve("builds")).content().hasLineCount(2);
    }

    @ParameterizedTest
    @CsvSource({"2.17, true", "2.28, true", "2.33, true", "2.34, false", "2.41, false"})
    void buildsForAnOldGlibcOnlyWhereThereIsOne(String version, boolean old) throws IOException, InterruptedException {
        shell.run("echo 'echo glibc " + version + "' > getconf; chmod +x getconf; PATH=$PWD:$PATH ./link")
                .succeeded();

        assertThat(Files.readString(folder.resolve("builds")).contains("-Dold.glibc"))
                .isEqualTo(old);
    }

    @Test
    void showsAFailedBuildAndTriesAgain() throws IOException, InterruptedException {
        Run failed = shell.run("touch 'a checkout/broken'; ./link show");

        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.out()).isEmpty();
        assertThat(failed.err()).contains("noise from the build");
        assertThat(shell.run("rm a*/broken; ./link show").out()).isEqualTo("[show]");
    }
}

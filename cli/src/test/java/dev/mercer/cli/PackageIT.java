package dev.mercer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The release archive, unpacked in a read-only folder with a space in its name and run through a link. */
@DisabledOnOs(OS.WINDOWS)
class PackageIT {
    private static final String FIT = "./mercer fit line.csv --target y --drop id --kernel gaussian --length-scale 3";

    @TempDir
    static Path folder;

    private static Shell shell;

    @BeforeAll
    static void install() throws IOException, InterruptedException {
        shell = new Shell(folder);
        shell.install("my tools");
        shell.run("chmod -R a-w 'my tools'; ln -s 'my tools/bin/mercer' mercer").succeeded();
        Examples.line(folder.resolve("line.csv"), 200, 1);
    }

    @AfterAll
    static void unlock() throws IOException, InterruptedException {
        shell.run("chmod -R u+w .").succeeded();
    }

    /** This Java, and those of version 17 or later that are installed beside it. */
    static Set<Path> javaHomes() throws IOException {
        Path own = Path.of(System.getProperty("java.home")).toRealPath();
        Set<Path> homes = new TreeSet<>(Set.of(own));
        try (Stream<Path> neighbours = Files.list(own.getParent())) {
            for (Path home : neighbours.toList()) {
                Path release = home.resolve("release");
                if (Files.isRegularFile(release)
                        && Files.readString(release).matches("(?s).*JAVA_VERSION=\"(1[7-9]|[2-9]\\d).*")) {
                    homes.add(home.toRealPath());
                }
            }
        }
        return homes;
    }

    @ParameterizedTest
    @MethodSource("javaHomes")
    void fitsOnSimdWithNoWarning(Path home) throws IOException, InterruptedException {
        Run fit = shell.run("JAVA_HOME='" + home + "' " + FIT + " --json").succeeded();

        assertThat(fit.json("backend")).isEqualTo("simd");
        assertThat(fit.err().lines()).allMatch(line -> line.startsWith("Solving") || line.startsWith("Note: "));
    }

    @Test
    void tellsItsVersionEvenWithNowhereToCache() throws IOException, InterruptedException {
        assertThat(shell.run("MERCER_CACHE=/dev/null/cache ./mercer --version"))
                .isEqualTo(new Run(0, "mercer " + System.getProperty("mercer.version") + "\n", ""));
    }

    @Test
    void archivesItsClassesOnceForTwoRunsAtOnce() throws IOException, InterruptedException {
        shell.install("plain"); // Java 17 archives no class from a jar with a space in its path.
        Run help = shell.run("""
                export MERCER_CACHE="$PWD/a cache"
                plain/bin/mercer --prepare & plain/bin/mercer --prepare || true; wait
                MERCER_OPTS=-Xlog:class+load plain/bin/mercer fit --help""").succeeded();

        assertThat(folder.resolve("a cache").toFile().list()).hasSize(1);
        assertThat(help.out())
                .contains("dev.mercer.cli.command.FitCommand source: shared objects file")
                .contains("picocli.CommandLine$ITypeConverter source: shared objects file");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void fitsWithTheOpenBlasThatItUnpackedBesideItsArchive() throws IOException, InterruptedException {
        Run fit = shell.run("export MERCER_CACHE=\"$PWD/native cache\"; ./mercer --prepare;"
                        + " MERCER_OPTS=-Xlog:library " + FIT)
                .succeeded();

        assertThat(fit.out()).containsPattern("Loaded library .*/native cache/classes-\\d+/native/libjniopenblas.so");
    }

    @Test
    void readsNamesInAnyScriptWithNoLocale() throws IOException, InterruptedException {
        Files.writeString(
                folder.resolve("sizes.csv"),
                Files.readString(folder.resolve("line.csv")).replace(",y\n", ",größe\n"));
        Run fit = shell.run("LC_ALL=C ./mercer fit sizes.csv --target $'gr\\xc3\\xb6\\xc3\\x9fe' --method linear");

        assertThat(fit.succeeded().out()).contains("Predicting größe");
    }

    @Test
    void sizesTheHeapFromTheMemoryOption() throws IOException, InterruptedException {
        Run help = shell.run("MERCER_OPTS=-XX:+PrintCommandLineFlags ./mercer fit --memory=1.75G --help");

        assertThat(help.succeeded().err()).contains("-XX:MaxHeapSize=" + (1 << 30) + " ");
    }

    @Test
    void runsOutOfMemoryInOneLine() throws IOException, InterruptedException {
        String rows = "awk 'BEGIN { print \"x,y\"; for (i = 0; i < 20000000; i++) print i % 7 \",\" i % 5 }'";

        assertThat(shell.run(rows + " 2>/dev/null | ./mercer fit - --target y --memory 300m")
                        .refusal())
                .contains("--memory");
    }

    @Test
    void completesOptions() throws IOException, InterruptedException {
        Run completion = shell.run("""
                set +e; source 'my tools/completion/mercer.bash'
                COMP_LINE='mercer fit --tar' COMP_WORDS=(mercer fit --tar) COMP_CWORD=2
                _complete_mercer; echo "${COMPREPLY[@]}"\s""");

        assertThat(completion.out()).isEqualTo("--target\n");
    }
}

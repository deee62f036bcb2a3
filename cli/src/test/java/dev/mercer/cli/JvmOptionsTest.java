package dev.mercer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class JvmOptionsTest {
    /** One that is missed makes its loop tens of times slower, and only on some runs. */
    @Test
    void inlineEveryMethodThatPassesAVector() throws IOException, ClassNotFoundException {
        Set<String> needed = new TreeSet<>();
        Path numeric = Examples.ROOT.resolve("core/target/classes/dev/mercer/internal/loops");
        try (DirectoryStream<Path> files = Files.newDirectoryStream(numeric, "*Simd*.class")) {
            for (Path file : files) {
                String name = "dev.mercer.internal.loops."
                        + file.getFileName().toString().replace(".class", "");
                for (Method method :
                        Class.forName(name, false, getClass().getClassLoader()).getDeclaredMethods()) {
                    if (method.toString().contains("jdk.incubator.vector.")) {
                        needed.add("-XX:CompileCommand=inline,*Simd*::" + method.getName());
                    }
                }
            }
        }

        assertThat(needed).isNotEmpty();
        assertThat(Files.readAllLines(Path.of("src/dist/lib/jvm.options"))).containsAll(needed);
    }
}

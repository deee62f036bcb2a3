package dev.mercer.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles and runs the manual's Java blocks, released and current. See {@code manual/README.md} in cli's resources. */
public final class ManualExamples {
    private static final Path ROOT = Path.of("..");
    private static final Path RELEASED = Path.of("src/test/resources/manual/0.1.0");
    private static final Path CURRENT = Path.of("src/test/resources/manual/current");
    private static final Pattern JAVA_BLOCK = Pattern.compile("(?s)```java\n(.*?)```");
    private static final Pattern LEADING_TYPE = Pattern.compile("(?s)^public .*?\n}\n");
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    /** Each program's source, by its package. */
    private final Map<String, String> programs = new TreeMap<>();

    /** The programs of this module's resources, and those for the blocks of today's pages whose file names pass. */
    public ManualExamples(Predicate<String> pages) throws IOException {
        Set<String> released = new HashSet<>();
        for (Path wrapper : files(RELEASED, ".wrapper")) {
            Path copy = RELEASED.resolve(stem(wrapper) + ".block");
            String block = Files.exists(copy) ? Files.readString(copy) : "";
            released.add(block);
            add("released", wrapper, block);
        }
        assertThat(programs).isNotEmpty();
        for (Path page : Stream.concat(
                        Stream.of(ROOT.resolve("README.md")), files(ROOT.resolve("docs"), ".md").stream())
                .filter(page -> pages.test(page.getFileName().toString()))
                .toList()) {
            List<String> blocks = JAVA_BLOCK
                    .matcher(Files.readString(page))
                    .results()
                    .map(block -> block.group(1))
                    .toList();
            for (int i = 0; i < blocks.size(); i++) {
                if (!released.contains(blocks.get(i))) {
                    Path wrapper = CURRENT.resolve(stem(page) + "-" + (i + 1) + ".wrapper");
                    assertThat(wrapper)
                            .as("the program that runs Java block %d of %s, which is new or changed", i + 1, page)
                            .exists();
                    add("current", wrapper, blocks.get(i));
                }
            }
        }
    }

    /** Runs them in another JVM, since they name files relative to the folder that it starts in. */
    public void runIn(Path folder) throws IOException, InterruptedException {
        Path classes = compile(folder.resolve("classes"));
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.add(ManualExamples.class.getName());
        command.addAll(programs.keySet());
        Path output = folder.resolve("output.txt");
        ProcessBuilder java = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        java.environment().put("CLASSPATH", classes + File.pathSeparator + CLASS_PATH);
        Process process = java.start();
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES) && process.exitValue() == 0)
                    .withFailMessage("An example failed:%n%s", Files.readString(output))
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
    }

    /** The other JVM's entry, which takes the programs' packages. */
    public static void main(String[] packages) throws ReflectiveOperationException {
        for (String name : packages) {
            Class.forName(name + ".Example").getMethod("run").invoke(null);
        }
    }

    private void add(String edition, Path wrapper, String block) throws IOException {
        String name = edition + "." + stem(wrapper).replace('-', '_');
        String statements = LEADING_TYPE.matcher(block).replaceFirst("");
        String source = Files.readString(wrapper)
                .replace("$TYPE", block.substring(0, block.length() - statements.length()))
                .replace("$STATEMENTS", statements);
        assertThat(source)
                .as("%s, as a user would write it", wrapper)
                .contains(statements)
                .doesNotContain("dev.mercer.internal", ".*;");
        programs.put(name, "package " + name + "; " + source);
    }

    private Path compile(Path classes) throws IOException {
        List<Path> sources = new ArrayList<>();
        for (Map.Entry<String, String> program : programs.entrySet()) {
            Path home = Files.createDirectories(classes.resolve(program.getKey().replace('.', '/')));
            sources.add(Files.writeString(home.resolve("Example.java"), program.getValue()));
        }
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StringWriter errors = new StringWriter();
        List<String> options = List.of("-proc:none", "-encoding", "UTF-8", "-cp", CLASS_PATH);
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
            assertThat(javac.getTask(errors, files, null, options, null, files.getJavaFileObjectsFromPaths(sources))
                            .call())
                    .withFailMessage("An example does not compile:%n%s", errors)
                    .isTrue();
        }
        return classes;
    }

    private static List<Path> files(Path folder, String suffix) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(suffix)).toList();
        }
    }

    private static String stem(Path file) {
        return file.getFileName().toString().replaceAll("\\.\\w+$", "");
    }
}

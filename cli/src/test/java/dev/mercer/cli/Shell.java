package dev.mercer.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs real processes in a folder, on this test's Java and with no cache unless a command names one. */
record Shell(Path folder) {
    Run run(String command) throws IOException, InterruptedException {
        Path out = Files.createTempFile("mercer", ".out");
        Path err = Files.createTempFile("mercer", ".err");
        ProcessBuilder builder = new ProcessBuilder("bash", "-ec", command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().putAll(Map.of("JAVA_HOME", System.getProperty("java.home"), "MERCER_CACHE", ""));
        builder.environment().keySet().removeIf(name -> name.matches("MERCER_OPTS|_?(JDK_)?JAVA_(TOOL_)?OPTIONS"));
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            if (!process.waitFor(10, TimeUnit.MINUTES)) {
                throw new AssertionError("it hangs: " + command);
            }
            return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
            Files.delete(out);
            Files.delete(err);
        }
    }

    /** Unpacks the release archive into {@code name}, a new folder. */
    void install(String name) throws IOException, InterruptedException {
        run("mkdir '" + name + "'; tar -xzf '" + System.getProperty("mercer.archive") + "' --strip-components 1 -C '"
                        + name + "'")
                .succeeded();
    }
}

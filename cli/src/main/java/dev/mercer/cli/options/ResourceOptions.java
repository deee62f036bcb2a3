package dev.mercer.cli.options;

import dev.mercer.cli.print.Terminal;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --threads} and {@code --memory}, as a picocli mixin. */
public final class ResourceOptions {
    @Option(names = "--threads", paramLabel = "N", order = 900, description = "Threads to use. Default: all cores.")
    private @Nullable Integer threads;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            order = 901,
            description = "The most that the whole process may take, such as 2g or 800m. Default: a safe share of the"
                    + " machine or container.")
    private @Nullable String memory;

    public Resources resources(Terminal terminal) {
        Resources resources = Resources.defaults().withProgress(terminal.progress());
        if (threads != null) {
            resources = resources.withWorkers(new Workers(threads));
        }
        return memory == null ? resources : resources.withinProcess(bytes(memory));
    }

    /** The launchers read the same spellings, to size the heap before Java starts. */
    public static long bytes(String size) {
        Matcher parts =
                Pattern.compile("([0-9]+(?:\\.[0-9]+)?)([kmgt])(?:i?b)?").matcher(size.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new InputException("--memory must be a size with its unit, such as 2g or 800m, got '" + size + "'");
        }
        return (long) Math.scalb(Double.parseDouble(parts.group(1)), 10 * ("kmgt".indexOf(parts.group(2)) + 1));
    }
}

package dev.mercer.cli.report;

import static dev.mercer.cli.Run.mercer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** Seeded tables, and the reports of models fitted on them. */
final class Samples {
    static final Path CONCRETE = Path.of("../examples/concrete.csv");
    static final String MARKUP = "</script><img src=x onerror=alert(1)>";

    private Samples() {}

    static Path table(Path file, String header, int rows, Function<Random, String> row) throws IOException {
        Random random = new Random(rows);
        List<String> lines = new ArrayList<>(List.of(header));
        while (lines.size() <= rows) {
            lines.add(row.apply(random));
        }
        return Files.write(file, lines);
    }

    /** The markup as the name of a column, as one of its categories, and as a class of the target {@code kind}. */
    static Path withMarkup(Path folder) throws IOException {
        return table(folder.resolve("markup.csv"), MARKUP + ",{{size}} & <b>,kind", 300, random -> {
            int category = random.nextInt(3);
            double size = random.nextGaussian();
            return List.of(MARKUP, "__proto__", "<!--").get(category) + "," + size + ","
                    + (category + size + random.nextGaussian() / 2 > 1 ? "{a|plain}" : MARKUP);
        });
    }

    /** Fits {@code model.mercer} in the folder, and returns its report. */
    static Path report(Path folder, Path table, String... options) {
        Path page = folder.resolve("report.html");
        List<Object> words =
                new ArrayList<>(List.of("fit", table, "--out", folder.resolve("model.mercer"), "--report", page));
        words.addAll(List.of(options));
        mercer(words.toArray()).succeeded();
        return page;
    }
}

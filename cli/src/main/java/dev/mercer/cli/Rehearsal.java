package dev.mercer.cli;

import dev.mercer.cli.print.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;

/**
 * Runs the commands on a tiny table, so that the launcher can archive the classes that they load. A lambda is archived only
 * if it runs, so the table has what sets the checks of a real one to work: a clock, repeats and a skewed target.
 */
final class Rehearsal {
    private static final int ROWS = 400;

    /** Enough for a fit in local cells. */
    private static final int CELL_ROWS = 4000;

    private static final String FIXED = " --kernel gaussian --length-scale 1";

    private Rehearsal() {}

    /** Works in {@code folder}, where the launcher makes the archive. */
    static void run(Path folder) throws IOException {
        Files.writeString(folder.resolve("table"), table(0, ROWS));
        Files.writeString(folder.resolve("large"), table(2, CELL_ROWS));
        Files.writeString(folder.resolve("few"), table(3, 2));
        Files.writeString(folder.resolve("fresh"), table(1, ROWS));
        try (InputStream parquet = Rehearsal.class.getResourceAsStream("rehearsal.parquet")) {
            Files.copy(Objects.requireNonNull(parquet), folder.resolve("parquet"), StandardCopyOption.REPLACE_EXISTING);
        }
        for (String target : List.of("y", "kind")) {
            for (String fit : List.of(
                    "--method svm --cost 1 --holdout 0" + FIXED,
                    "--method ridge --lambda 1e-3 --holdout 0" + FIXED,
                    "--effort normal")) {
                mercer(folder, "fit @table --out @model --target " + target + " " + fit);
                mercer(folder, "predict @model @table --out @predictions");
            }
            mercer(folder, "fit @large --out @other --holdout 0 --effort quick --target " + target);
            mercer(folder, "predict @other @table --out @predictions");
            mercer(folder, "show @model");
            mercer(folder, "explain @model @few --top 2");
            mercer(folder, "report @model --out @report");
            mercer(folder, "export @model --onnx @onnx");
        }
        mercer(folder, "fit @table --out @model --target y --centres 40 --lambda 1e-3 --json" + FIXED);
        mercer(folder, "predict @model @table");
        mercer(folder, "predict @model @parquet");
        mercer(folder, "certify @model @fresh");
        mercer(folder, "fit @table --out @other --target y --method linear");
        mercer(folder, "compare @model @other @fresh");
        Files.deleteIfExists(folder.resolve("state"));
        mercer(folder, "monitor @model @fresh --state @state");
        Files.writeString(folder.resolve("series"), series());
        mercer(folder, "fit @series --out @other --target y --time month");
        mercer(folder, "predict @other --ahead 3");
        mercer(folder, "plan --error 0.07 --expected 0.05");
        mercer(folder, "bound hoeffding --M 1 --m 100 --delta 0.05");
        mercer(folder, "bound theorem-c-star --M 2 --cover ball --N 3 --R 1 --m 100000 --delta 0.05");
        mercer(folder, "fit --help");
    }

    private static String table(long seed, int rows) {
        StringBuilder csv = new StringBuilder("a,b,day,kind,y\n");
        SplittableRandom random = new SplittableRandom(seed);
        for (int row = 0; row < rows; row++) {
            int a = random.nextInt(ROWS / 4);
            int b = random.nextInt(ROWS);
            double y = Math.exp(a / 50.0 + Math.sin(a * b / 1000.0) + random.nextDouble() / 2);
            String line = a + "," + b / 8.0 + "," + random.nextInt(ROWS) + "," + (4 * a > b ? "high," : "low,") + y;
            csv.append((line + "\n").repeat(row % 50 == 0 ? 2 : 1));
        }
        return csv.toString();
    }

    private static String series() {
        StringBuilder csv = new StringBuilder("month,y\n");
        for (int row = 0; row < 60; row++) {
            csv.append(YearMonth.of(2020, 1).plusMonths(row) + "," + (20 + row + row % 12 + row * row % 7) + "\n");
        }
        return csv.toString();
    }

    /** A word that starts with @ is a file in {@code folder}. */
    private static void mercer(Path folder, String command) {
        List<String> words = new ArrayList<>();
        for (String word : command.split(" ", -1)) {
            words.add(word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word);
        }
        Terminal silent = new Terminal(OutputStream.nullOutputStream(), System.err, false);
        if (Main.run(silent, words.toArray(String[]::new)) != 0) {
            throw new IllegalStateException("the rehearsal failed at " + command);
        }
    }
}

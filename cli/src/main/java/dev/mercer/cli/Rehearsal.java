package dev.mercer.cli;

import dev.mercer.cli.print.Terminal;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the common commands on a tiny table, so that the launcher can archive the classes that they load. */
final class Rehearsal {
    private static final int ROWS = 160;
    private static final String FIXED = " --kernel gaussian --length-scale 1";

    private Rehearsal() {}

    /** Works in {@code folder}, which the launcher then deletes. */
    static void run(Path folder) throws IOException {
        StringBuilder csv = new StringBuilder("a,b,kind,y\n");
        for (int row = 0; row < ROWS; row++) {
            int a = row * row % 163;
            int b = row * row * row % 167;
            csv.append(a + "," + b / 8.0 + "," + (a > b ? "high" : "low") + "," + (a + b) / 4.0 + "\n");
        }
        Files.writeString(folder.resolve("table"), csv);

        for (String target : List.of("y", "kind")) {
            for (String fit : List.of(
                    "--method svm --cost 1 --holdout 0" + FIXED,
                    "--method ridge --lambda 1e-3 --holdout 0" + FIXED,
                    "--effort quick")) {
                mercer(folder, "fit @table --out @model --target " + target + " " + fit);
                mercer(folder, "predict @model @table --out @predictions");
            }
            mercer(folder, "show @model");
        }
        mercer(folder, "fit @table --out @model --target y --centres 40 --lambda 1e-3 --json" + FIXED);
        mercer(folder, "predict @model @table");
        mercer(folder, "certify @model @table");
        mercer(folder, "bound hoeffding --M 1 --m 100 --delta 0.05");
        mercer(folder, "bound theorem-c-star --M 2 --cover ball --N 3 --R 1 --m 100000 --delta 0.05");
        mercer(folder, "fit --help");
    }

    /** A word that starts with @ is a file in {@code folder}. */
    private static void mercer(Path folder, String command) {
        List<String> words = new ArrayList<>();
        for (String word : command.split(" ", -1)) {
            words.add(word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word);
        }
        Terminal silent = new Terminal(OutputStream.nullOutputStream(), System.err, false);
        Main.run(silent, words.toArray(String[]::new));
    }
}

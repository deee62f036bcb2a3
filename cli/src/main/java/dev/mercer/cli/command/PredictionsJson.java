package dev.mercer.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mercer.cli.print.Json;
import dev.mercer.cli.print.Terminal;
import dev.mercer.internal.io.csv.Digits;
import dev.mercer.model.Predictions;
import dev.mercer.model.Task;
import dev.mercer.table.TextColumn;
import java.io.IOException;
import java.util.List;

/** Prints predictions as one JSON object, without ever holding it whole. */
final class PredictionsJson {
    private String before = "{\"predictions\":[\n";

    private PredictionsJson() {}

    static void print(PredictionRun run, Terminal terminal) throws IOException {
        PredictionsJson printer = new PredictionsJson();
        run.forEach((predictions, kept) -> terminal.printData(printer.rows(predictions, kept)));
        String otherMembers = run.summary().toString().substring(1);
        terminal.printData(("\n]," + otherMembers + "\n").getBytes(UTF_8));
    }

    private byte[] rows(Predictions predictions, List<TextColumn> kept) {
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < predictions.rows(); row++) {
            Json json = answer(predictions, row).put("farOutside", predictions.farOutside(row));
            if (!kept.isEmpty()) {
                Json cells = new Json();
                for (TextColumn column : kept) {
                    cells.put(column.name(), column.text(row));
                }
                json.put("kept", cells);
            }
            text.append(before).append(json);
            before = ",\n";
        }
        return text.toString().getBytes(UTF_8);
    }

    private static Json answer(Predictions predictions, int row) {
        Json json = new Json();
        if (predictions.task() == Task.REGRESSION) {
            return json.put("prediction", Digits.value(predictions, row))
                    .put("lower", Digits.lower(predictions, row))
                    .put("upper", Digits.upper(predictions, row));
        }
        json.put("prediction", predictions.label(row));
        if (!predictions.calibrated()) {
            return json;
        }
        Json probabilities = new Json();
        List<String> labels = predictions.labels();
        for (int code = 0; code < labels.size(); code++) {
            probabilities.put(labels.get(code), Digits.probability(predictions.probability(row, code)));
        }
        return json.putStrings("set", predictions.set(row)).put("probabilities", probabilities);
    }
}

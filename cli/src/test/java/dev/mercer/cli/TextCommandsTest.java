package dev.mercer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextCommandsTest {
    @Test
    void showsTheWordsAsTextAndRefusesToExportThem(@TempDir Path folder) throws IOException {
        Random random = new Random(1);
        StringBuilder csv = new StringBuilder("<i>note,x,y\n");
        for (int row = 0; row < 200; row++) {
            int mood = random.nextInt(2);
            String note = List.of("déçu", "很好").get(mood) + " " + random.nextInt(1000);
            csv.append(note + "," + random.nextDouble() + "," + (mood + 0.1 * random.nextGaussian()) + "\n");
        }
        Path table = Files.writeString(folder.resolve("notes.csv"), csv);
        Path model = folder.resolve("notes.mercer");
        Path page = folder.resolve("notes.html");
        Path onnx = folder.resolve("notes.onnx");
        Run.mercer("fit", table, "--target", "y", "--text", "<i>note", "--out", model)
                .succeeded();
        Run.mercer("report", model, "--out", page).succeeded();

        assertThat(Run.mercer("show", model).succeeded().out())
                .contains("<i>note, towards lower: déçu", "--text <i>note");
        assertThat(Run.mercer("show", model, "--json").succeeded().out()).contains("\"towards\"");
        assertThat(Files.readString(page)).contains("towards lower: déçu").doesNotContain("<i>note");
        assertThat(Run.mercer("export", model, "--onnx", onnx).refusal())
                .contains("'<i>note' as free text", "--not-text");

        Run.mercer("fit", table, "--target", "y", "--not-text", "<i>note", "--out", model)
                .succeeded();
        Run.mercer("export", model, "--onnx", onnx).succeeded();
    }
}

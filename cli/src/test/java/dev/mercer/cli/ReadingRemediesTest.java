package dev.mercer.cli;

import static dev.mercer.cli.Run.mercer;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The readers name settings, and the command line words each as its own option. */
class ReadingRemediesTest {
    @TempDir
    Path folder;

    private String refusal(String text) throws IOException {
        Path table = Files.writeString(folder.resolve("table"), text);
        return mercer("fit", table, "--target", "y", "--out", folder.resolve("model"))
                .refusal();
    }

    @Test
    void anUnreadableCell() throws IOException {
        assertThat(refusal("x,y\n1,1\n<0.05,2\n3,3\n4,4\n5,5\n"))
                .containsIgnoringWhitespaces(
                        "--missing '<0.05', leave the column out with --drop or --features, or", "--categorical 'x'");
    }

    @Test
    void anAmbiguousCell() throws IOException {
        assertThat(refusal("y;x\n1;1.234\n2;5.678\n"))
                .containsIgnoringWhitespaces("1.234 (--decimal .) or 1234 (--decimal ,)");
        assertThat(refusal("y,x\n1,03/04/2020\n"))
                .containsIgnoringWhitespaces("(--date-order dmy)", "(--date-order mdy)");
    }

    @Test
    void aTargetForALibsvmFile() throws IOException {
        assertThat(refusal("1 1:2\n-1 1:3\n")).containsIgnoringWhitespaces("leave out --target");
    }
}

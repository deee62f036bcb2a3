package dev.mercer.cli.python;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mercer.internal.io.source.ReadSettings;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the Python package counts on from the reader of files. Its own tests, in python/tests, cover the rest. */
class FrameTest {
    private static final int[] EACH = {0, 1, 2, 3};

    @Test
    void textIsReadAsInAFileButLabelsStayAsTheyAre() throws IOException {
        String[] spellings = {"Paris", "paris ", "NA", "Rome"};
        Frame frame = new Frame(4);
        frame.addText("text", spellings, EACH);
        frame.addCategories("categories", spellings, EACH);
        frame.addLabels("labels", spellings, EACH);
        frame.addText("day", new String[] {"2020-12-31"}, new int[] {0, 0, -1, 0});

        Table table = frame.read(new ReadSettings(), null);

        assertThat(cells(table.column("text"))).containsExactly("Paris", "Paris", "NA", "Rome");
        assertThat(cells(table.column("categories"))).containsExactly("Paris", "paris", "NA", "Rome");
        assertThat(cells(table.column("labels"))).containsExactly(spellings);
        assertThat(table.column("day").type()).isEqualTo(ColumnType.DATE);
    }

    @Test
    void noRowIsTakenForATotalOrAGap() throws IOException {
        Frame frame = new Frame(4);
        frame.addText("item", new String[] {"nuts", "bolts", "Total"}, new int[] {0, 1, -1, 2});
        frame.addNumbers("count", new double[] {300, 400, Double.NaN, 700});

        assertThat(cells(frame.read(new ReadSettings(), null).column("count")))
                .containsExactly("300", "400", "", "700");
    }

    @Test
    void aRefusalCountsRowsFromZeroAndNamesKeywords() {
        Frame frame = new Frame(4);
        frame.addNumbers("size", new double[] {1, 2, Double.POSITIVE_INFINITY, 4});

        assertThatThrownBy(() -> frame.read(new ReadSettings(), null))
                .isInstanceOfSatisfying(
                        InputException.class,
                        refusal -> assertThat(Keywords.message(refusal))
                                .contains("row 2, column 'size'", "missing=['inf']", "drop=[...]"));
    }

    private static List<String> cells(Column column) {
        return IntStream.range(0, column.rows()).mapToObj(column::text).toList();
    }
}

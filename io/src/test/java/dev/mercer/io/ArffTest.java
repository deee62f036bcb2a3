package dev.mercer.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.table.Table;
import org.junit.jupiter.api.Test;

/** Weka's format, in which OpenML keeps its tables. */
class ArffTest extends TableFiles {
    private static final String HEADER = "% It's a long comment\n".repeat(300) + """
            @RELATION 'a trial'

            @ATTRIBUTE 'body mass'\tREAL % in kg
            @attribute grade {1, 2, 3}
            @attribute town string
            @attribute day date "yyyy-MM-dd"
            @data
            """;

    @Test
    void readsDenseAndSparseRows() {
        Table table = read(HEADER + """
                1.234, 3, 'Saint John\\'s, Antigua', 2020-01-31
                % between the rows
                ?\t2\t"Zürich"\t?
                {2 Oslo, 3 2021-02-03}
                """);
        assertThat(contents(table))
                .containsExactly(
                        "body mass NUMBER [1.234, , 0]",
                        "grade TEXT [3, 2, 1]",
                        "town TEXT [Saint John's, Antigua, Zürich, Oslo]",
                        "day DATE [2020-01-31, , 2021-02-03]");
        assertThat(table.rowNumber(1)).isEqualTo(310);
        assertThat(table.notes()).isEmpty();
    }

    @Test
    void namesWhatItCannotUse() {
        assertThat(read(HEADER + "1,2,x,?,{5}\n").notes())
                .singleElement()
                .asString()
                .contains("weights");
        assertThat(refusal(HEADER + "1,2,New York,?\n")).contains("row 308", "5 values", "4 attributes");
        assertThat(refusal(HEADER + "{2 x, 1 2}\n")).contains("row 308", "indices that rise");
        assertThat(refusal(HEADER + "{2 x")).contains("row 308", "sparse row");
        assertThat(refusal(HEADER.replace("string", "relational"))).contains("'town' is relational");
        assertThat(refusal(HEADER.replace("@data", ""))).contains("no @data");
    }
}

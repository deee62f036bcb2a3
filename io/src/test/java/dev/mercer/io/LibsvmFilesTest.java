package dev.mercer.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.internal.encoding.Encoded;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.table.Table;
import java.util.List;
import org.junit.jupiter.api.Test;

class LibsvmFilesTest extends TableFiles {
    private Encoded encodeAfter(String training, String later) {
        Table table = read(training);
        TableEncoder encoder = TableEncoder.fit(table.without(List.of("label")), TableEncoder.Scaling.NONE)
                .encoder();
        return encoder.inspect(Tables.read(file(later), ReadOptions.DEFAULTS, table.schema(encoder.inputs(), "label")));
    }

    @Test
    void readsCommentsQueryIdsAndBareLabels() {
        Table table = read("# made by hand\n-1\n+1 qid:3 1:0.5 4:-2e1 # a: b\r\n\n2\t3:1 2:7 \n0");
        assertThat(cells(table.column("label"))).containsExactly("-1", "1", "2", "0");
        assertThat(cells(table.column("features"))).containsExactly("", "1:0.5 4:-20", "2:7 3:1", "");
        assertThat(table.rowNumber(2)).isEqualTo(5);
        assertThat(table.sparse()).isTrue();
    }

    @Test
    void readsANarrowerFileAtTheModelsWidth() {
        String training = "1 1:1 2:2 3:3\n-1 1:4\n";
        assertThat(encodeAfter(training, "1 1:5 2:6\n").points().oneHot())
                .isEqualTo(Matrix.ofRows(new double[] {5, 6, 0}));
        assertThat(encodeAfter(training, "1\n").points().row(0)).containsExactly(0, 0, 0);
        assertThat(encodeAfter(training, "2:6\n").points().row(0)).containsExactly(0, 6, 0);
    }

    @Test
    void keepsColumnsInPlaceWhenOnlyTheTrainingFileShowsIndexZero() {
        assertThat(encodeAfter("1 0:1 2:3\n-1 1:4\n", "1 1:5 2:6\n").points().row(0))
                .containsExactly(0, 5, 6);
    }

    @Test
    void countsFeaturesThatTrainingDidNotHave() {
        Encoded encoded = encodeAfter("1 1:1 2:2\n-1 1:4\n", "1 2:5 9:1\n1 1:1\n");
        assertThat(encoded.points().row(0)).containsExactly(0, 5);
        assertThat(encoded.surprises().notes(0)).singleElement().asString().contains("1 row has", "feature 9");
    }

    @Test
    void keepsAWideFileSparse() {
        Points points = encodeAfter("1 7:1 60000:2\n-1 8:4\n", "1 60000:5\n").points();
        assertThat(points).isInstanceOf(SparsePoints.class);
        assertThat(points.columns()).isEqualTo(60_000);
        assertThat(((SparsePoints) points).column(0)).isEqualTo(59_999);
    }

    @Test
    void keepsOnlyTheFeaturesInUseOfAHashedFile() {
        Encoded encoded = encodeAfter("1 7:1 90000000:2\n-1 8:4\n", "1 8:3 9:1 90000000:5\n");
        assertThat(encoded.points().row(0)).containsExactly(0, 3, 5);
        assertThat(encoded.surprises().notes(0)).singleElement().asString().contains("feature 9");
    }

    @Test
    void givesItsFeaturesToAModelOfNamedColumns() {
        Table training = read("a,y,b\n1,2,3\n");
        var schema = training.schema(
                List.of(training.column("a").field(), training.column("b").field()), "y");
        assertThat(contents(Tables.read(file("9 1:4 2:5\n9 2:6\n"), ReadOptions.DEFAULTS, schema)))
                .containsExactly("a NUMBER [4, 0]", "b NUMBER [5, 6]");
        assertThat(refusal(() -> Tables.read(file("9 3:4\n"), ReadOptions.DEFAULTS, schema)))
                .contains("feature 3");
    }

    @Test
    void neverGuessesWhereTheIndicesStartForAModelOfNamedColumns() {
        Table training = read("a,y,b\n1,2,3\n");
        var schema = training.schema(
                List.of(training.column("a").field(), training.column("b").field()), "y");
        assertThat(contents(Tables.read(file("0 1:1\n0 0:7\n"), ReadOptions.DEFAULTS, schema)))
                .containsExactly("a NUMBER [0, 7]", "b NUMBER [1, 0]");
        assertThat(refusal(() -> Tables.read(file("0 1:1\n"), ReadOptions.DEFAULTS, schema)))
                .contains("row 1", "withFirstIndex(0)");
        assertThat(contents(Tables.read(file("0 1:1\n"), ReadOptions.DEFAULTS.withFirstIndex(0), schema)))
                .containsExactly("a NUMBER [0]", "b NUMBER [1]");
        assertThat(contents(Tables.read(file("0 1:1\n"), ReadOptions.DEFAULTS.withFirstIndex(1), schema)))
                .containsExactly("a NUMBER [1]", "b NUMBER [0]");
        assertThat(refusal(() -> Tables.read(file("0 0:1\n0 2:1\n"), ReadOptions.DEFAULTS, schema)))
                .contains("row 2 has feature 2", "from 0 to 1");
    }

    @Test
    void namesTheLineOfAFault() {
        assertThat(refusal("1 1:1\n1 2:x\n")).contains("row 2", "'2:x'");
        assertThat(refusal("1 1:1\n1 2:1 2:3\n")).contains("row 2", "twice");
        assertThat(refusal("1,2 1:1\n")).contains("'1,2' is not a label");
        assertThat(refusal("1 99999999999:1\n")).contains("limit");
    }
}

package dev.mercer.cli.report;

import static dev.mercer.cli.report.Plot.axis;

import dev.mercer.cli.print.AssessmentText;
import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.Json;
import dev.mercer.cli.report.Chart.Size;
import dev.mercer.cli.report.Plot.Colour;
import dev.mercer.cli.report.Plot.Mark;
import dev.mercer.cli.report.Plot.Scale;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.model.Assessment;
import dev.mercer.model.Assessment.ClassResult;
import dev.mercer.model.Diagnostics.Bin;
import dev.mercer.model.Diagnostics.Cell;
import dev.mercer.model.Diagnostics.Confusion;
import dev.mercer.numeric.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * Pictures of a classifier's errors.
 *
 * @param heldOut whether the rows were held out; if not, the probabilities were fitted to them
 */
record ClassCharts(List<String> labels, Confusion confusion, boolean heldOut) {
    private static final int MOST_IN_MATRIX = 30;
    private static final int MOST_AT_HALF_WIDTH = 12;
    private static final int MOST_MISTAKES = 3;
    private static final int MOST_IN_TABLE = 12;

    List<Chart> charts() {
        Size size = labels.size() > MOST_AT_HALF_WIDTH ? Size.FULL : Size.HALF;
        Plot plot =
                new Plot(axis("probability given to the prediction", Scale.SHARE), axis("share right", Scale.SHARE));
        double[] diagonal = {labels.size() == 2 ? 0.5 : 0, 1};
        // The ranking's charts have a better one for two classes.
        return labels.size() == 2 && confusion.curve().isPresent()
                ? List.of(matrix(size))
                : List.of(
                        matrix(size),
                        calibration(plot, Mark.BUBBLES, confusion.reliability(), diagonal, heldOut, size));
    }

    /** The error in each class, the worst first. */
    static Section.Grid table(Assessment assessment) {
        List<ClassResult> classes = AssessmentText.worstFirst(assessment);
        boolean bounded = classes.get(0).bound().isPresent();
        int columns = classes.size() > 2 && assessment.chances().isPresent() ? 5 : 4;
        List<List<String>> rows = new ArrayList<>();
        for (ClassResult result : classes.subList(0, Math.min(classes.size(), MOST_IN_TABLE))) {
            OptionalDouble bound = result.bound();
            String error = result.units() == 0 ? "–" : Figures.percent(result.error());
            String guaranteed = bound.isPresent() ? "≤ " + Figures.percentAtMost(bound.getAsDouble()) : "–";
            String auc = assessment
                    .ranking(result.label())
                    .map(ranking -> Figures.of(ranking.auc()))
                    .orElse("–");
            rows.add(List.of(result.label(), Figures.count(result.units()), error, guaranteed, auc)
                    .subList(0, columns));
        }
        String shown = rows.size() < classes.size()
                ? "The " + rows.size() + " of " + Figures.count(classes.size()) + " classes with the highest error. "
                : "";
        String units = assessment.certificate().grouped() ? "Groups" : "Rows";
        List<String> header =
                List.of("True class", units, "Error rate", "Guaranteed", "AUC").subList(0, columns);
        String together = bounded ? "The classes' guarantees hold together; a class of few rows gets a loose one." : "";
        return new Section.Grid("Error in each class", header, rows, shown + together);
    }

    private Chart matrix(Size size) {
        int[] shown = mostConfused();
        List<String> names =
                new ArrayList<>(Arrays.stream(shown).mapToObj(labels::get).toList());
        Matrix counts = new Matrix(shown.length + 1, shown.length + 1);
        for (Cell cell : confusion.cells()) {
            int row = place(shown, cell.actual());
            int column = place(shown, cell.predicted());
            counts.set(row, column, counts.get(row, column) + cell.rows());
            if (Math.max(row, column) == names.size()) {
                names.add("(others)");
            }
        }
        List<Json> rows = IntStream.range(0, names.size())
                .mapToObj(row -> new Json().put("counts", Arrays.copyOf(counts.row(row), names.size())))
                .toList();
        Json data = new Json().put("x", axis("predicted", names)).put("y", axis("actual", names));
        data.put("classes", shown.length).putObjects("matrix", rows);
        String others = shown.length < labels.size()
                ? " It names the " + shown.length + " classes that were confused most."
                : "";
        String caption = "Each cell counts the rows of one actual and one predicted class." + others + mistakes();
        List<Chart.Key> keys =
                List.of(new Chart.Key("right", "cell", "blue"), new Chart.Key("wrong", "cell", "orange"));
        return new Chart("Confusion matrix", caption, size, keys, data);
    }

    /** The codes of the classes to name, ascending. */
    private int[] mostConfused() {
        int[] mistakes = new int[labels.size()];
        for (Cell cell : confusion.cells()) {
            if (cell.actual() >= 0 && cell.actual() != cell.predicted()) {
                mistakes[cell.actual()] += cell.rows();
                mistakes[cell.predicted()] += cell.rows();
            }
        }
        int[] worst = Indices.sortedBy(mistakes.length, code -> -mistakes[code]);
        return Arrays.stream(worst).limit(MOST_IN_MATRIX).sorted().toArray();
    }

    private static int place(int[] shown, int code) {
        int found = Arrays.binarySearch(shown, code);
        return found < 0 ? shown.length : found;
    }

    private String mistakes() {
        List<String> commonest = confusion.cells().stream()
                .filter(cell -> cell.actual() >= 0 && cell.actual() != cell.predicted())
                .sorted(Comparator.comparingInt(Cell::rows).reversed())
                .limit(MOST_MISTAKES)
                .map(cell -> Names.quoted(labels.get(cell.actual())) + " taken for "
                        + Names.quoted(labels.get(cell.predicted())) + " (" + Figures.count(cell.rows()) + ")")
                .toList();
        return commonest.isEmpty() ? "" : " Commonest mistakes: " + String.join(", ", commonest) + ".";
    }

    static Chart calibration(Plot plot, Mark mark, List<Bin> bins, double[] diagonal, boolean heldOut, Size size) {
        double[] probability = bins.stream().mapToDouble(Bin::probability).toArray();
        double[] accuracy = bins.stream().mapToDouble(Bin::accuracy).toArray();
        double[] rows = bins.stream().mapToDouble(Bin::rows).toArray();
        String caption =
                "Whether the probabilities can be taken at their word: of the rows that give a class 30%, about 30% should have it. Small groups stray by chance."
                        + (heldOut
                                ? ""
                                : " The probabilities were fitted to these rows, so agreement here is no evidence.");
        return plot.add(Mark.GUIDE, Colour.GREY, "ideal", diagonal, diagonal)
                .add(
                        mark,
                        Colour.BLUE,
                        "rows of like probability" + (mark == Mark.BUBBLES ? "; larger is more" : ", in tenths"),
                        probability,
                        accuracy,
                        rows)
                .chart("Calibration", caption, size);
    }
}

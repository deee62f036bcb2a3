package dev.mercer.cli;

import static dev.mercer.cli.Run.mercer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Least squares, fits in a ball, support vector machines and spectra, on the command line. */
class MethodsTest {
    private static final String LINE = "one,x,y\n1,0,1\n1,1,3\n1,2,2\n1,3,5\n";

    @TempDir
    Path folder;

    private Run run(String command, String rows, String options) throws IOException {
        Path table = Files.writeString(folder.resolve("table.csv"), rows);
        Stream<Object> first = Stream.of(command, table, "--out", folder.resolve("out"));
        return mercer(Stream.concat(first, Arrays.stream(options.split(" "))).toArray());
    }

    private Run fitAndShow(String rows, String options) throws IOException {
        run("fit", rows, "--target y --holdout 0 " + options).succeeded();
        assertThat(mercer("show", folder.resolve("out"), "--coefficients")
                        .succeeded()
                        .out())
                .contains("Coefficient");
        return mercer("show", folder.resolve("out"), "--coefficients", "--json").succeeded();
    }

    private static double[] numbers(Run run, String key) {
        return ((List<?>) run.json(key))
                .stream().mapToDouble(value -> ((Number) value).doubleValue()).toArray();
    }

    @Test
    void aSavedPolynomialKeepsItsCoefficientsAndTheirStatistics() throws IOException {
        Run shown = fitAndShow("x,y\n0,1\n1,3\n2,2\n3,5\n", "--method linear");
        assertThat(shown.json("terms")).isEqualTo(List.of("intercept", "x"));
        assertThat(numbers(shown, "coefficients")).containsExactly(new double[] {1.1, 1.1}, within(1e-14));
        // The residual variance is 2.7/2, and (AᵀA)⁻¹ has the diagonal 0.7, 0.2.
        assertThat(numbers(shown, "standardErrors"))
                .containsExactly(new double[] {Math.sqrt(0.945), Math.sqrt(0.27)}, within(1e-14));
        assertThat(shown.number("conditionNumber")).isCloseTo(3.7588860994071087, within(1e-13));
        assertThat(shown.number("perturbationBound")).isBetween(1e-16, 1e-14);
    }

    @Test
    void termsAreNamedAfterTheirColumnsAndCategories() throws IOException {
        Run shown = fitAndShow("x,kind,y\n0,a,1\n1,b,3\n2,a,2\n3,b,5\n4,a,4\n", "--method linear --degree 2");
        assertThat(shown.json("terms"))
                .isEqualTo(List.of("intercept", "x", "kind=a", "kind=b", "x^2", "x * kind=a", "x * kind=b"));
    }

    @Test
    void withNoInterceptABallOfCoefficientsIsThePapersEstimator() throws IOException {
        Run shown = fitAndShow(LINE, "--method linear --intercept none --radius 1");
        assertThat(numbers(shown, "coefficients"))
                .containsExactly(new double[] {0.48632048308409037, 0.8737805146218682}, within(1e-12));
        assertThat(shown.number("lambda")).isCloseTo(1.9596311036282654, within(1e-11));
    }

    @Test
    void aBallOfTheLinearKernelsSpaceHoldsTheSameFunction() throws IOException {
        double[] a =
                numbers(fitAndShow(LINE, "--kernel linear --scale none --intercept none --radius 1"), "coefficients");
        assertThat(Arrays.stream(a).sum()).isCloseTo(0.48632048308409037, within(1e-12));
        assertThat(a[1] + 2 * a[2] + 3 * a[3]).isCloseTo(0.8737805146218682, within(1e-12));
    }

    @Test
    void showGivesTheSupportVectorsAndTheMargin() throws IOException {
        Run shown = fitAndShow(
                "x,y\n-5,no\n-3,no\n-1,no\n3,yes\n4,yes\n8,yes\n",
                "--method svm --kernel linear --cost 100 --scale none");
        assertThat(shown.number("supportVectors")).isEqualTo(2);
        assertThat(shown.number("margin")).isCloseTo(2, within(1e-3));
        assertThat(shown.number("norm")).isCloseTo(0.5, within(1e-3));
    }

    @ParameterizedTest
    @CsvSource({
        "--method svm --lambda 1, --lambda",
        "--method svm --cost 0, --cost",
        "--method svm --epsilon -1, --epsilon",
        "--method svm --intercept none, --intercept",
        "--method linear --kernel gaussian, --kernel",
        "--method linear --degree 1000, --degree",
        "--method linear --lambda -1, --lambda",
        "--method linear --radius 1 --lambda 1, --radius",
        "--radius 0, --radius",
        "--radius 1 --lambda 1, --lambda"
    })
    void refusesSettingsThatMakeNoSense(String options, String named) throws IOException {
        assertThat(run("fit", LINE, "--target y " + options).refusal()).contains(named);
    }

    @Test
    void theSpectrumOfALinearKernelIsThatOfTheSecondMoments() throws IOException {
        String rows = "a,b,y\n3,1,0\n3,-1,5\n-3,1,2\n-3,-1,7\n";
        Run run = run("spectrum", rows, "--target y --kernel linear --scale none --components 3 --lambda 1 --json")
                .succeeded();
        assertThat(numbers(run, "eigenvalues")).containsExactly(new double[] {9, 1, 0}, within(1e-13));
        assertThat(run.number("effectiveDimension")).isCloseTo(0.9 + 0.5, within(1e-13));
        List<String> lines = Files.readAllLines(folder.resolve("out"));
        assertThat(lines).hasSize(5).startsWith("pc1,pc2,pc3");
        assertThat(Arrays.stream(lines.get(2).split(","))
                        .mapToDouble(cell -> Math.abs(Double.parseDouble(cell)))
                        .toArray())
                .containsExactly(new double[] {3, 1, 0}, within(1e-13));
    }

    @ParameterizedTest
    @CsvSource({"--components 0, --components", "--lambda 0, --lambda", "--degree 2, --degree", "--target z, z"})
    void spectrumRefusesBadOptions(String options, String named) throws IOException {
        assertThat(run("spectrum", LINE, options).refusal()).contains(named);
    }
}

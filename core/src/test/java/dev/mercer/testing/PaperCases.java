package dev.mercer.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.internal.kernel.Polynomial;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.InverseMultiquadric;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import java.util.List;

/** Reads the cases of {@code cucker-smale.json}. */
public final class PaperCases {
    private PaperCases() {}

    public static List<Reference> of(String group) {
        List<Reference> cases = Reference.load("cucker-smale.json").get(group).items();
        assertThat(cases).isNotEmpty();
        return cases;
    }

    public static Matrix matrix(Reference rows) {
        return Matrix.ofRows(rows.items().stream().map(Reference::numbers).toArray(double[][]::new));
    }

    public static Kernel kernel(Reference description) {
        return switch ((String) description.get("type").value()) {
            case "gaussian" -> new Gaussian().withLengthScale(description.number("c") / Math.sqrt(2));
            case "inverseMultiquadric" -> new InverseMultiquadric(description.number("c"), description.number("alpha"));
            case "homogeneous" -> new Polynomial(description.integer("d"), 0);
            default -> new Polynomial(description.integer("d"), 1);
        };
    }
}

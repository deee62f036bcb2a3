package dev.mercer.internal.search;

import dev.mercer.numeric.Resources;
import dev.mercer.solver.linear.LeastSquares;
import dev.mercer.solver.linear.Monomials;
import dev.mercer.solver.linear.PolynomialFit;
import dev.mercer.solver.linear.PolynomialRegression;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Least squares on the columns or their monomials, with nothing to tune. The points should hold the columns unscaled,
 * since its coefficients are in the points' units.
 */
public record LinearLearner(PolynomialRegression regression) implements Learner {
    private static final int JUDGED_ROWS = 2000;

    /** A fit on this many rows for each term errs within a few percent of one on all. */
    private static final int ROWS_PER_TERM = 30;

    @Override
    public Learned learn(TrainingSet rows, long seed, Resources resources) {
        PolynomialFit fit = regression.fit(rows.points(), rows.targets(), rows.weights(), resources);
        int size = fit.basis().size();
        OutOfSample outOfSample = new CrossValidation(
                        rows, Math.max(JUDGED_ROWS, ROWS_PER_TERM * size), JUDGED_ROWS, seed)
                .needing(LeastSquares.bytes(size, rows.targets().columns()))
                .run(
                        (part, share) -> regression.predictor(part.points(), part.targets(), part.weights(), share),
                        resources);
        List<String> notes = new ArrayList<>();
        if (fit.rank() < size && fit.lambda() == 0) {
            notes.add("Only " + fit.rank() + " of the " + size + " terms are independent" + reason(fit.basis())
                    + ", so many sets of coefficients fit equally well; these have the least norm.");
        }
        return new Learned(fit, "linear", outOfSample, Optional.empty(), notes, true);
    }

    private static String reason(Monomials basis) {
        return Arrays.stream(basis.categories()).anyMatch(count -> count > 0)
                ? " (a text column's indicators add up to 1)"
                : "";
    }
}

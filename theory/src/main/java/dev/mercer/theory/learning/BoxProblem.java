package dev.mercer.theory.learning;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Matrix;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.theory.Assume;
import dev.mercer.theory.AssumptionException;
import dev.mercer.theory.entropy.KernelClass;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.TrainingSet;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Training rows that keep a {@link Declared} promise, with one target measured from the middle of its range. */
final class BoxProblem {
    private static final Interval INDICATOR = new Interval(0, 1);

    private final TrainingSet given;
    private final List<Interval> sides;
    private final Interval range;
    private final TrainingSet centred;

    BoxProblem(Declared declared, TrainingSet rows) {
        int outputs = rows.targets().columns();
        boolean single = outputs == (rows.classes() ? 2 : 1);
        Assume.that(single, "the target is one number, or one of two classes", "it has " + outputs + " values");
        if (!rows.classes() && declared.target().isEmpty()) {
            throw new AssumptionException(
                    "the target has a declared range", Note.of("give one, such as %s", Setting.RANGE.is("0,100")));
        }
        Assume.that(
                Arrays.stream(rows.weights()).distinct().count() == 1, "all rows count equally", "they have weights");
        given = rows;
        sides = declared.sidesHolding(rows.points());
        range = rows.classes() ? INDICATOR : declared.target().orElseThrow();
        double[] y = rows.targets().column(outputs - 1);
        for (int i = 0; i < y.length; i++) {
            if (!range.contains(y[i])) {
                throw new AssumptionException(
                        "every target lies in the declared range", Assume.show(y[i]) + " is outside " + range);
            }
            y[i] -= range.middle();
        }
        centred = new TrainingSet(rows.points(), Matrix.ofColumn(y), rows.weights(), rows.sampling(), false);
    }

    TrainingSet centred() {
        return centred;
    }

    List<Interval> sides() {
        return sides;
    }

    Interval range() {
        return range;
    }

    /** The Gaussian kernel whose length scale in each column is this share of the box's side. */
    Kernel gaussian(double width) {
        double[] scales =
                sides.stream().mapToDouble(side -> width * side.width()).toArray();
        return new Gaussian().withLengthScale(scales);
    }

    /** That kernel's ball. */
    KernelClass ball(double width, double radius) {
        return KernelClass.ofGaussian(sides.size(), width, 1, radius);
    }

    /** The mean squared error of centred predictions for all the rows, once they are clipped to the range. */
    double clippedError(double[] predictions) {
        double sum = 0;
        for (int i = 0; i < predictions.length; i++) {
            double clipped = range.clip(range.middle() + predictions[i]) - range.middle();
            sum += Math.pow(clipped - centred.targets().get(i, 0), 2);
        }
        return sum / predictions.length;
    }

    /** A fit to the centred target, as one to the target itself, with a note that says how it was chosen. */
    Learned restore(Learned fit, KernelExpansion f, String note) {
        Matrix coefficients = outputs(f.coefficients());
        double[] middles = new double[coefficients.columns()];
        Arrays.fill(middles, range.middle());
        OutOfSample unseen = new OutOfSample(
                fit.outOfSample().rows(), outputs(fit.outOfSample().outputs()).shifted(1, middles));
        double[] intercepts =
                outputs(Matrix.ofColumn(f.intercepts())).shifted(1, middles).data();
        KernelExpansion restored = new KernelExpansion(f.kernel(), f.centres(), coefficients, intercepts);
        List<Note> notes =
                Stream.concat(Stream.of(Note.of(note)), fit.remarks().stream()).toList();
        return new Learned(restored, fit.method(), unseen, fit.recipe(), fit.converged(), notes);
    }

    /** Whether a bound on the mean squared error says no more than the range does. */
    boolean vacuous(double bound) {
        return !(bound < range.width() * range.width());
    }

    /** Whether centred outputs for rows left out are further from their targets than the mean is. */
    boolean losesToGuessing(OutOfSample found) {
        Matrix targets = centred.targets().select(found.rows());
        return targets.minus(found.outputs()).squaredNorm()
                > targets.shifted(-1, centred.means()).squaredNorm();
    }

    /** A sentence on a bound for the mean squared error, which holds under {@code assumptions}. */
    String claim(double bound, double delta, String assumptions) {
        String error = "the mean squared error of " + (given.classes() ? "class scores" : "predictions")
                + " clipped to " + range;
        if (given.sampling().grouped() || given.sampling().timed()) {
            return "The rows are not independent, so its bound of " + atMost(bound) + " on " + error
                    + " is only illustrative.";
        } else if (vacuous(bound)) {
            return "Its bound on " + error + " is vacuous on so few rows.";
        }
        return "If " + assumptions + ", then on new rows " + error + " is at most " + atMost(bound)
                + ", except with probability " + delta + ". That is a statement apart from the certificate.";
    }

    static String atMost(double value) {
        MathContext upwards = new MathContext(3, RoundingMode.CEILING);
        return Double.isFinite(value)
                ? Assume.show(BigDecimal.valueOf(value).round(upwards).doubleValue())
                : "infinity";
    }

    /** The first class's score mirrors the second's. */
    private Matrix outputs(Matrix column) {
        return given.classes() ? Matrices.product(column, Matrix.ofRows(new double[] {-1, 1})) : column;
    }
}

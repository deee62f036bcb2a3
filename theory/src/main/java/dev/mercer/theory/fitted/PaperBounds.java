package dev.mercer.theory.fitted;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Delta;
import dev.mercer.internal.text.Note;
import dev.mercer.model.Diagnostics;
import dev.mercer.model.Model;
import dev.mercer.model.Task;
import dev.mercer.theory.Quantity;
import dev.mercer.theory.Statement;
import dev.mercer.theory.TailBound;
import dev.mercer.theory.covering.GrowthCover;
import dev.mercer.theory.covering.SupCover;
import dev.mercer.theory.entropy.DimensionFree;
import dev.mercer.theory.entropy.KernelClass;
import dev.mercer.theory.entropy.Route.Method;
import dev.mercer.theory.learning.Interval;
import dev.mercer.theory.risk.FreeRadiusBound;
import dev.mercer.theory.risk.Loss;
import dev.mercer.theory.risk.RademacherBound;
import dev.mercer.theory.risk.Structure;
import dev.mercer.theory.risk.UniformConvergence;
import dev.mercer.theory.sample.SampleError;
import dev.mercer.theory.space.FiniteBall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * What the two papers' bounds say about one model. They are far looser than its certificate, and most need a class that
 * was fixed before the data were seen, so each finding lists what makes it only illustrative.
 *
 * @param loss what the deviations are measured in
 * @param guessing that loss for always guessing the mean, or the commonest class; a larger deviation tells nothing new
 * @param facts the figures about the model that the bounds were computed from
 * @param findings empty if the model does not record what it was fitted on. One that joins fold models, blends local
 *     cells or has boosted trees has only the finding on its held-out rows, if it has any
 */
public record PaperBounds(String loss, double guessing, double delta, List<Quantity> facts, List<Finding> findings) {
    /** The constant as Theorem 9.3 prints it. */
    private static final double PRINTED_MAUREY_CONSTANT = 5.3771;

    public PaperBounds {
        facts = List.copyOf(facts);
        findings = List.copyOf(findings);
    }

    /** Takes one pass over the pairs of the model's centres, for its norm. */
    public static PaperBounds of(Model model) {
        boolean regression = model.task() == Task.REGRESSION;
        double delta = model.certificate() instanceof Certificate.Guarantee guarantee
                ? guarantee.delta().value()
                : Delta.DEFAULT.value();
        double guessing = Math.pow(model.assessment().baseline(), regression ? 2 : 1);
        Optional<Interval> range = regression ? targetRange(model) : Optional.of(new Interval(0, 1));
        List<Quantity> facts = new ArrayList<>();
        List<Finding> findings = new ArrayList<>();
        if (model.provenance().trainingRows() > 0 && range.isPresent() && guessing > 0) {
            Inquiry inquiry = new Inquiry(model, range.get(), guessing, delta, facts, findings);
            inquiry.heldOut();
            Size.of(model.predictor(), range.get()).ifPresent(size -> {
                inquiry.leastSquares(size);
                inquiry.uniform(size);
            });
        }
        return new PaperBounds(regression ? "mean squared error" : "error rate", guessing, delta, facts, findings);
    }

    /** Empty for a constant target, and for one whose fourth power would not fit a double. */
    private static Optional<Interval> targetRange(Model model) {
        List<Double> seen = model.range()
                .map(range -> List.of(range.low(), range.high()))
                .orElse(model.diagnostics() instanceof Diagnostics.Scatter scatter ? scatter.actual() : List.of());
        double width = seen.isEmpty() ? 0 : Collections.max(seen) - Collections.min(seen);
        return width > 1e-70 && width < 1e70
                ? Optional.of(new Interval(Collections.min(seen), Collections.max(seen)))
                : Optional.empty();
    }

    /** What is asked of a bound: the deviation between two errors on so many rows, at this share of δ. */
    private record Question(String subject, double rows, double delta, List<Note> caveats) {}

    private record Inquiry(
            Model model, Interval range, double guessing, double delta, List<Quantity> facts, List<Finding> findings) {
        void heldOut() {
            double bound = range.width();
            facts.add(new Quantity("m", trainingRows(), "training rows"));
            if (regression()) {
                facts.add(new Quantity(
                        "M", bound, "the width of the target's range, to which predictions are taken as clipped"));
            }
            if (model.provenance().heldOutRows() > 0) {
                List<Note> caveats = Caveats.onTheRows(model);
                if (caveats.isEmpty()
                        && (!(model.certificate() instanceof Certificate.Guarantee)
                                || model.assessment().rowsSeenInTraining() > 0)) {
                    caveats.add(Note.of("the held-out rows are not all fresh"));
                }
                String subject = "the true error and the held-out one";
                Question asked = new Question(subject, model.assessment().rows(), delta, caveats);
                add("theorem-a", "Theorem A", SampleError.theoremA(bound, SampleError.worstVariance(bound)), asked);
            }
        }

        void leastSquares(Size size) {
            if (regression()) {
                facts.add(new Quantity("N", size.dimension(), "terms in the model"));
                TailBound bound = new SampleError(new FiniteBall(size.dimension(), range.width() / 2), range.width())
                        .theoremCStar();
                String subject = "the true error and the least possible with these terms";
                List<Note> caveats = Caveats.with(
                        Caveats.onTheRows(model), "the model is not exactly least squares in a ball fixed in advance");
                add("theorem-c-star", "Theorem C*", bound, new Question(subject, trainingRows(), delta, caveats));
            }
        }

        /** The norm came from the fit, so it is raised to the next radius of a structure, at that radius's share of δ. */
        void uniform(Size size) {
            if (!(size.supNorm().orElse(Double.NaN) < 1e70)) {
                return;
            }
            Structure.Level level = new Structure(1, range.width() / 100, 1.25, delta)
                    .holding(size.supNorm().getAsDouble());
            String meaning = "a bound on the model's norm, times the root of the kernel's largest value";
            facts.add(new Quantity("R kappa", level.radius(), meaning));
            boolean machine = size.intercept().isPresent();
            Loss loss = regression() ? Loss.squared(range.low(), range.high()) : new Loss(machine ? 1 : 2, 1);
            double offset = machine && !regression() ? size.intercept().getAsDouble() : range.width() / 2;
            List<Note> caveats = Caveats.onTheClass(model, size);
            String subject = regression()
                    ? "the true error and the training one"
                    : "the true error and the training rows' margin errors";

            Question onBall = new Question(subject, trainingRows(), level.delta(), caveats);
            GrowthCover maurey = new DimensionFree(level.radius())
                    .maurey(PRINTED_MAUREY_CONSTANT)
                    .withOffset(offset);
            add("maurey", "Lemma 9.1, Theorem 9.3", new UniformConvergence(maurey, loss), onBall);
            size.gaussianSide().ifPresent(side -> {
                facts.add(new Quantity("L/s", side, "the side of the box around the centres, in length scales"));
                KernelClass ball = KernelClass.ofGaussian(model.encoder().columns(), 1, side, level.radius());
                List<Note> boxCaveats = Caveats.with(caveats, "the box was taken from the data");
                Question onBox = new Question(subject, trainingRows(), level.delta(), boxCaveats);
                SupCover scaling = ball.sup(Method.PERIODIC_SCALING).withOffset(offset);
                SupCover direct = ball.sup(Method.SERIES_DIRECT).withOffset(offset);
                add("scaling", "Lemma 9.1, Theorem 9.4", new UniformConvergence(scaling, loss), onBox);
                add("direct", "Fixed cover (added)", FreeRadiusBound.byFixedCover(direct, loss), onBox);
            });
            add("rademacher", "Rademacher (added)", new RademacherBound(level.radius() + offset, loss), onBall);
        }

        private void add(String key, String name, TailBound bound, Question asked) {
            Statement statement = bound.solveForEpsilon(asked.rows, asked.delta);
            double rowsNeeded = bound.solveForRows(guessing, asked.delta).rows();
            findings.add(new Finding(key, name, asked.subject, statement, rowsNeeded, asked.caveats));
        }

        private double trainingRows() {
            return (double) model.provenance().trainingRows();
        }

        private boolean regression() {
            return model.task() == Task.REGRESSION;
        }
    }
}

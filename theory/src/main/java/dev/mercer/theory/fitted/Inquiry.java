package dev.mercer.theory.fitted;

import dev.mercer.certificate.Certificate;
import dev.mercer.internal.predictor.KernelPart;
import dev.mercer.model.Model;
import dev.mercer.model.Task;
import dev.mercer.numeric.Points;
import dev.mercer.theory.Quantity;
import dev.mercer.theory.Statement;
import dev.mercer.theory.TailBound;
import dev.mercer.theory.covering.GrowthCover;
import dev.mercer.theory.covering.SupCover;
import dev.mercer.theory.entropy.DimensionFree;
import dev.mercer.theory.entropy.KernelClass;
import dev.mercer.theory.entropy.Route.Method;
import dev.mercer.theory.fitted.Finding.Caveat;
import dev.mercer.theory.learning.Interval;
import dev.mercer.theory.learning.StructuralRiskLearner;
import dev.mercer.theory.risk.FreeRadiusBound;
import dev.mercer.theory.risk.Loss;
import dev.mercer.theory.risk.RademacherBound;
import dev.mercer.theory.risk.Structure;
import dev.mercer.theory.risk.UniformConvergence;
import dev.mercer.theory.sample.SampleError;
import dev.mercer.theory.space.FiniteBall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Puts each theorem to one model, and gathers the findings and the figures that they rest on. */
final class Inquiry {
    final List<Quantity> facts = new ArrayList<>();
    final List<Finding> findings = new ArrayList<>();

    private final Model model;
    private final Caveats history;
    private final Interval range;
    private final double guessing;
    private final double delta;
    private final double trainingRows;
    private final boolean regression;

    /** What is asked of a bound: the deviation between two errors on so many rows, at this share of δ. */
    private record Question(String subject, double rows, double delta, List<Caveat> caveats) {}

    /** A cube that holds a Gaussian's inputs, with its side in length scales. */
    private record Box(double side, List<Caveat> caveats) {}

    Inquiry(Model model, Interval range, double guessing, double delta) {
        this.model = model;
        this.range = range;
        this.guessing = guessing;
        this.delta = delta;
        history = new Caveats(model);
        trainingRows = (double) model.provenance().trainingRows();
        regression = model.task() == Task.REGRESSION;
    }

    void heldOut() {
        double bound = range.width();
        facts.add(new Quantity("m", trainingRows, "training rows"));
        if (regression) {
            facts.add(new Quantity(
                    "M", bound, "the width of the target's range, to which predictions are taken as clipped"));
        }
        if (model.provenance().heldOutRows() > 0) {
            List<Caveat> caveats = history.onTheRows();
            if (caveats.isEmpty()
                    && (!(model.certificate() instanceof Certificate.Guarantee)
                            || model.assessment().rowsSeenInTraining() > 0)) {
                caveats.add(Caveat.SEEN_ROWS);
            }
            Question asked = new Question(
                    "the true error and the held-out one", model.assessment().rows(), delta, caveats);
            findings.add(ask(
                    "theorem-a", "Theorem A", SampleError.theoremA(bound, SampleError.worstVariance(bound)), asked));
        }
    }

    void overClasses(Size size) {
        boolean bounded = size.supNorm().orElse(Double.NaN) < 1e70;
        Optional<Box> box =
                size.gaussian().filter(gaussian -> bounded).map(gaussian -> box(gaussian, history.onTheClass(size)));
        if (regression) {
            leastSquares(size, box);
        }
        if (bounded) {
            uniform(size, box);
        }
    }

    private Box box(Size.Gaussians gaussian, List<Caveat> caveats) {
        OptionalDouble declared = history.corners()
                .map(corners -> gaussian.sideAround(Points.of(corners)))
                .orElse(OptionalDouble.empty());
        double observed = gaussian.sideAround(gaussian.centres()).orElseThrow();
        boolean holds = declared.orElse(0) >= observed;
        double side = holds ? declared.getAsDouble() : observed;
        String whose = holds ? "declared box" : "box around the centres";
        facts.add(new Quantity("L/s", side, "the side of the " + whose + ", in length scales"));
        return new Box(side, holds ? caveats : Caveats.with(caveats, Caveat.OBSERVED_BOX));
    }

    /** Theorem C* on the kernel's ball, as the paper has it, or on the span of the model's terms if that says more. */
    private void leastSquares(Size size, Optional<Box> box) {
        TailBound bound =
                new SampleError(new FiniteBall(size.dimension(), range.width() / 2), range.width()).theoremCStar();
        List<Caveat> caveats = Caveats.with(history.onTheRows(), Caveat.NO_FIXED_BALL);
        Finding onSpan = theoremCStar(bound, "with these terms", caveats);
        Optional<Finding> onBall = box.flatMap(own -> inKernelsBall(size, own))
                .filter(found -> !found.illustrative() || found.rowsNeeded() < onSpan.rowsNeeded());
        facts.add(new Quantity("N", size.dimension(), "terms in the model"));
        findings.add(onBall.orElse(onSpan));
    }

    private Optional<Finding> inKernelsBall(Size size, Box box) {
        double radius = history.fixedRadius().orElse(size.supNorm().orElseThrow());
        if (!(radius > 1e-70 && radius < 1e70)) {
            return Optional.empty();
        }
        KernelClass ball = ball(box, radius);
        // The periodised routes win only on a line, and are slow in many dimensions.
        SupCover cover = model.encoder().columns() == 1 ? ball.sup() : ball.sup(Method.SERIES_DIRECT);
        double centre = KernelPart.inOrder(model.predictor()).get(0).intercepts()[0];
        // The theorem is about unclipped functions, so M grows with the ball (Ch. I, Remark 4).
        double residualBound = radius + Math.max(range.high() - centre, centre - range.low());
        List<Caveat> caveats =
                history.fixedRadius().isPresent() ? box.caveats : Caveats.with(box.caveats, Caveat.NO_FIXED_BALL);
        facts.add(new Quantity("R", radius, "the radius of the kernel's ball, for Theorem C*"));
        return Optional.of(theoremCStar(
                new SampleError(cover::centred, residualBound).theoremCStar(), "in the kernel's ball", caveats));
    }

    private Finding theoremCStar(TailBound bound, String where, List<Caveat> caveats) {
        Question asked = new Question("the true error and the least possible " + where, trainingRows, delta, caveats);
        return ask("theorem-c-star", "Theorem C*", bound, asked);
    }

    /** The norm came from the fit, so it is raised to the next radius of a structure, at that radius's share of δ. */
    private void uniform(Size size, Optional<Box> box) {
        int kernels = history.selectedBy("srm") ? StructuralRiskLearner.KERNELS : 1;
        Structure.Level level = new Structure(kernels, range.width() / 100, 1.25, delta)
                .holding(size.supNorm().orElseThrow());
        String meaning = "a bound on the model's norm, times the root of the kernel's largest value";
        facts.add(new Quantity("R kappa", level.radius(), meaning));
        boolean machine = size.intercept().isPresent();
        Loss loss = regression ? Loss.squared(range.low(), range.high()) : new Loss(machine ? 1 : 2, 1);
        // A constant that was fitted with the function may leave the range by as much as the function can.
        double offset = machine && !regression
                ? size.intercept().getAsDouble()
                : range.width() / 2 + (history.selectedBy("radius") ? level.radius() : 0);
        String subject = regression
                ? "the true error and the training one"
                : "the true error and the training rows' margin errors";
        Question onBall = new Question(subject, trainingRows, level.delta(), history.onTheClass(size));
        GrowthCover maurey = new DimensionFree(level.radius())
                .maurey(DimensionFree.PRINTED_MAUREY_CONSTANT)
                .withOffset(offset);
        findings.add(ask("maurey", "Lemma 9.1, Theorem 9.3", new UniformConvergence(maurey, loss), onBall));
        box.ifPresent(own -> {
            KernelClass ball = ball(own, level.radius());
            Question onBox = new Question(subject, trainingRows, level.delta(), own.caveats);
            SupCover scaling = ball.sup(Method.PERIODIC_SCALING).withOffset(offset);
            SupCover direct = ball.sup(Method.SERIES_DIRECT).withOffset(offset);
            if (regression) {
                // Clipping enlarges no cover, and keeps every residual within the range's width.
                double width = range.width();
                TailBound theoremB = new SampleError(direct::centred, width).theoremB(SampleError.worstVariance(width));
                findings.add(ask("theorem-b", "Theorem B", theoremB, onBox));
            }
            findings.add(ask("scaling", "Lemma 9.1, Theorem 9.4", new UniformConvergence(scaling, loss), onBox));
            findings.add(ask("direct", "Fixed cover (added)", FreeRadiusBound.byFixedCover(direct, loss), onBox));
        });
        findings.add(
                ask("rademacher", "Rademacher (added)", new RademacherBound(level.radius() + offset, loss), onBall));
    }

    private KernelClass ball(Box box, double radius) {
        return KernelClass.ofGaussian(model.encoder().columns(), 1, box.side, radius);
    }

    private Finding ask(String key, String name, TailBound bound, Question asked) {
        Statement statement = bound.solveForEpsilon(asked.rows, asked.delta);
        double rowsNeeded = bound.solveForRows(guessing, asked.delta).rows();
        return new Finding(key, name, asked.subject, statement, rowsNeeded, asked.caveats);
    }
}

package dev.mercer.theory.fitted;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.predictor.Committee;
import dev.mercer.internal.predictor.KernelPart;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.model.Diagnostics;
import dev.mercer.model.Model;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.spectrum.TradeOff;
import dev.mercer.solver.svm.SupportVectorClassifier;
import dev.mercer.theory.fitted.ModelSpectrum.Targets;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/** A sample of the rows that a model keeps, with their targets as nearly as its coefficients tell them. */
final class KeptRows {
    /** A recovered row of a class is this near, in squares, to 0s and one 1, or the solve was of another kind. */
    private static final double NEARLY_ONE_HOT = 0.05;

    private final Model model;
    private final Strand source;
    private final int[] chosen;
    private final Resources resources;

    KeptRows(Model model, List<Strand> strands, int mostRows, Resources resources) {
        this.model = model;
        this.resources = resources;
        source = source(model, strands);
        int kept = source.part().kept().rows();
        TradeOff.requireRows(Math.min(kept, mostRows), resources);
        chosen = Splitter.sample(kept, mostRows, Purpose.unseeded());
    }

    /** A model's kernels share their rows and targets, so the one that tells most of them serves all. */
    static Strand source(Model model, List<Strand> strands) {
        return strands.stream()
                .filter(strand -> strand.part().local().isEmpty() && solvesEveryRow(model, strand))
                .findFirst()
                .orElseGet(() -> Collections.max(
                        strands,
                        Comparator.comparingInt(strand -> strand.part().kept().rows())));
    }

    /** Whether its coefficients solve (K + λmI)a = y − b, on the whole or cell by cell. */
    private static boolean solvesEveryRow(Model model, Strand strand) {
        Caveats history = new Caveats(model);
        // Structural risk minimisation shrinks its solution into the ball afterwards.
        boolean altered = history.weighted() || history.selectedBy("srm");
        return Set.of("ridge", "cells").contains(model.method())
                && model.converged()
                && !altered
                && strand.noise() > 0
                && 2L * strand.part().kept().rows() > strand.trainingRows();
    }

    LabelledPoints seenBy(Strand strand) {
        LabelledPoints rows = (solvesEveryRow(model, source) ? solved() : Optional.<LabelledPoints>empty())
                .orElseGet(this::simulated);
        Matrix targets =
                strand.link().equals(source.link()) ? rows.targets() : strand.scaled(source.unscaled(rows.targets()));
        return new LabelledPoints(rows.points(), targets, rows.origin(), rows.available());
    }

    private Optional<LabelledPoints> solved() {
        KernelPart part = source.part();
        KernelExpansion whole =
                new KernelExpansion(part.kernel(), part.centres(), part.coefficients(), part.intercepts());
        if (part.local().isPresent()) {
            return CellTargets.of(part.local().get(), source.noise(), chosen, resources)
                    .flatMap(cells -> inCells(whole, cells));
        }
        Points points = part.kept().select(chosen);
        Matrix targets = whole.predict(points, resources.workers());
        targets.add(source.noise(), part.coefficients().select(chosen));
        return recovered(points, targets);
    }

    private Optional<LabelledPoints> inCells(KernelExpansion trend, CellTargets cells) {
        Points points = source.part().kept().select(cells.rows());
        Matrix targets = trend.predict(points, resources.workers());
        Matrix offsets = cells.offsets();
        if (!model.labels().isEmpty()) {
            // Each row of 0s and one 1 has length 1, which is a quadratic equation for the factor.
            double half = Matrices.dot(targets, offsets) / offsets.squaredNorm();
            double rest = (points.rows() - targets.squaredNorm()) / offsets.squaredNorm();
            targets.add(Math.sqrt(half * half + rest) - half, offsets);
            return recovered(points, targets);
        }
        double usualError = Arrays.stream(errors()).map(Math::abs).average().orElse(Double.NaN);
        double factor = usualError / cells.usualError();
        targets.add(factor, offsets);
        return Optional.of(labelled(points, targets, Targets.ESTIMATED)).filter(rows -> Double.isFinite(factor));
    }

    private Optional<LabelledPoints> recovered(Points points, Matrix targets) {
        if (model.labels().isEmpty()) {
            return Optional.of(labelled(points, targets, Targets.RECOVERED));
        }
        Matrix labels = LabelledPoints.oneHot(targets.rows(), targets.columns(), row -> Committee.leader(targets, row));
        return Optional.of(labelled(points, labels, Targets.RECOVERED))
                .filter(rows -> labels.minus(targets).squaredNorm() < NEARLY_ONE_HOT * targets.rows());
    }

    private LabelledPoints simulated() {
        Points points = source.part().kept().select(chosen);
        Predictor predictor = Strand.innermost(model.predictor());
        Matrix outputs = predictor.predict(points, resources.workers());
        SplittableRandom random = Purpose.unseeded().split();
        if (model.labels().isEmpty()) {
            double[] errors = errors();
            double[] targets = Matrices.map(
                    source.scaled(outputs).data(),
                    output -> output + (errors.length == 0 ? 0 : errors[random.nextInt(errors.length)]));
            return labelled(points, Matrix.ofColumn(targets), Targets.SIMULATED);
        }
        // A machine's scores are votes. Those of least squares are near the classes' probabilities.
        IntUnaryOperator label = predictor instanceof SupportVectorClassifier
                ? row -> mistaken(Committee.leader(outputs, row), outputs.columns(), random)
                : row -> drawn(outputs.row(row), random);
        return labelled(points, LabelledPoints.oneHot(points.rows(), outputs.columns(), label), Targets.SIMULATED);
    }

    /** Another class, as often as the model is wrong. */
    private int mistaken(int leader, int classes, SplittableRandom random) {
        return random.nextDouble() < model.assessment().error()
                ? (leader + random.nextInt(1, classes)) % classes
                : leader;
    }

    private static int drawn(double[] scores, SplittableRandom random) {
        double[] sums = Matrices.map(scores, score -> Math.max(score, 0));
        Arrays.parallelPrefix(sums, Double::sum);
        double drawn = random.nextDouble() * sums[sums.length - 1];
        return Indices.count(sums.length - 1, code -> sums[code] <= drawn);
    }

    /** The model's errors on rows that it had not seen, on the source's scale. */
    private double[] errors() {
        if (!(model.diagnostics() instanceof Diagnostics.Scatter scatter)) {
            return new double[0];
        }
        Function<List<Double>, Matrix> scaled = values -> source.scaled(
                Matrix.ofColumn(values.stream().mapToDouble(Double::doubleValue).toArray()));
        return scaled.apply(scatter.actual())
                .minus(scaled.apply(scatter.predicted()))
                .data();
    }

    private LabelledPoints labelled(Points points, Matrix targets, Targets origin) {
        return new LabelledPoints(points, targets, origin, source.part().kept().rows());
    }
}

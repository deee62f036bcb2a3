package dev.mercer.theory.fitted;

import dev.mercer.internal.gram.GramTiles;
import dev.mercer.internal.kernel.Coordinates;
import dev.mercer.internal.predictor.KernelPart;
import dev.mercer.internal.predictor.Link;
import dev.mercer.internal.predictor.Linked;
import dev.mercer.internal.predictor.PredictorKind;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.internal.svm.SupportVectorMachine;
import dev.mercer.kernel.Composite.Scaled;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.linear.BasisExpansion;
import dev.mercer.solver.linear.PolynomialFit;
import dev.mercer.solver.spectrum.KernelSpace;
import dev.mercer.theory.learning.Interval;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * How large a class a predictor was taken from.
 *
 * @param dimension that of the span of its terms
 * @param supNorm Rκ, where R is its largest output's norm in its kernel's space; empty if it has no kernel
 * @param gaussian its one function, if that has a Gaussian kernel on numbers
 * @param stationary whether k(x,x) is the same at every centre, so that κ owes nothing to the data
 * @param intercept if it is one support vector machine, its largest intercept in absolute value
 */
record Size(
        double dimension,
        OptionalDouble supNorm,
        Optional<Gaussians> gaussian,
        boolean stationary,
        OptionalDouble intercept) {
    /** A Gaussian kernel with any length scales, and the centres of a function in its space. */
    record Gaussians(Kernel kernel, Points centres) {
        /** The side of the cube around some points, in length scales. */
        OptionalDouble sideAround(Points points) {
            return gaussianSide(kernel, Coordinates.of(points));
        }
    }

    private Size(double dimension, OptionalDouble supNorm) {
        this(dimension, supNorm, Optional.empty(), false, OptionalDouble.empty());
    }

    /** Empty for a predictor that lies in no class that is known here. */
    static Optional<Size> of(Predictor predictor, Interval targets) {
        return switch (PredictorKind.of(predictor)) {
            case KERNEL_EXPANSION -> Optional.of(ofExpansion((KernelExpansion) predictor));
            case SVM_CLASSIFIER, SVM_REGRESSOR -> ofMachine((SupportVectorMachine) predictor);
            case POLYNOMIAL_FIT ->
                Optional.of(ofSpan(((PolynomialFit) predictor).basis().size()));
            case BASIS_EXPANSION ->
                Optional.of(ofSpan(((BasisExpansion) predictor).basis().size()));
            case STACK -> ofStack((Stack) predictor, targets);
            case LINKED -> ofLinked((Linked) predictor, targets);
            // The cells' shares vary with x, which takes their blend out of the kernel's space.
            case CELL_EXPANSION -> Optional.empty();
            // The leaves were chosen to fit the targets, so their span was no class fixed in advance.
            case FOREST, POOLED -> Optional.empty();
            // Its kernel reads scores that were learned from the targets.
            case WORDED -> Optional.empty();
            // A committee clips its members or lets them vote, so it lies in no ball or span.
            case COMMITTEE, FORECASTER, OPAQUE -> Optional.empty();
        };
    }

    private static Size ofExpansion(KernelExpansion f) {
        Matrix products = new KernelSpace(f.kernel()).gram(f, f);
        double squaredNorm = IntStream.range(0, f.outputs())
                .mapToDouble(k -> products.get(k, k))
                .max()
                .orElse(0);
        return ofBall(f.kernel(), f.centres(), Math.sqrt(Math.max(0, squaredNorm)), OptionalDouble.empty());
    }

    private static Optional<Size> ofMachine(SupportVectorMachine machine) {
        double[] intercepts = KernelPart.inOrder(machine).get(0).intercepts();
        double intercept = Arrays.stream(intercepts).map(Math::abs).max().orElse(0);
        return machine.training()
                .map(training -> ofBall(
                        machine.kernel(), machine.vectors(), training.largestNorm(), OptionalDouble.of(intercept)));
    }

    /** A weighted sum lies in a ball of a weighted sum of the kernels, whose Rκ is at best the sum of theirs. */
    private static Optional<Size> ofStack(Stack stack, Interval targets) {
        Optional<Size> sum = Optional.of(new Size(1, OptionalDouble.of(0)));
        for (Stack.Member member : stack.members()) {
            sum = sum.flatMap(
                    total -> of(member.predictor(), targets).map(size -> total.plus(size.times(member.weight()))));
        }
        return sum;
    }

    private static Optional<Size> ofLinked(Linked linked, Interval targets) {
        return of(linked.predictor(), targets).map(size -> size.times(steepest(linked.link(), targets)));
    }

    private static Size ofSpan(int dimension) {
        return new Size(dimension, OptionalDouble.empty());
    }

    private static Size ofBall(Kernel kernel, Points centres, double norm, OptionalDouble intercept) {
        if (centres.rows() == 0) {
            return ofSpan(1);
        }
        double[] values = GramTiles.of(kernel, centres).diagonal();
        DoubleSummaryStatistics diagonal = Arrays.stream(values).summaryStatistics();
        boolean stationary = diagonal.getMax() - diagonal.getMin() <= 1e-12 * diagonal.getMax() && centres.rows() > 2;
        OptionalDouble supNorm = OptionalDouble.of(norm * Math.sqrt(diagonal.getMax()));
        Optional<Gaussians> gaussian = Optional.of(new Gaussians(kernel, centres))
                .filter(own -> own.sideAround(centres).isPresent());
        return new Size(centres.rows(), supNorm, gaussian, stationary, intercept);
    }

    private static OptionalDouble gaussianSide(Kernel kernel, Coordinates centres) {
        if (kernel instanceof Scaled scaled) {
            return gaussianSide(scaled.kernel(), centres.dividedBy(scaled));
        }
        if (!(kernel instanceof Gaussian && centres.points() instanceof DensePoints points)
                || IntStream.range(0, points.columns()).anyMatch(j -> points.categories(j) > 0)) {
            return OptionalDouble.empty();
        }
        return IntStream.range(0, points.columns())
                .mapToObj(j -> Arrays.stream(points.values().column(j)).summaryStatistics())
                .mapToDouble(column -> column.getMax() - column.getMin())
                .filter(side -> side > 1e-50 && side < 1e50)
                .max();
    }

    /** The slope at which a logarithmic link is undone, at whichever end of the range it is steeper. */
    private static double steepest(Link link, Interval targets) {
        double step = 1e-6 * targets.width();
        Matrix ends = Matrix.ofColumn(targets.low(), targets.low() + step, targets.high() - step, targets.high());
        double[] at = link.forward(ends).data();
        return DoubleStream.of(at[1] - at[0], at[3] - at[2])
                .map(rise -> step / Math.abs(rise))
                .filter(Double::isFinite)
                .max()
                .orElse(1);
    }

    private Size times(double factor) {
        OptionalDouble scaled =
                supNorm.stream().map(value -> Math.abs(factor) * value).findFirst();
        return new Size(dimension, scaled);
    }

    private Size plus(Size other) {
        OptionalDouble sum = supNorm.stream()
                .flatMap(a -> other.supNorm.stream().map(b -> a + b))
                .findFirst();
        return new Size(dimension + other.dimension, sum);
    }
}

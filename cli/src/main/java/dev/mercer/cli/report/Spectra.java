package dev.mercer.cli.report;

import static dev.mercer.cli.report.Plot.axis;

import dev.mercer.cli.print.Figures;
import dev.mercer.cli.report.Plot.Colour;
import dev.mercer.cli.report.Plot.Mark;
import dev.mercer.cli.report.Plot.Scale;
import dev.mercer.internal.predictor.Linked;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.svm.SupportVectorMachine;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.spectrum.KernelSpectrum;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The spectra of a model's main kernels, on a sample of the rows that it keeps. */
final class Spectra {
    private static final int MOST_ROWS = 500;
    private static final int EIGENVALUES = 60;
    private static final List<Colour> COLOURS = List.of(Colour.BLUE, Colour.ORANGE, Colour.GREEN, Colour.PURPLE);

    /** A kernel, with the rows at which the model centres it. */
    record Part(Kernel kernel, Points centres) {}

    private Spectra() {}

    /** Empty for a model without a kernel. */
    static Optional<Chart> chart(Predictor predictor, Resources resources) {
        List<Part> parts = parts(predictor)
                .filter(part -> part.centres.rows() > 1)
                .limit(COLOURS.size())
                .toList();
        Plot plot = new Plot(axis("rank", Scale.NUMBER), axis("eigenvalue", Scale.LOGARITHM));
        int rows = 0;
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            Points sample = part.centres.select(Splitter.sample(part.centres.rows(), MOST_ROWS, 0));
            double[] logarithms = Arrays.stream(KernelSpectrum.of(part.kernel, sample, EIGENVALUES, resources)
                            .eigenvalues())
                    .filter(value -> value > 0)
                    .map(Math::log10)
                    .toArray();
            double[] ranks =
                    IntStream.rangeClosed(1, logarithms.length).asDoubleStream().toArray();
            plot.add(Mark.STEPS, COLOURS.get(i), part.kernel.name(), ranks, logarithms);
            rows = logarithms.length == 0 ? rows : sample.rows();
        }
        String caption = "The largest eigenvalues of K/m, on m = " + Figures.count(rows) + " of the rows that the model"
                + " keeps. A steep fall means that a few smooth patterns carry the fit; a slow one, that it can follow"
                + " fine detail.";
        return rows == 0
                ? Optional.empty()
                : Optional.of(plot.chart("The kernel's spectrum", caption, Chart.Size.FULL));
    }

    /** The weightiest first. */
    private static Stream<Part> parts(Predictor predictor) {
        if (predictor instanceof Stack stack) {
            return stack.members().stream()
                    .sorted(Comparator.comparingDouble(Stack.Member::weight).reversed())
                    .flatMap(member -> parts(member.predictor()));
        } else if (predictor instanceof Linked linked) {
            return parts(linked.predictor());
        } else if (predictor instanceof SupportVectorMachine machine) {
            return Stream.of(new Part(machine.kernel(), machine.vectors()));
        }
        return predictor instanceof KernelExpansion expansion
                ? Stream.of(new Part(expansion.kernel(), expansion.centres()))
                : Stream.empty();
    }
}

package dev.mercer.cli.report;

import static dev.mercer.cli.report.Plot.axis;

import dev.mercer.cli.print.Figures;
import dev.mercer.cli.report.Plot.Colour;
import dev.mercer.cli.report.Plot.Mark;
import dev.mercer.cli.report.Plot.Scale;
import dev.mercer.internal.predictor.KernelPart;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.spectrum.KernelSpectrum;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The spectra of a model's main kernels, on a sample of the rows that it keeps. */
final class Spectra {
    private static final int MOST_ROWS = 500;
    private static final int EIGENVALUES = 60;
    private static final List<Colour> COLOURS = List.of(Colour.BLUE, Colour.ORANGE, Colour.GREEN, Colour.PURPLE);

    private Spectra() {}

    /** Empty for a model without a kernel. */
    static Optional<Chart> chart(Predictor predictor, Resources resources) {
        List<KernelPart> parts = KernelPart.byWeight(predictor).stream()
                .filter(part -> part.kept().rows() > 1)
                .limit(COLOURS.size())
                .toList();
        Plot plot = new Plot(axis("rank", Scale.NUMBER), axis("eigenvalue", Scale.LOGARITHM));
        int rows = 0;
        for (int i = 0; i < parts.size(); i++) {
            KernelPart part = parts.get(i);
            Points sample = part.kept().select(Splitter.sample(part.kept().rows(), MOST_ROWS, Purpose.unseeded()));
            double[] logarithms = Arrays.stream(KernelSpectrum.of(part.kernel(), sample, EIGENVALUES, resources)
                            .eigenvalues())
                    .filter(value -> value > 0)
                    .map(Math::log10)
                    .toArray();
            double[] ranks =
                    IntStream.rangeClosed(1, logarithms.length).asDoubleStream().toArray();
            plot.add(Mark.STEPS, COLOURS.get(i), part.kernel().name(), ranks, logarithms);
            rows = logarithms.length == 0 ? rows : sample.rows();
        }
        String caption = "The largest eigenvalues of K/m, on m = " + Figures.count(rows) + " of the rows that the model"
                + " keeps. A steep fall means that a few smooth patterns carry the fit; a slow one, that it can follow"
                + " fine detail.";
        return rows == 0
                ? Optional.empty()
                : Optional.of(plot.chart("The kernel's spectrum", caption, Chart.Size.FULL));
    }
}

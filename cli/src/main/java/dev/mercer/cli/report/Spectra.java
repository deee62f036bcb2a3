package dev.mercer.cli.report;

import static dev.mercer.cli.report.Plot.axis;

import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.TradeOffText;
import dev.mercer.cli.report.Plot.Colour;
import dev.mercer.cli.report.Plot.Mark;
import dev.mercer.cli.report.Plot.Scale;
import dev.mercer.internal.predictor.KernelPart;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.model.Model;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.spectrum.KernelSpectrum;
import dev.mercer.solver.spectrum.TradeOff;
import dev.mercer.theory.fitted.ModelSpectrum;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The spectra of a model's main kernels, and the trade-off of the weightiest, on samples of the rows that it keeps. */
final class Spectra {
    private static final int MOST_ROWS = 500;
    private static final int EIGENVALUES = 60;
    private static final int TRADED_ROWS = 1000;

    /** Errors beyond this many times the least would flatten the rest of the path. */
    private static final double HIGHEST_SHOWN = 4;

    private static final List<Colour> COLOURS = List.of(Colour.BLUE, Colour.ORANGE, Colour.GREEN, Colour.PURPLE);

    private Spectra() {}

    /** None for a model without a kernel. */
    static List<Chart> charts(Model model, Resources resources) {
        return Stream.concat(eigenvalues(model.predictor(), resources).stream(), tradeOff(model, resources).stream())
                .toList();
    }

    private static Optional<Chart> tradeOff(Model model, Resources resources) {
        int rows = Math.min(TRADED_ROWS, TradeOff.mostRows(resources));
        if (!ModelSpectrum.isPossible(model) || rows < TradeOff.LEAST_ROWS) {
            return Optional.empty();
        }
        ModelSpectrum spectrum = ModelSpectrum.of(model, 0, rows, resources);
        TradeOff measured = spectrum.tradeOff();
        double least = measured.best().leaveOneOut();
        List<TradeOff.Step> steps = measured.path().stream()
                .filter(step -> step.leaveOneOut() <= HIGHEST_SHOWN * least)
                .toList();
        if (steps.size() < 2) {
            return Optional.empty();
        }
        Function<ToDoubleFunction<TradeOff.Step>, double[]> along =
                figure -> steps.stream().mapToDouble(figure).toArray();
        double[] lambdas = along.apply(step -> Math.log10(step.lambda()));
        TradeOffText words = new TradeOffText(model, spectrum);
        String caption = "The " + words.error() + " of the weightiest kernel alone, on " + words.rows()
                + ". A smaller λ allows a richer function, which follows more of the noise. " + words.verdict() + " "
                + String.join(" ", words.notes());
        return Optional.of(new Plot(axis("λ", Scale.LOGARITHM), axis("error", Scale.NUMBER, 0, least))
                .add(Mark.STEPS, Colour.BLUE, "leave-one-out error", lambdas, along.apply(TradeOff.Step::leaveOneOut))
                .add(Mark.LINE, Colour.ORANGE, "variance", lambdas, along.apply(TradeOff.Step::variance))
                .add(Mark.GUIDE, Colour.GREY, "noise", lambdas, along.apply(step -> measured.noise()))
                .chart("Sample error against approximation error", caption.strip(), Chart.Size.FULL));
    }

    private static Optional<Chart> eigenvalues(Predictor predictor, Resources resources) {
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

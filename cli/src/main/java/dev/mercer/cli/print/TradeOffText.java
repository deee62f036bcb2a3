package dev.mercer.cli.print;

import dev.mercer.model.Model;
import dev.mercer.solver.spectrum.TradeOff;
import dev.mercer.solver.spectrum.TradeOff.Step;
import dev.mercer.theory.fitted.ModelSpectrum;
import dev.mercer.theory.spectrum.FittedDecay;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** What {@code spectrum MODEL} prints, and the sentences that the report shares with it. */
public record TradeOffText(Model model, ModelSpectrum spectrum) {
    private static final int BAR_WIDTH = 32;

    /** A full bar is this many times the least error, so that the path's floor can be seen. */
    private static final double BAR_REACH = 2.5;

    /** A smaller gain is within what another draw of the halves could change. */
    private static final double LEAST_GAIN = 0.02;

    /** With the largest {@code components} eigenvalues, and the effective dimension at {@code lambda}. */
    public Text text(int member, int components, double lambda) {
        TradeOff measured = spectrum.tradeOff();
        String among = spectrum.kernels() > 1 ? " (" + (member + 1) + " of " + spectrum.kernels() + ", by weight)" : "";
        String dimension = Figures.of(measured.effectiveDimension(lambda)) + ", at λ = " + Figures.of(lambda);
        Text text = new Text()
                .row("Kernel", spectrum.kernel() + among)
                .row("Measured on", rows())
                .row(
                        "Eigenvalues of K/m",
                        DoubleStream.of(largest(components))
                                .mapToObj(Figures::of)
                                .collect(Collectors.joining("  ")))
                .row("Their decay", decay())
                .row("Effective dimension", dimension)
                .row("Noise", Figures.of(measured.noise()) + ", with whatever this kernel cannot express")
                .line("")
                .paragraph("A smaller λ buys a wider ball of functions. Each bar is the leave-one-out " + error()
                        + ": █ is the variance, and ░ the rest, which is noise and bias.")
                .line("");
        List<List<String>> table = new ArrayList<>(List.of(List.of("λ", "Radius", "Dimension", "Variance", "Error")));
        measured.path().forEach(step -> table.add(cells(step)));
        return text.table(table).line("").paragraph(verdict());
    }

    public Json json(int member, int components, double lambda) {
        TradeOff measured = spectrum.tradeOff();
        Json json = new Json()
                .put("rows", spectrum.rows())
                .put("availableRows", spectrum.available())
                .put("targets", spectrum.targets().name().toLowerCase(Locale.ROOT))
                .put("kernel", spectrum.kernel())
                .put("member", member + 1)
                .put("members", spectrum.kernels())
                .put("logarithmic", spectrum.logarithmic())
                .put("eigenvalues", largest(components));
        spectrum.decay().ifPresentOrElse(law -> json.put("decay", json(law)), () -> json.putNull("decay"));
        return json.put("lambda", lambda)
                .put("effectiveDimension", measured.effectiveDimension(lambda))
                .put("noise", measured.noise())
                .putObjects("tradeOff", measured.path(), TradeOffText::json)
                .put("bestLambda", measured.best().lambda())
                .put("gainFromRows", simulated() ? Double.NaN : measured.gains().moreRows())
                .put(
                        "gainFromKernel",
                        simulated() ? Double.NaN : measured.gains().richerKernel())
                .put("advice", verdict())
                .putStrings("notes", notes());
    }

    /** Which rows the figures are about, and where their targets came from. */
    public String rows() {
        String pool = Figures.count(spectrum.available(), "row");
        String rows = spectrum.rows() < spectrum.available()
                ? "m = " + Figures.count(spectrum.rows()) + " of the " + pool
                : "all m = " + pool;
        return rows
                + switch (spectrum.targets()) {
                    case GIVEN -> " of the table";
                    case RECOVERED -> " that the model keeps, with the targets that its coefficients give";
                    case ESTIMATED -> " that the model keeps, with targets estimated from its cells";
                    case SIMULATED -> " that the model keeps, with simulated targets";
                };
    }

    /** What the errors are measured in. */
    public String error() {
        return model.labels().isEmpty()
                ? "mean squared error" + (spectrum.logarithmic() ? ", on the kernel's log scale" : "")
                : "squared error of the classes' scores";
    }

    /** Whether more rows or a richer kernel would help more. */
    public String verdict() {
        if (simulated()) {
            return "Simulated targets cannot tell whether more rows or a richer kernel would help more. 'mercer"
                    + " spectrum MODEL TABLE' measures that.";
        }
        TradeOff.Gains gains = spectrum.tradeOff().gains();
        String choice = Math.max(gains.moreRows(), gains.richerKernel()) < LEAST_GAIN
                ? "neither more rows nor a richer kernel would help much"
                : gains.moreRows() > gains.richerKernel()
                        ? "more rows would help more than a richer kernel"
                        : "a richer kernel would help more than more rows";
        String measured = ": going from " + Figures.count(spectrum.rows() / 2) + " rows to "
                + Figures.count(spectrum.rows()) + " " + change(gains.moreRows(), "the least error")
                + ", and adding a rougher kernel instead " + change(gains.richerKernel(), "it") + ".";
        long trained = model.provenance().trainingRows();
        return 2L * spectrum.rows() > trained
                ? "Here " + choice + measured
                : "At this size " + choice + measured + " The model had " + Figures.count(trained, "row")
                        + ", where rows usually count for less; 'mercer plan' measures that.";
    }

    /** What may make the figures differ from the model's errors on new rows. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        String remedy = " 'mercer spectrum MODEL TABLE' gives exact figures.";
        if (spectrum.targets() == ModelSpectrum.Targets.ESTIMATED) {
            notes.add("Local cells give each target's distance from their trend only up to a common factor, which was"
                    + " estimated from the model's own errors." + remedy);
        } else if (simulated()) {
            notes.add("This model's coefficients do not tell its targets, so they were drawn around its predictions."
                    + " Only the eigenvalues and the effective dimension are measured." + remedy);
        }
        if (!simulated() && !spectrum.independent()) {
            notes.add("The rows are not independent, so leaving out one at a time flatters the error and the gain from"
                    + " more rows.");
        }
        return notes;
    }

    private boolean simulated() {
        return spectrum.targets() == ModelSpectrum.Targets.SIMULATED;
    }

    private static String change(double gain, String what) {
        long percent = Math.round(100 * Math.abs(gain));
        return percent == 0
                ? "hardly changes " + what
                : (gain > 0 ? "lowers " : "raises ") + what + " by " + percent + "%";
    }

    private double[] largest(int components) {
        return spectrum.tradeOff().eigenvalues().stream()
                .limit(components)
                .mapToDouble(Double::doubleValue)
                .toArray();
    }

    private List<String> cells(Step step) {
        Step best = spectrum.tradeOff().best();
        double unit = BAR_REACH * best.leaveOneOut() / BAR_WIDTH;
        long length = Math.round(step.leaveOneOut() / unit);
        int shown = (int) Math.min(length, BAR_WIDTH);
        int variance = (int) Math.min(Math.round(step.variance() / unit), shown);
        String bar = "█".repeat(variance) + "░".repeat(shown - variance) + (length > shown ? "»" : "");
        // On a sample of its rows, the model's own λ is no longer the one that it would choose.
        boolean own = spectrum.lambda().orElse(0) == step.lambda()
                && 2L * spectrum.rows() > model.provenance().trainingRows();
        String mark = (step.equals(best) ? " least" + (own ? "," : "") : "") + (own ? " the model's" : "");
        return List.of(
                Figures.of(step.lambda(), 2),
                Figures.of(step.radius()),
                Figures.of(step.effectiveDimension()),
                Figures.of(step.variance()),
                Figures.of(step.leaveOneOut()),
                bar + mark);
    }

    private List<String> decay() {
        return spectrum.decay().map(law -> List.of(law(law), rate(law))).orElse(List.of("too few of them to tell"));
    }

    private static String law(FittedDecay law) {
        if (law instanceof FittedDecay.PowerLike power) {
            return "like j^" + Figures.of(-power.alpha() - 1) + ", fitted for j from 2 to " + power.last();
        } else if (law instanceof FittedDecay.ExponentialLike exponential) {
            return "like exp(-" + Figures.of(exponential.alpha()) + " j^" + Figures.of(exponential.p())
                    + "), fitted for j from 2 to " + exponential.last();
        }
        return "all but " + ((FittedDecay.FiniteRank) law).rank() + " are 0";
    }

    /** What the second paper derives from the law, for the radius ε at which n balls cover the kernel's ball. */
    private static String rate(FittedDecay law) {
        String balls = "if that goes on, n balls cover the kernel's ball at a radius ";
        if (law instanceof FittedDecay.PowerLike power) {
            return power.alpha() > 0
                    ? balls + "like (ln n)^" + Figures.of(-power.entropyExponent()) + " (Proposition 9.2)"
                    : "no faster than 1/j, so the spectrum gives no rate, and Theorem 9.3's is the one that holds";
        } else if (law instanceof FittedDecay.ExponentialLike exponential) {
            return balls + "like exp(-c (ln n)^" + Figures.of(exponential.entropyExponent()) + ") (Proposition 9.5)";
        }
        return "n balls cover the kernel's ball at a radius like n^(-1/" + ((FittedDecay.FiniteRank) law).rank()
                + ") (Theorem 9.2)";
    }

    private static Json json(FittedDecay law) {
        Json json = new Json();
        if (law instanceof FittedDecay.PowerLike power) {
            json.put("law", "poly")
                    .put("alpha", power.alpha())
                    .put("beta", power.beta())
                    .put("lastRank", power.last())
                    .put("entropyExponent", power.alpha() > 0 ? power.entropyExponent() : Double.NaN);
        } else if (law instanceof FittedDecay.ExponentialLike exponential) {
            json.put("law", "exppoly")
                    .put("alpha", exponential.alpha())
                    .put("beta", exponential.beta())
                    .put("p", exponential.p())
                    .put("lastRank", exponential.last())
                    .put("entropyExponent", exponential.entropyExponent());
        } else {
            json.put("law", "finite").put("rank", ((FittedDecay.FiniteRank) law).rank());
        }
        return json.put("rate", rate(law));
    }

    private static Json json(Step step) {
        return new Json()
                .put("lambda", step.lambda())
                .put("radius", step.radius())
                .put("effectiveDimension", step.effectiveDimension())
                .put("variance", step.variance())
                .put("leaveOneOut", step.leaveOneOut());
    }
}
